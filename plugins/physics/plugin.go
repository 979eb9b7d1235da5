package physics

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/storage"
)

// Plugin adds rigid bodies, their hooks and tnx.physics. The zero value is ready to add to an App.
// It must come before the scripting plugin, for scripts to hear of joints that break.
//
// Its queries see the world as it is at the call. They must not run on two goroutines at once, or
// while a tick runs on another.
type Plugin struct {
	w         world
	colliders colliderSet
	// These are scratch for Overlap, and for its script function.
	overlaps []overlap
	found    []storage.Handle
	// These are scratch for all queries.
	scratch shape.Scratch
	probe   shape.Shape
	formed  []*body
	// work counts the pieces of shapes that queries have looked at, and swamped is set if the last met too many.
	work    int
	swamped bool

	// registry is kept until the step has been added, and faults are those of the bodies' types.
	registry *framework.Registry
	faults   diag.List
}

// Name returns "physics".
func (*Plugin) Name() string { return "physics" }

// Build adds the step, the hooks and the script functions.
func (p *Plugin) Build(r *framework.Registry) error {
	p.registry, p.w.bodies.app, p.w.joints, p.colliders = r, nil, jointSet{}, colliderSet{}
	r.Feature(p.colliders.feature(r))
	r.Feature(framework.Feature{Definitions: oneWayComponent, Enable: func() { p.colliders.oneWay = true }})
	p.w.events.declareHooks(r)
	for _, f := range p.functions() {
		r.Function(f)
	}
	r.Feature(framework.Feature{Enable: func() {
		for _, f := range p.castFunctions() {
			r.Function(f)
		}
	}})
	r.OnLoad(func(app *framework.App) error {
		p.load(app)
		p.activate()
		if p.faults == nil {
			return nil
		}
		return p.faults
	})
	r.Feature(p.jointFeature(r))
	return nil
}

// jointFeature adds CJoint, and its hook to a game that uses it.
func (p *Plugin) jointFeature(r *framework.Registry) framework.Feature {
	return framework.Feature{Definitions: jointComponent, Enable: func() {
		p.w.joints.enabled = true
		r.OnLoad(func(*framework.App) error {
			if p.w.joints.used() {
				p.w.joints.declare(r)
			}
			return nil
		})
	}}
}

// load makes the colliders and finds the bodies' types, once.
func (p *Plugin) load(app *framework.App) {
	if p.w.bodies.app == nil {
		p.faults = p.colliders.load(p.registry, app.Game())
		p.faults = append(p.faults, p.w.open(app, &p.colliders)...)
	}
}

// activate adds the step, once there is a type for it to work on.
func (p *Plugin) activate() {
	w, r := &p.w, p.registry
	if r == nil || len(w.bodies.types) == 0 && !w.joints.used() {
		return
	}
	p.registry = nil
	r.OnSpawn(w.bodies.checkSpawn)
	r.OnDestroy(w.destroyed)
	r.OnRewind(w.invalidate)
	r.System(framework.System{Name: "physics", Phase: framework.Physics, Run: func(*framework.App) error { return w.step() }})
}
