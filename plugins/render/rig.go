package render

import (
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A rig moves the view after each new tick: it follows an entity, and then shakes.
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
