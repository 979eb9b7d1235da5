package framework

import (
	"strings"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
)

// Each of these quantities has two built-in components that can hold it.
var (
	positionFields = []string{"Transform.Pos", "Translation.Pos"}
	rotationFields = []string{"Transform.RotQ", "Rotation.RotQ"}
	velocityFields = []string{"Velocity.Vel", "RigidBody.Vel"}
)

// builtinSystems schedules the systems that entity types list. Those that move
// an entity run first in PostPhysics, so that they come between the pre_physics
// and post_physics hooks as physics does. smooth follows those hooks.
type builtinSystems struct{}

func (builtinSystems) Name() string { return "tnx" }

func (builtinSystems) Build(r *Registry) error {
	r.OnLoad(func(a *App) error {
		for _, t := range a.entities {
			for _, name := range t.Systems {
				sweep, phase := a.builtin(t, name)
				if sweep == nil {
					continue
				}
				s := &Sweep{Type: t.stored, Run: func(chunks []*storage.Chunk, _ []float64) { sweep.Run(a.executor, chunks) }}
				r.System(System{
					Name: t.Name + "." + string(name), Phase: phase, Mod: t.Mod,
					// Easing through redone ticks would drag what is drawn back along the old path.
					Idle: func() bool { return t.stored.Len() == 0 || name == schema.Smooth && a.Redoing() },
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
func (a *App) builtin(t *entityType, name schema.Builtin) (*systems.Builtin, Phase) {
	type xyz = [3]*storage.Row
	engine, dt := a.game.Engine, a.Delta()
	velocity, angular := a.Velocity(t.Entity), a.Rows(t.Entity, "RigidBody.AngVel")
	switch rotation := a.Rotation(t.Entity); {
	case name == schema.Gravity && velocity != nil:
		return systems.Gravity(xyz(velocity), engine.Gravity, dt), PostPhysics
	case name == schema.Integrate && velocity != nil && t.position != nil:
		return systems.Integrate(xyz(t.position), xyz(velocity), dt), PostPhysics
	case name == schema.Spin && rotation != nil && angular != nil:
		return systems.Spin([4]*storage.Row(rotation), xyz(angular), dt), PostPhysics
	case name == schema.Smooth && t.visual != nil:
		return systems.Smooth(xyz(t.visual), xyz(t.position), engine.SmoothRate, dt), Update
	}
	return nil, 0
}

// Position returns the x, y and z rows of a concrete type's position, whether it is in
// Transform or in Translation, or nil if the type has neither.
func (a *App) Position(e *schema.Entity) []*storage.Row { return a.types[e.Index].position }

// Velocity returns the x, y and z rows of a concrete type's velocity, whether it is in
// Velocity or in RigidBody, or nil if the type has neither.
func (a *App) Velocity(e *schema.Entity) []*storage.Row { return a.builtinRows(e, velocityFields...) }

// Rows returns a concrete type's rows for the fields of a built-in component that start
// with a prefix, such as "Color." or "RigidBody.AngVel", or nil if it lacks the component.
func (a *App) Rows(e *schema.Entity, prefix string) []*storage.Row { return a.builtinRows(e, prefix) }

// Rotation returns the x, y, z and w rows of a concrete type's quaternion, whether
// it is in Transform or in Rotation, or nil if the type has neither.
func (a *App) Rotation(e *schema.Entity) []*storage.Row { return a.builtinRows(e, rotationFields...) }

// builtinRows returns the rows of the fields that start with a prefix such as
// "Transform.Pos", for the first prefix whose component the type has.
func (a *App) builtinRows(e *schema.Entity, prefixes ...string) []*storage.Row {
	for _, prefix := range prefixes {
		name, stem, _ := strings.Cut(prefix, ".")
		c, err := a.game.Builtin.Component(name)
		if err != nil || !e.Has(c) {
			continue
		}
		var rows []*storage.Row
		for _, f := range c.Fields {
			if strings.HasPrefix(f.Name, stem) {
				rows = append(rows, a.Type(e).Row(FieldID(f)))
			}
		}
		return rows
	}
	return nil
}
