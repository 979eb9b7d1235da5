package render

import (
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// A clientCamera is this peer's view, as tnx.camera has it.
type clientCamera struct {
	x, y, z, yaw, pitch, roll float64
	lens                      scene.Lens
}

const perspective, orthographic = "perspective", "orthographic"

// defaultLens is that of CCameraLayer.
var defaultLens = scene.Lens{Fov: 60, Size: 10, Near: 0.1, Far: 1000}

type cameraNumber struct {
	name            string
	value           *float64
	lowest, highest float64
}

func (c *clientCamera) numbers() []cameraNumber {
	const most = 1e30
	return []cameraNumber{
		{"x", &c.x, -most, most}, {"y", &c.y, -most, most}, {"z", &c.z, -most, most},
		{"yaw", &c.yaw, -most, most}, {"pitch", &c.pitch, -most, most}, {"roll", &c.roll, -most, most},
		{"fov", &c.lens.Fov, 1, 179}, {"size", &c.lens.Size, 0, most}, {"near", &c.lens.Near, -most, most}, {"far", &c.lens.Far, -most, most},
	}
}

// view turns it as Entity:set_rotation does: about Y, then the new X, then the new Z.
func (c *clientCamera) view() scene.Camera {
	about := func(axis geom.Vec, angle float64) geom.Quat {
		return geom.Quat{V: axis.Scale(math.Sin(angle / 2)), W: math.Cos(angle / 2)}
	}
	rotation := about(geom.Vec{Z: 1}, c.roll).Then(about(geom.Vec{X: 1}, c.pitch)).Then(about(geom.Vec{Y: 1}, c.yaw))
	return scene.Camera{Position: geom.Vec{X: c.x, Y: c.y, Z: c.z}, Rotation: rotation}.With(c.lens)
}

// face turns it along a direction. Straight up or down, it keeps its yaw.
func (c *clientCamera) face(ahead geom.Vec) {
	level := math.Hypot(ahead.X, ahead.Z)
	if level > 1e-9*math.Abs(ahead.Y) {
		c.yaw = math.Atan2(-ahead.X, -ahead.Z)
	}
	c.pitch = math.Atan2(ahead.Y, level)
}

// describe is the reverse of view.
func describe(view scene.Camera) clientCamera {
	c := clientCamera{x: view.Position.X, y: view.Position.Y, z: view.Position.Z, lens: defaultLens}
	axes := view.Rotation.Axes()
	c.yaw = math.Atan2(-axes[0].Z, axes[0].X)
	c.face(axes[2].Neg())
	level := c.view().Rotation.Axes()
	c.roll = math.Atan2(axes[0].Dot(level[1]), axes[0].Dot(level[0]))
	c.lens.Orthographic, c.lens.Near, c.lens.Far = view.Orthographic, view.Near, view.Far
	if view.Orthographic {
		c.lens.Size = 2 * view.Height
	} else {
		c.lens.Fov = math.Atan(view.Height) * 360 / math.Pi
	}
	return c
}

func (p *Plugin) cameraFunctions() []framework.Function {
	const options = `{ x?: number, y?: number, z?: number, yaw?: number, pitch?: number, roll?: number, look_at?: table, ` +
		`projection?: "perspective"|"orthographic", fov?: number, size?: number, near?: number, far?: number, cut?: boolean }`
	x, y := framework.Param{Name: "x", Type: "number"}, framework.Param{Name: "y", Type: "number"}
	return []framework.Function{p.followFunction(), p.shakeFunction(), {
		Name: "camera.set", Run: p.setCamera, Cost: hudCost, Params: []framework.Param{{Name: "view", Type: options}},
		Doc: "Changes this peer's view, which takes the place of any camera entity. What is left out stays as it was.",
	}, {
		Name: "camera.reset", Doc: "Gives the view back to [camera], or else to the camera entities.",
		Run: func(c framework.Call) (state.Value, error) { return state.Value{}, p.useCamera(c, nil, true) },
	}, {
		Name: "camera.get", Run: p.getCamera, Cost: hudCost, Doc: "Returns the view that is in use.",
		Returns: "{ x: number, y: number, z: number, yaw: number, pitch: number, roll: number, projection: string, fov: number, size: number, near: number, far: number }",
	}, {
		Name: "camera.to_screen", Run: p.project, Cost: hudCost, Unpack: true, Doc: "Returns where a point of the world is in virtual pixels, or nil if it is behind the camera.",
		Params: []framework.Param{x, y, {Name: "z", Type: "number", Optional: true}}, Returns: "number?, number",
	}, {
		Name: "camera.to_world", Run: p.toWorld, Cost: hudCost, Unpack: true, Doc: "Returns the point of a plane that is seen at a virtual pixel, or nil. The plane is { z = 0 } by default.",
		Params: []framework.Param{x, y, {Name: "plane", Type: "{ x?: number, y?: number, z?: number }", Optional: true}}, Returns: "number?, number, number",
	}, {
		Name: "camera.ray", Cost: hudCost, Doc: "Returns the ray through a virtual pixel, in world space.",
		Params: []framework.Param{x, y}, Returns: "{ origin: " + args.VectorType + ", dir: " + args.VectorType + " }",
		Run: func(c framework.Call) (state.Value, error) {
			o, t := args.ReadOptions(state.Value{}, "local ray = tnx.camera.ray(320, 180)"), c.Scratch.NewTable()
			origin, dir := p.ray(c, o)
			t.Set(state.String("origin"), args.Vector(c.Scratch, origin[:]...).Value())
			t.Set(state.String("dir"), args.Vector(c.Scratch, dir[:]...).Value())
			return t.Value(), o.Err()
		},
	}}
}

func (p *Plugin) setCamera(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(0), "tnx.camera.set{ x = 0, y = 8, z = 12, look_at = { x = 0, y = 0, z = 0 } }",
		"x", "y", "z", "yaw", "pitch", "roll", "look_at", "projection", "fov", "size", "near", "far", "cut")
	camera := clientCamera{lens: defaultLens}
	if p.camera != nil {
		camera = *p.camera
	}
	for _, n := range camera.numbers() {
		*n.value = o.Number(n.name, *n.value, n.lowest, n.highest)
	}
	if o.Get("look_at").Kind() != state.KindNil {
		at := o.Vector("look_at")
		camera.face(geom.Vec{X: at[0] - camera.x, Y: at[1] - camera.y, Z: at[2] - camera.z})
	}
	switch v := o.Get("projection"); {
	case v.Text() == perspective || v.Text() == orthographic:
		camera.lens.Orthographic = v.Text() == orthographic
	case v.Kind() != state.KindNil:
		o.Report(diag.Errorf(diag.Pos{}, "there is no projection %s", args.Describe(v)).WithHint(diag.Suggest(v.Text(), []string{perspective, orthographic})))
	}
	cut := o.Bool("cut", false)
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	return state.Value{}, p.useCamera(c, &camera, cut)
}

// useCamera takes nil to give the view back to [camera], or else to the entities.
func (p *Plugin) useCamera(c framework.Call, camera *clientCamera, cut bool) error {
	if err := checkMovable(c); err != nil {
		return err
	}
	if camera == nil {
		p.rig.follower = p.rig.declared.follower
		if declared := p.rig.declared.camera; declared != nil {
			camera = new(*declared)
		}
	}
	var view *scene.Camera
	if camera != nil {
		view = new(camera.view())
	}
	p.camera = camera
	p.scene.SetView(view, cut)
	return nil
}

func (p *Plugin) getCamera(c framework.Call) (state.Value, error) {
	camera, t := p.camera, c.Scratch.NewTable()
	if camera == nil {
		camera = new(describe(p.scene.CameraNow()))
	}
	for _, n := range camera.numbers() {
		t.Set(state.String(n.name), state.Number(*n.value))
	}
	projection := perspective
	if camera.lens.Orthographic {
		projection = orthographic
	}
	t.Set(state.String("projection"), state.String(projection))
	return t.Value(), nil
}

// ray returns that through the virtual pixel which is a call's first two arguments.
func (p *Plugin) ray(c framework.Call, o *args.Options) (origin, dir [3]float64) {
	return p.Ray(o.Finite("x", c.Arg(0)), o.Finite("y", c.Arg(1)))
}

// Ray returns the ray through a virtual pixel, in world space. Call it on the goroutine that ticks.
func (p *Plugin) Ray(x, y float64) (origin, dir [3]float64) {
	from, along := p.scene.CameraNow().Ray(x/float64(p.settings.Width), y/float64(p.settings.Height))
	return [3]float64{from.X, from.Y, from.Z}, [3]float64{along.X, along.Y, along.Z}
}

func (p *Plugin) toWorld(c framework.Call) (state.Value, error) {
	axes := []string{"x", "y", "z"}
	o := args.ReadOptions(c.Arg(2), "local x, y, z = tnx.camera.to_world(320, 180, { y = 0 })", axes...)
	if plane := c.Arg(2).Table(); plane != nil && plane.Size() != 1 {
		o.Fail("the plane must have just one of x, y and z")
	}
	axis := 2
	for i, name := range axes {
		if o.Get(name).Kind() != state.KindNil {
			axis = i
		}
	}
	level := o.Coordinate(axes[axis])
	point, dir := p.ray(c, o)
	distance := (level - point[axis]) / dir[axis]
	if math.IsNaN(distance) || math.IsInf(distance, 0) || distance < min(p.scene.CameraNow().Near, 0) {
		return state.Value{}, o.Err()
	}
	for i := range point {
		point[i] += dir[i] * distance
	}
	point[axis] = level
	return c.Results(state.Number(point[0]), state.Number(point[1]), state.Number(point[2])), o.Err()
}
