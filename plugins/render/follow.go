package render

import (
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A follower moves the view after an entity. It has a focus, which is the point that the view is centred on:
//
//	target ─ dead zone ─▶ goal ─ bounds ─ smoothing ─▶ focus ─ distance ─▶ camera ─ shake ─ snap ─▶ picture
//
// It runs when a new tick stands, and so sees children in their places, and never a tick that is redone.
type follower struct {
	target storage.Handle
	// types is set while [camera] chooses the target, and has the types that it may be of.
	types []*storage.Type

	offset, deadZone geom.Vec
	// low and high bound what is seen, and are infinite where nothing does.
	low, high                          geom.Vec
	smoothing, distance, pixelsPerUnit float64
	// inMap is set while the bounds are those of the scene's map.
	inMap bool

	goal, focus geom.Vec
	// placed is false if the next step is to jump.
	placed bool
}

func newFollower() follower {
	return follower{low: geom.Splat(math.Inf(-1)), high: geom.Splat(math.Inf(1)), smoothing: 0.1, distance: 10}
}

// drawnAt returns an entity's position in the picture, if it has one.
func drawnAt(app *framework.App, e storage.Entity) (geom.Vec, bool) {
	definition := app.Definition(e.Type())
	for _, rows := range [...][]*storage.Row{app.Rows(definition, "VisualTransform."), app.Position(definition)} {
		if rows != nil && e.Present(rows[0].Presence()) {
			return geom.Vec{X: e.Get(rows[0]), Y: e.Get(rows[1]), Z: e.Get(rows[2])}, true
		}
	}
	return geom.Vec{}, false
}

// find returns where the target is.
func (f *follower) find(app *framework.App) (geom.Vec, bool) {
	e, ok := app.Store().Lookup(f.target)
	if f.types != nil { // A rollback may have given the handle to another.
		e, ok = storage.NewCursor(f.types).Next()
	}
	if !ok {
		return geom.Vec{}, false
	}
	f.target = e.Handle()
	return drawnAt(app, e)
}

// jumped makes the view jump with a target that has been teleported.
func (f *follower) jumped(entity storage.Handle) { f.placed = f.placed && entity != f.target }

// followType makes the first entity of a type, or of one that extends it, the target.
func (f *follower) followType(app *framework.App, wanted *schema.Entity) {
	for _, t := range app.Store().Types() {
		if app.Definition(t).Is(wanted) {
			f.types = append(f.types, t)
		}
	}
}

// step moves the focus on by some seconds, and returns where the camera then is.
func (f *follower) step(target geom.Vec, view scene.Camera, seconds float64) geom.Vec {
	axes, half := view.Rotation.Axes(), view.Height
	if !view.Orthographic {
		half *= f.distance
	}
	reach := axes[0].Abs().Scale(half*view.Aspect).Along(axes[1].Abs(), half)
	target = target.Add(f.offset)
	if !f.placed {
		f.goal = target
	}
	slack := f.deadZone.Scale(0.5)
	f.goal = f.confine(f.goal.Max(target.Sub(slack)).Min(target.Add(slack)), reach)
	if f.placed && f.smoothing > 0 {
		f.focus = f.confine(f.goal.Along(f.focus.Sub(f.goal), math.Exp(-seconds/f.smoothing)), reach)
	} else {
		f.focus = f.goal
	}
	f.placed = true
	return f.focus.Along(axes[2], f.distance)
}

// confine keeps what is within reach of a point inside the bounds. Where they are too narrow, it centres them.
func (f *follower) confine(point, reach geom.Vec) geom.Vec {
	along := func(axis int) float64 {
		low, high := f.low.At(axis)+reach.At(axis), f.high.At(axis)-reach.At(axis)
		if low > high {
			return (low + high) / 2
		}
		return min(max(point.At(axis), low), high)
	}
	return geom.Vec{X: along(0), Y: along(1), Z: along(2)}
}

// A shake moves the picture by up to its strength, which dies away.
type shake struct{ strength, seconds, left float64 }

func (s *shake) now() float64 {
	if s.left <= 0 {
		return 0
	}
	return s.strength * s.left / s.seconds
}

// add keeps the stronger, so that shakes in every tick do not pile up.
func (s *shake) add(other shake) {
	if other.now() >= s.now() {
		*s = other
	}
}

// offset is a sum of waves that seldom line up, and so is the same at any tick rate.
func (s *shake) offset(time float64) (right, up float64) {
	wave := func(fast, slow float64) float64 { return 0.6*math.Sin(time*fast) + 0.4*math.Sin(time*slow+1) }
	return s.now() * wave(83, 47), s.now() * wave(71, 37)
}

// A rig is what moves the view by itself.
type rig struct {
	follower follower
	shake    shake
	// declared is what [camera] has set up, for a reset to go back to. Its camera is nil if the table has no keys.
	declared struct {
		camera   *clientCamera
		follower follower
	}
	// mapBounds is nil in a game with no maps.
	mapBounds func() (geom.Bounds, bool)
	// shakes has the simulation's.
	shakes framework.Effects[shake]
	// last is the tick that it has last run for, and moved is set if that shook the view.
	last  storage.Tick
	moved bool
}

// SetMapBounds says what a camera with bounds = "map" keeps inside. The function returns the X and Y that
// the scene's map covers, or false if there is none, and is called in every tick.
func (p *Plugin) SetMapBounds(current func() (geom.Bounds, bool)) { p.rig.mapBounds = current }

func (g *rig) fitMap() {
	f := &g.follower
	if !f.inMap || g.mapBounds == nil {
		return
	}
	f.low, f.high = geom.Splat(math.Inf(-1)), geom.Splat(math.Inf(1))
	if b, ok := g.mapBounds(); ok {
		f.low.X, f.low.Y, f.high.X, f.high.Y = b.Lo.X, b.Lo.Y, b.Hi.X, b.Hi.Y
	}
}

// attachRig must come before the Scene is made, which hands the view to the window.
func (p *Plugin) attachRig(r *framework.Registry) {
	p.rig = rig{follower: newFollower(), last: -1}
	f := &p.rig.follower
	p.rig.declared.follower = *f
	r.OnPublish(p.moveView)
	r.OnSceneEnd(func() { f.placed = f.placed && p.app.Redoing() })
	r.OnRename(func(renamed map[storage.Handle]storage.Handle) {
		if now, ok := renamed[f.target]; ok {
			f.target = now
		}
	})
	p.offerCameraTable(r)
}

func (p *Plugin) moveView(app *framework.App) error {
	g := &p.rig
	f := &g.follower
	following := f.target != 0 || f.types != nil
	isNew := app.Tick() > g.last
	g.last = max(g.last, app.Tick())
	if !isNew || !following && !g.moved && g.shake.left <= 0 {
		return nil
	}
	var view scene.Camera
	cut := false
	if p.camera == nil {
		p.scene.SetView(nil, false)
		view = p.scene.CameraNow()
	} else {
		view = p.camera.view()
		view.Aspect = float64(p.settings.Width) / float64(p.settings.Height)
		if target, ok := f.find(app); ok {
			cut = !f.placed
			g.fitMap()
			view.Position = f.step(target, view, app.Delta())
			p.camera.x, p.camera.y, p.camera.z = view.Position.X, view.Position.Y, view.Position.Z
		}
	}
	g.moved = g.shake.left > 0
	if !g.moved && p.camera == nil {
		return nil
	}
	right, up := g.shake.offset(float64(g.last) * app.Delta())
	axes := view.Rotation.Axes()
	view.Position = view.Position.Along(axes[0], right).Along(axes[1], up)
	g.shake.left -= app.Delta()
	if following {
		view.PixelsPerUnit = f.pixelsPerUnit
	}
	p.scene.SetView(new(view.Snapped()), cut)
	return nil
}
