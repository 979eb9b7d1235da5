package world

import (
	"strings"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// Each of these quantities has several built-in components that can hold it.
var (
	positionFields = []string{"Transform.Pos", "Translation.Pos"}
	drawnFields    = append([]string{"VisualTransform.Pos"}, positionFields...)
	rotationFields = []string{"Transform.RotQ", "Rotation.RotQ"}
	velocityFields = []string{"Velocity.Vel", "RigidBody.Vel"}
)

// Position returns the x, y and z rows of a concrete type's position, whether it is in
// Transform or in Translation, or nil if the type has neither.
func (w *World) Position(e *schema.Entity) []*storage.Row { return w.byDefinition[e.Index].Position }

// Velocity returns the x, y and z rows of a concrete type's velocity, whether it is in
// Velocity or in RigidBody, or nil if the type has neither.
func (w *World) Velocity(e *schema.Entity) []*storage.Row { return w.Rows(e, velocityFields...) }

// Rotation returns the x, y, z and w rows of a concrete type's quaternion, whether
// it is in Transform or in Rotation, or nil if the type has neither.
func (w *World) Rotation(e *schema.Entity) []*storage.Row { return w.Rows(e, rotationFields...) }

// Rows returns the rows of the fields that start with a prefix such as
// "Transform.Pos", for the first prefix whose component the type has.
func (w *World) Rows(e *schema.Entity, prefixes ...string) []*storage.Row {
	for _, prefix := range prefixes {
		name, stem, _ := strings.Cut(prefix, ".")
		c, err := w.Game.Builtin.Component(name)
		if err != nil || !e.Has(c) {
			continue
		}
		var rows []*storage.Row
		for _, f := range c.Fields {
			if strings.HasPrefix(f.Name, stem) {
				rows = append(rows, w.Type(e).Row(FieldID(f)))
			}
		}
		return rows
	}
	return nil
}
