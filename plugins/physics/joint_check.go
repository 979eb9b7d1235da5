package physics

import (
	"fmt"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/storage"
)

const (
	// halfTurn allows for rounding.
	halfTurn = math.Pi + 1e-4
	// Beyond furthestAnchor a float32 cannot tell a body's places apart.
	furthestAnchor = 1e8
)

// lowerLimits has the fields that are each followed by an upper limit.
var lowerLimits = [...]jointField{jointMin, jointTwistMin}

// invalidField returns the first field whose value no joint can have, and why, or else nil.
func (k *jointType) invalidField(v *jointValues) (jointField, *diag.Diagnostic) {
	refuse := func(f jointField, wanted, hint string) (jointField, *diag.Diagnostic) {
		return f, diag.Errorf(diag.Pos{}, "%s of %s must be %s, and is %.7g", k.rows[f], k.Name, wanted, v[f]).WithHint(hint)
	}
	for f := jointMotorForce; f <= jointBreakTorque; f++ {
		if f == jointMotorForce && v[f] < 0 {
			return refuse(f, "0 or more", "it is the most that the motor may use; to go the other way, make MotorSpeed negative")
		} else if v[f] < 0 || v[f] > math.MaxFloat32 {
			return refuse(f, "0 or more", "0 turns it off")
		}
	}
	for f := jointPos; f < jointMin; f++ {
		if math.Abs(v[f]) > furthestAnchor && (f < jointAxis || f >= jointEndA) || math.IsInf(v[f], 0) {
			return refuse(f, fmt.Sprintf("within %g of 0", furthestAnchor), "look for a division by zero")
		}
	}
	kind := v.kind()
	for _, f := range [...]jointField{jointTwistMin, jointTwistMax} {
		if kind != solver.Ball && v[f] != 0 {
			return refuse(f, "0 for any kind but a ball", "a hinge's turn is limited by Min and Max")
		} else if math.Abs(v[f]) > halfTurn {
			return refuse(f, "from -pi to pi", "angles are in radians")
		}
	}
	switch {
	case kind == solver.Ball && v[jointMin] != 0:
		return refuse(jointMin, "0 for a ball", "Max is how far its axis may swing, and TwistMin and TwistMax how far it may turn about that")
	case kind == solver.Ball && v[jointMax] > halfTurn:
		return refuse(jointMax, "at most pi for a ball", "angles are in radians")
	case kind == solver.Distance && v[jointMin] < 0:
		return refuse(jointMin, "0 or more", "the limits of a distance are lengths")
	}
	for _, low := range lowerLimits {
		if high := low + 1; v[low] > v[high] {
			blamed := low
			if v[low] == 0 {
				blamed = high
			}
			return blamed, diag.Errorf(diag.Pos{}, "%s of %s is %.7g, which is above its %s of %.7g", k.rows[low], k.Name, v[low], k.rows[high], v[high]).
				WithHint("set both; with both at 0 there is no limit")
		}
	}
	return 0, nil
}

// complete fills in what a type's defaults may leave to its spawns: an upper limit, and the kind that can twist.
func (v *jointValues) complete() {
	for _, low := range lowerLimits {
		if v[low+1] == 0 {
			v[low+1] = max(v[low], 0)
		}
	}
	if v.kind() == solver.Distance && (v[jointTwistMin] != 0 || v[jointTwistMax] != 0) {
		v[jointKind] = float64(solver.Ball)
	}
}

// check adds the faults of the type's definition and of its spawns.
func (k *jointType) check(faults diag.List, app *framework.App, bodies *mirror, component *schema.Component) diag.List {
	reported := map[diag.Pos]bool{}
	for _, d := range faults {
		reported[d.Pos] = true
	}
	report := func(d *diag.Diagnostic, pos diag.Pos) {
		if d != nil && !reported[pos] {
			d.Pos, reported[pos], faults = pos, true, append(faults, d)
		}
	}
	checkValues := func(set []schema.Init, whole bool) {
		var values jointValues
		places := slices.Repeat([]*diag.Pos{&k.Pos}, len(values))
		for _, init := range slices.Concat(k.Defaults, set) {
			if f := init.Field; f.Component == component && f != component.Presence && f.Index < len(values) && init.Pos != nil {
				values[f.Index], places[f.Index] = init.Number, init.Pos
			}
		}
		if !whole {
			values.complete()
		}
		f, d := k.invalidField(&values)
		report(d, *places[f])
		if whole && values[jointMotorSpeed] != 0 && values[jointMotorForce] == 0 {
			report(diag.Warnf(diag.Pos{}, "the motor of %s has a speed and no force, so it is off", k.Name).
				WithHint("set Joint.MotorForce to the most that it may use"), *places[jointMotorSpeed])
		}
	}
	checkValues(nil, false)
	for _, spawn := range app.Game().Spawns {
		if spawn.Entity != k.Entity {
			continue
		}
		checkValues(spawn.Set, true)
		var ends []*schema.Spawn
		for _, link := range spawn.Links {
			if link.Field.Component != component {
				continue
			}
			if t := app.Type(link.Target.Entity); t != nil {
				report(k.checkEnd(jointField(link.Field.Index), app.Definition(t), bodies.typeOf(t)), spawn.Pos)
			}
			ends = append(ends, link.Target)
		}
		if len(ends) == 0 && slices.ContainsFunc(spawn.Set, func(init schema.Init) bool { return init.Field == component.Fields[jointKind] }) {
			report(diag.Warnf(diag.Pos{}, "this %s has neither Joint.A nor Joint.B, so it holds nothing", k.Name).
				WithHint(`give the body's [[spawn]] a name, and set Joint.B to that, even if it is this one`), spawn.Pos)
		}
		if len(ends) == 2 && ends[0] == ends[1] {
			report(k.joinedToItself(), spawn.Pos)
		}
	}
	return faults
}

// checkEnd returns an error if a type, whose bodies are of another or of nil, cannot be joined.
func (k *jointType) checkEnd(f jointField, end *schema.Entity, body *bodyType) *diag.Diagnostic {
	if body != nil && body.terrain == nil {
		return nil
	}
	return diag.Errorf(diag.Pos{}, "%s of %s is an entity of type %s, which has no JoltBody", k.rows[f], k.Name, end.Name).
		WithHint(fmt.Sprintf(`add "CJoltBody" to the components of %s, or leave it nil to join to the world`, end.Name))
}

func (k *jointType) joinedToItself() *diag.Diagnostic {
	return diag.Errorf(diag.Pos{}, "Joint.A and Joint.B of %s are the same entity", k.Name).WithHint("to join a body to the world, leave one of them nil")
}

// checkValues returns an error if no joint can have them.
func (k *jointType) checkValues(v *jointValues, bodies *mirror) *diag.Diagnostic {
	if v[jointA] == v[jointB] && v[jointA] != 0 {
		return k.joinedToItself()
	}
	for _, f := range [...]jointField{jointA, jointB} {
		if end, exists := bodies.app.Store().Lookup(storage.Handle(v[f])); exists {
			if d := k.checkEnd(f, bodies.app.Definition(end.Type()), bodies.typeOf(end.Type())); d != nil {
				return d
			}
		}
	}
	_, d := k.invalidField(v)
	return d
}

// checkSpawn refuses a bad joint at the line that spawns it, and not at the next step.
func (s *jointSet) checkSpawn(e storage.Entity) error {
	for _, k := range s.types {
		if k.stored == e.Type() && k.filter.Passes(e) {
			if d := k.checkValues(new(k.read(e)), s.bodies); d != nil {
				return d
			}
		}
	}
	return nil
}
