package load

import (
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

type fieldName struct {
	component *schema.Component
	name      string
}

type fieldDefault struct {
	field *schema.Field
	value *tomldoc.Node
}

var kinds = []storage.Kind{
	storage.KindSim, storage.KindFloat, storage.KindInt, storage.KindUint,
	storage.KindBool, storage.KindEnum, storage.KindName, storage.KindEntity,
}

const (
	enumExample = `{ type = "enum", values = ["green", "red"] }`
	tableHint   = "declare one field for each value, or keep the table in the entity's e.state"
)

// foreignTypes are the types that people bring from elsewhere, with what to use.
var foreignTypes = []struct {
	names []string
	// compound marks a type that is more than one fixed-size value.
	compound bool
	hint     string
}{
	{[]string{"string", "str", "text"}, true, `use "name", an interned string, or "enum" for a fixed set of words`},
	{[]string{"table", "array", "list", "map", "dict", "object", "struct", "any"}, true, tableHint},
	{[]string{"vec2", "vec3", "vec4", "vector", "vector2", "vector3", "vector4", "float3", "quat", "quaternion", "color"}, true, `declare one "simfloat" field for each part, such as X, Y and Z`},
	{[]string{"function", "callback"}, true, `keep behaviour in a script; a "name" or an "enum" can choose among its methods`},
	{[]string{"pointer", "ref", "reference", "handle"}, true, `use "entity" to refer to another entity`},
	{[]string{"float", "float32", "float64", "f64", "double", "number", "real"}, false, `use "simfloat", or "f32" for a value that is only drawn`},
	{[]string{"fixed", "fixed32"}, false, `use "simfloat", and set numeric = "fixed" in [engine]`},
	{[]string{"int", "integer", "int32", "int64", "i8", "i16", "i64", "long"}, false, `use "i32"`},
	{[]string{"uint", "uint32", "unsigned", "byte", "u8", "u16", "u64"}, false, `use "u32"`},
	{[]string{"boolean"}, false, `use "bool"`},
}

// field returns nil for a field whose type is not known.
func (l *loader) field(c *schema.Component, n *tomldoc.Node) *schema.Field {
	l.Identifier(n.KeyPos(), "field", n.Key)
	f := &schema.Field{Name: n.Key, Component: c}
	var r tomldoc.Record
	typeName := n
	switch {
	case n.Kind == tomldoc.Refused:
		return nil
	case n.Kind == tomldoc.Array, n.Kind == tomldoc.Table && isNested(n):
		l.Errorf(n.Pos(), "field %s is %s, which is not plain data", f, n).WithHint(tableHint)
		return nil
	case n.Kind == tomldoc.Table:
		r = l.Record(n, fieldShape)
		typeName = r.Get("type")
	case n.Kind != tomldoc.String:
		guess := map[tomldoc.Kind]string{tomldoc.Number: "simfloat", tomldoc.Bool: "bool"}[n.Kind]
		l.Errorf(n.Pos(), "field %s must be given a type, not %s", f, n).
			WithHint("write " + n.Key + ` = { type = "` + guess + `", default = ` + n.String() + " }")
		return nil
	}
	if typeName == nil || !l.kind(f, typeName) || !l.members(f, typeName, r) {
		return nil
	}
	if standard := r.Get("default"); standard != nil {
		l.fieldDefaults = append(l.fieldDefaults, fieldDefault{f, standard})
	}
	return f
}

// isNested tells an attempt at a field with fields of its own from a misspelt description.
func isNested(n *tomldoc.Node) bool {
	return len(n.Items()) > 0 && !slices.ContainsFunc(n.Items(), func(item *tomldoc.Node) bool {
		return diag.Nearest(item.Key, fieldShape.Names()) != ""
	})
}

func (l *loader) kind(f *schema.Field, n *tomldoc.Node) (known bool) {
	f.Kind, known = byName(kinds, n.Text)
	if known {
		if f.Kind == storage.KindSim {
			f.Kind = storage.KindFloat
			if l.game.Engine.Numeric == "fixed" {
				f.Kind = storage.KindFixed
			}
		}
		return true
	}
	compound, hint := false, diag.Suggest(n.Text, spellings(kinds))
	if strings.ContainsAny(n.Text, "[<{") {
		compound, hint = true, tableHint
	}
	for _, foreign := range foreignTypes {
		if slices.Contains(foreign.names, strings.ToLower(n.Text)) {
			compound, hint = foreign.compound, foreign.hint
		}
	}
	if compound {
		l.Errorf(n.Pos(), "field %s has the type %s, which is not plain data", f, tomldoc.Quote(n.Text)).WithHint(hint)
	} else {
		l.Errorf(n.Pos(), "field %s has the unknown type %s", f, tomldoc.Quote(n.Text)).WithHint(hint)
	}
	return false
}

// members reads an enum's values, and reports whether the field is usable.
func (l *loader) members(f *schema.Field, typeName *tomldoc.Node, r tomldoc.Record) bool {
	values := r.Get("values")
	switch {
	case f.Kind != storage.KindEnum && values == nil:
		return true
	case f.Kind != storage.KindEnum:
		l.Errorf(values.KeyPos(), "field %s has values, but its type is %q and not \"enum\"", f, typeName.Text).
			WithHint("for example: " + enumExample)
		return false
	case r.Faulty("values"):
		return false
	case len(values.Items()) == 0:
		l.Errorf(typeName.Pos(), "enum %s has no values", f).WithHint("for example: " + enumExample)
		return false
	}
	seen := map[string]bool{}
	for _, v := range values.Items() {
		if seen[v.Text] {
			l.Errorf(v.Pos(), "enum %s has the value %s twice", f, tomldoc.Quote(v.Text)).WithHint("remove one of the two")
			continue
		}
		seen[v.Text] = true
		f.Values = append(f.Values, v.Text)
	}
	return true
}
