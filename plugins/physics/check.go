package physics

import (
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/storage"
)

// invalidField returns the first field whose value no body can have, and why, or else nil.
func (k *bodyType) invalidField(value func(slot) float64) (slot, *diag.Diagnostic) {
	for s := slotExtentX; s < slots; s++ {
		wanted, hint := "", ""
		switch v := value(s); {
		case s == slotExtentY && shape.Kind(value(slotShape)) == shape.Capsule && v < value(slotExtentX):
			wanted, hint = fmt.Sprintf("at least the capsule's radius, %.7g", value(slotExtentX)), "ShapeHalfExtentX is the radius, and ShapeHalfExtentY is half the whole height, with the round ends"
		case v > 0 || s == slotGravityScale:
		case int(s-slotExtentX) < shape.Kind(value(slotShape)).Dimensions():
			wanted, hint = "more than 0", "an extent is half of the body's size; for a flat body use a small one, such as 0.01"
		case s == slotMass && (v < 0 || broad.Motion(value(slotMotion)) == broad.Dynamic):
			wanted, hint = "more than 0", `for a body that nothing can move, set Motion = "static" or "kinematic"`
		case s > slotMass && v < 0:
			wanted = "0 or more"
		}
		if wanted != "" {
			return s, diag.Errorf(diag.Pos{}, "%s of %s must be %s, and is %.7g", k.rows[s], k.Name, wanted, value(s)).WithHint(hint)
		}
	}
	return 0, nil
}

// check adds the faults of the type's definition and of its spawns. A fault that subtypes
// inherit is reported once.
func (k *bodyType) check(faults diag.List, game *schema.Game, component *schema.Component) diag.List {
	report := func(d *diag.Diagnostic) {
		if !slices.ContainsFunc(faults, func(other *diag.Diagnostic) bool { return other.Pos == d.Pos }) {
			faults = append(faults, d)
		}
	}
	if k.rows[slotPosition] == nil && !k.Broken {
		report(diag.Errorf(k.Pos, "%s has a JoltBody and no position", k.Name).WithHint(`add "CTransform" to its components`))
	}
	sets := [][]schema.Init{nil}
	for _, spawn := range game.Spawns {
		if spawn.Entity == k.Entity {
			sets = append(sets, spawn.Set)
		}
	}
	for n, set := range sets {
		var values [slots]float64
		var places [slots]*diag.Pos
		for i, f := range component.Fields {
			values[slotShape+slot(i)], places[slotShape+slot(i)] = f.Default.Number, &k.Pos
		}
		for _, init := range slices.Concat(k.Defaults, set) {
			if s := slotShape + slot(init.Field.Index); init.Field.Component == component && init.Field != component.Presence {
				values[s], places[s] = k.rows[s].Round(init.Number), init.Pos
			}
		}
		for s, d := k.invalidField(func(s slot) float64 { return values[s] }); d != nil; s, d = k.invalidField(func(s slot) float64 { return values[s] }) {
			d.Pos, values[s] = *places[s], max(1, values[slotExtentX])
			report(d)
		}
		if k.fittings != nil && k.fittings.collider != nil {
			if d := k.fittings.colliders.checkInits(slices.Concat(k.Defaults, set), k.Entity, broad.Motion(values[slotMotion])); d != nil {
				report(d)
			}
		}
		for _, system := range []schema.Builtin{schema.Gravity, schema.Integrate, schema.Spin} {
			if pos, listed := k.Listed[system]; listed && n == 0 && broad.Motion(values[slotMotion]) != broad.Static {
				report(diag.Errorf(pos, "%s has a JoltBody, so physics moves it, and the system %q would do so again", k.Name, system).
					WithHint(fmt.Sprintf("remove %q from its systems", system)))
			}
		}
	}
	return faults
}

// checkEntity returns an error if an entity is not a possible body.
func (k *bodyType) checkEntity(e storage.Entity) *diag.Diagnostic {
	_, d := k.invalidField(func(s slot) float64 { return e.Get(k.rows[s]) })
	if d == nil && k.fittings != nil {
		return k.fittings.colliders.check(k.fittings.read(e).colliderName, k.Entity, broad.Motion(e.Get(k.rows[slotMotion])))
	}
	return d
}

// checkSpawn refuses a bad body at the line that spawns it, and not at the next step.
func (m *mirror) checkSpawn(e storage.Entity) error {
	if k := m.typeOf(e.Type()); k != nil && k.terrain == nil && k.filter.Passes(e) {
		if d := k.checkEntity(e); d != nil {
			return d
		}
	}
	return nil
}

// locate places an error of the step at the definition of a body's type.
func (m *mirror) locate(b *body, d *diag.Diagnostic) error {
	return m.locateEntity(b.typ.Entity, b.handle, d)
}

func (m *mirror) locateEntity(of *schema.Entity, h storage.Handle, d *diag.Diagnostic) error {
	d.Pos, d.Notes = of.Pos, append(d.Notes, fmt.Sprintf("in physics, for entity %s %d, at tick %d", of.Name, h, m.app.Tick()))
	return d
}
