package framework

import (
	"github.com/tnxrun/tnx/framework/internal/world"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
)

// builtinSystems schedules the systems that entity types list. Those that move
// an entity run first in PostPhysics, so that they come between the pre_physics
// and post_physics hooks as physics does. smooth follows those hooks.
type builtinSystems struct{}

func (builtinSystems) Name() string { return "tnx" }

func (builtinSystems) Build(r *Registry) error {
	r.OnLoad(func(a *App) error {
		for _, t := range a.world.Types {
			for _, name := range t.Systems {
				sweep, phase := a.builtin(t, name)
				if sweep == nil {
					continue
				}
				s := &Sweep{Type: t.Stored, Filter: sweep.Filter(), Run: func(chunks []*storage.Chunk, _ []float64) { sweep.Run(a.executor, chunks) }}
				r.System(System{
					Name: t.Name + "." + string(name), Phase: phase, Mod: t.Mod,
					// Easing through redone ticks would drag what is drawn back along the old path.
					Idle: func() bool { return t.Stored.Len() == 0 || name == schema.Smooth && a.Redoing() },
					Run: func(*App) error {
						a.Sweep(s, nil)
						return nil
					},
				})
			}
		}
		return nil
	})
	return nil
}

// builtin returns nil if the type lacks a component, which loading has reported.
func (a *App) builtin(t *world.Type, name schema.Builtin) (*systems.Builtin, Phase) {
	type xyz = [3]*storage.Row
	engine, dt := a.Game().Engine, a.Delta()
	velocity, angular := a.Velocity(t.Entity), a.Rows(t.Entity, "RigidBody.AngVel")
	switch rotation := a.Rotation(t.Entity); {
	case name == schema.Gravity && velocity != nil:
		return systems.Gravity(xyz(velocity), engine.Gravity, dt), PostPhysics
	case name == schema.Integrate && velocity != nil && t.Position != nil:
		return systems.Integrate(xyz(t.Position), xyz(velocity), dt), PostPhysics
	case name == schema.Spin && rotation != nil && angular != nil:
		return systems.Spin([4]*storage.Row(rotation), xyz(angular), dt), PostPhysics
	case name == schema.Smooth && t.Visual != nil:
		return systems.Smooth(xyz(t.Visual), xyz(t.Position), engine.SmoothRate, dt), Update
	}
	return nil, 0
}
