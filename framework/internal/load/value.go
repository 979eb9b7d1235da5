package load

import (
	"math"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// value reads one value for a field.
func (l *loader) value(f *schema.Field, n *tomldoc.Node) (schema.Value, bool) {
	key := tomldoc.Key{Name: f.String(), Form: tomldoc.AsNumber, Doc: "write a number, such as 1"}
	switch f.Kind {
	case storage.KindEntity:
		l.Errorf(n.Pos(), "%s holds an entity, which cannot be given in TOML", f).WithHint("it starts as nil: set it from a script")
		return schema.Value{}, false
	case storage.KindBool:
		key.Form, key.Doc = tomldoc.AsBool, "write true or false, without quotes"
	case storage.KindName:
		key.Form, key.Doc = tomldoc.AsString, "put the name in quotes"
	case storage.KindEnum:
		key.Form, key.Doc = tomldoc.AsString, "name one of its values, such as "+tomldoc.Quote(f.Values[0])
	default:
		if n.Kind == tomldoc.Table {
			key.Doc = "a range can be given in an entity type's defaults, or in a spawn's set"
		}
	}
	if _, ok := l.Value(n, key); !ok {
		return schema.Value{}, false
	}
	switch {
	case f.Kind == storage.KindEnum:
		member, ok := try(l, f.Member, n.Text, n.Pos(), false)
		return schema.Value{Number: float64(member)}, ok
	case n.Bool:
		return schema.Value{Number: 1}, true
	case n.Kind == tomldoc.Number && !l.storable(f, n):
		return schema.Value{}, false
	}
	return schema.Value{Number: n.Number, Text: n.Text}, true
}

// storable refuses what a store would refuse, and warns of what it would saturate.
func (l *loader) storable(f *schema.Field, n *tomldoc.Node) bool {
	cell, err := f.Kind.Encode(n.Number)
	if err != nil {
		l.Errorf(n.Pos(), "%s is of type %s and must be a whole number, not %s", f, f.Kind, n).
			WithHint(`round the value, or make the field a "simfloat"`)
		return false
	}
	stored, rounding := f.Kind.Decode(cell), 0.0
	if f.Kind.Real() {
		rounding = max(1.0/(1<<16), math.Abs(stored)/(1<<23))
	}
	if math.Abs(stored-n.Number) > rounding {
		l.Add(diag.Warnf(n.Pos(), "%s is out of range for %s, which is of type %s", n, f, f.Kind).
			WithHint("it is stored as " + tomldoc.FormatNumber(stored)))
	}
	return true
}

// init reads a value or a range for a field.
func (l *loader) init(m *schema.Mod, f *schema.Field, n *tomldoc.Node) (schema.Init, bool) {
	numeric := f.Kind.Real() || f.Kind == storage.KindInt || f.Kind == storage.KindUint
	if n.Kind != tomldoc.Table || !numeric {
		v, ok := l.value(f, n)
		return schema.Init{Field: f, Value: v, Max: v.Number, Mod: m}, ok
	}
	r := l.Record(n, rangeShape)
	low, high := r.Get("min"), r.Get("max")
	lowFits, highFits := low != nil && l.storable(f, low), high != nil && l.storable(f, high)
	if !lowFits || !highFits {
		return schema.Init{}, false
	}
	if low.Number > high.Number {
		l.Errorf(n.Pos(), "the range of %s has min (%s) above max (%s)", f, low, high).WithHint("swap the two")
		return schema.Init{}, false
	}
	return schema.Init{Field: f, Value: schema.Value{Number: low.Number}, Max: high.Number, Mod: m}, true
}
