package physics

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
)

// Plugin adds rigid bodies, their hooks and tnx.physics. The zero value is ready to add to an App.
type Plugin struct{ w world }

// Name returns "physics".
func (*Plugin) Name() string { return "physics" }

// Build adds the step, the hooks and the script functions.
func (p *Plugin) Build(r *framework.Registry) error {
	w := &p.w
	w.declareHooks(r)
	for _, f := range w.functions() {
		r.Function(f)
	}
	r.OnLoad(func(app *framework.App) error {
		faults := w.open(app)
		if len(w.kinds) > 0 {
			r.OnSpawn(w.checkSpawn)
			r.OnDestroy(w.partFrom)
			r.OnRewind(w.forget)
			r.System(framework.System{Name: "physics", Phase: framework.Physics, Run: func(*framework.App) error { return w.step() }})
		}
		return faults
	})
	return nil
}

// kindOf returns nil for a type with no body.
func (w *world) kindOf(t *storage.Type) *kind { return w.byType[t.Index()] }
