package framework

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// goTypes names, for each kind of field, the Go types that can hold it.
var goTypes = [...]string{
	storage.KindFloat: "float32 or float64", storage.KindFixed: "float32 or float64",
	storage.KindInt: "int32", storage.KindUint: "uint32", storage.KindEnum: "uint32",
	storage.KindBool: "bool", storage.KindName: "storage.Name", storage.KindEntity: "storage.Handle",
}

// kindOf returns the kind of field that a Go type declares, if any.
func kindOf(t reflect.Type) (storage.Kind, bool) {
	switch t {
	case reflect.TypeFor[storage.Name]():
		return storage.KindName, true
	case reflect.TypeFor[storage.Handle]():
		return storage.KindEntity, true
	case reflect.TypeFor[storage.Fixed32]():
		return 0, false // It would fit only one numeric setting.
	}
	kind, ok := map[reflect.Kind]storage.Kind{
		reflect.Float64: storage.KindSim, reflect.Float32: storage.KindFloat,
		reflect.Int32: storage.KindInt, reflect.Uint32: storage.KindUint, reflect.Bool: storage.KindBool,
	}[t.Kind()]
	return kind, ok
}

// findField returns the field of a component that values of a Go type are to stand for.
func findField(c *schema.Component, name string, t reflect.Type) (*schema.Field, error) {
	f, err := c.Field(name)
	if err != nil {
		return nil, err
	}
	kind, ok := kindOf(t)
	if !ok || goTypes[max(kind, storage.KindFloat)] != goTypes[f.Kind] {
		return nil, diag.Errorf(c.Pos, "%s is stored as %s, and cannot be bound as %s", f, f.Kind, t).WithHint("use " + goTypes[f.Kind])
	}
	return f, nil
}

// findComponent resolves a name as Go code writes it: "mod:Name", or bare for one that
// is built in or a plugin's.
func findComponent(game *schema.Game, name string) (*schema.Component, error) {
	owner, _, qualified := strings.Cut(name, ":")
	if !qualified || owner == game.Builtin.Name {
		c, err := game.Builtin.Component(name)
		i := slices.IndexFunc(game.Components, func(c *schema.Component) bool { return c.Name == schema.ComponentName(name) })
		if err != nil && i >= 0 {
			err = diag.From(err).WithHint(fmt.Sprintf(`write "%s:%s"`, game.Components[i].Mod.Name, name))
		}
		return c, err
	}
	i := slices.IndexFunc(game.Mods, func(m *schema.Mod) bool { return m.Name == owner })
	if i < 0 {
		return nil, fmt.Errorf("%q names the mod %s, which is not loaded", name, owner)
	}
	return game.Mods[i].Component(name)
}

// structFields returns the fields of a struct that is to be declared or bound.
func structFields(t reflect.Type) []reflect.StructField {
	if t.Kind() != reflect.Struct {
		panic(fmt.Sprintf("framework: %s is not a struct", t))
	}
	return slices.Collect(t.Fields())
}

// tagList returns the items of a tag such as `with:"A, B"`.
func tagList(f reflect.StructField, key string) (items []string) {
	for item := range strings.SplitSeq(f.Tag.Get(key), ",") {
		if item := strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// bindFaults collects what is wrong with a struct, so that all of it is reported at once.
type bindFaults struct{ list diag.List }

// add notes an error, if there is one, against a Go name. It reports whether there was.
func (b *bindFaults) add(goName string, err error) bool {
	if err != nil {
		d := *diag.From(err)
		d.Message = goName + ": " + d.Message
		b.list = append(b.list, &d)
	}
	return err != nil
}
