package physics

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
)

// Plugin adds rigid bodies, their hooks and tnx.physics. The zero value is ready to add to an App.
//
// Its queries see the world as it is at the call. They must not run on two goroutines at once, or
// while a tick runs on another.
type Plugin struct {
	w world
	// These are scratch for Overlap, and for its script function.
	overlaps []overlap
	found    []storage.Handle
}

// Name returns "physics".
func (*Plugin) Name() string { return "physics" }

// Build adds the step, the hooks and the script functions.
func (p *Plugin) Build(r *framework.Registry) error {
	w := &p.w
	w.events.declareHooks(r)
	for _, f := range p.functions() {
		r.Function(f)
	}
	r.OnLoad(func(app *framework.App) error {
		faults := w.open(app)
		if len(w.bodies.types) > 0 {
			r.OnSpawn(w.bodies.checkSpawn)
			r.OnDestroy(w.destroyed)
			r.OnRewind(w.invalidate)
			r.System(framework.System{Name: "physics", Phase: framework.Physics, Run: func(*framework.App) error { return w.step() }})
		}
		return faults
	})
	return nil
}
