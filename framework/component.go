package framework

import (
	"cmp"
	"fmt"
	"iter"
	"reflect"
	"strings"
	"unsafe"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// A Component reads and writes one entity's component as a struct of type T. For many
// entities at once, use a [Loop].
//
// Each field of T stands for the component's field of the same name, or of the name in
// its tag `tnx:"name"`. T need not have them all. Types may be named ones:
//
//	Go              declares            binds to
//	float64         simfloat            simfloat, f32
//	float32         f32                 simfloat, f32
//	int32           i32                 i32
//	uint32          u32 or enum         u32, enum
//	bool            bool                bool
//	storage.Name    name                name
//	storage.Handle  entity              entity
type Component[T any] struct {
	app        *App
	definition *schema.Component
	query      *storage.Query
	members    []member
	rows       [][]*storage.Row // by type, then member; nil for a type that lacks the component
}

// A member is a field of a Go struct.
type member struct {
	offset uintptr
	kind   reflect.Kind
}

// Declare defines a component with the fields of T. Call it in Build: the result can be
// used once the mods have loaded. The tag `default:"1.5"` gives a field's default, and
// `values:"idle,busy"` makes a uint32 an enum. It panics if a field's type is not one of
// those that [Component] lists.
func Declare[T any](r *Registry, name string, tier storage.Tier) *Component[T] {
	toml := fmt.Sprintf("[component.%q]\ntier = %q\n", name, tier)
	for _, f := range structFields(reflect.TypeFor[T]()) {
		kind, ok := kindOf(f.Type)
		if !ok {
			panic(fmt.Sprintf("framework: %s.%s has the type %s, which a component cannot hold: "+
				"use float64, float32, int32, uint32, bool, storage.Name or storage.Handle", name, f.Name, f.Type))
		}
		var rest string
		if values := tagList(f, "values"); values != nil {
			kind, rest = storage.KindEnum, `, values = ["`+strings.Join(values, `", "`)+`"]`
		}
		if value, ok := f.Tag.Lookup("default"); ok {
			if kind == storage.KindEnum || kind == storage.KindName {
				value = fmt.Sprintf("%q", value)
			}
			rest += ", default = " + value
		}
		toml += fmt.Sprintf("fields.%q = { type = %q%s }\n", cmp.Or(f.Tag.Get("tnx"), f.Name), kind, rest)
	}
	r.Define(toml)
	c := &Component[T]{}
	r.OnLoad(func(a *App) error { return c.bind(a, name) })
	return c
}

// BindComponent binds T to a component that exists: a built-in one or a plugin's by its
// name, and a mod's as "mod:Name". The error is a diag.List of all that does not fit.
func BindComponent[T any](a *App, name string) (*Component[T], error) {
	c := &Component[T]{}
	if err := c.bind(a, name); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Component[T]) bind(a *App, name string) error {
	var faults bindFaults
	goType := reflect.TypeFor[T]()
	definition, err := findComponent(a.Game(), name)
	if faults.add(goType.String(), err) {
		return faults.list
	}
	var ids []storage.FieldID
	for _, f := range structFields(goType) {
		field, err := findField(definition, cmp.Or(f.Tag.Get("tnx"), f.Name), f.Type)
		if !faults.add(goType.String()+"."+f.Name, err) {
			ids, c.members = append(ids, FieldID(field)), append(c.members, member{f.Offset, f.Type.Kind()})
		}
	}
	if faults.list != nil {
		return faults.list
	}
	c.app, c.definition, c.query = a, definition, a.Query([]*schema.Component{definition}, nil)
	c.rows = make([][]*storage.Row, len(a.Store().Types()))
	for _, t := range c.query.Types() {
		c.rows[t.Index()] = make([]*storage.Row, len(ids))
		for i, id := range ids {
			c.rows[t.Index()][i] = t.Row(id)
		}
	}
	return nil
}

func (c *Component[T]) bound() *Component[T] {
	if c.app == nil {
		panic(fmt.Sprintf("framework: component %s is used too early: wait for an OnLoad function that is added after Declare", reflect.TypeFor[T]()))
	}
	return c
}

// Types returns the entity types that have the component or may have it, as a neighbour query or a
// storage.Cursor takes them. The caller must not change the slice.
func (c *Component[T]) Types() []*storage.Type { return c.bound().query.Types() }

// Has reports whether an entity has the component. Get and Set panic if it does not.
func (c *Component[T]) Has(e storage.Entity) bool {
	return e.Has(storage.ComponentID(c.bound().definition.Index))
}

// Add gives an entity the component with its defaults, as App.Add does. It must be optional for the entity's type.
func (c *Component[T]) Add(e storage.Entity) error { return c.bound().app.Add(e, c.definition, nil) }

// Remove takes it away, as App.Remove does.
func (c *Component[T]) Remove(e storage.Entity) error { return c.bound().app.Remove(e, c.definition) }

func (c *Component[T]) rowsOf(e storage.Entity) []*storage.Row {
	if !c.Has(e) {
		panic(fmt.Sprintf("framework: %s %d has no component %s", c.app.Definition(e.Type()).Name, e.Handle(), c.definition.Name))
	}
	return c.rows[e.Type().Index()]
}

// Get returns a copy of an entity's component.
func (c *Component[T]) Get(e storage.Entity) (value T) {
	for i, row := range c.rowsOf(e) {
		c.members[i].set(unsafe.Pointer(&value), e.Get(row))
	}
	return value
}

// Set writes the fields in which value differs from what Get returns, rounding as a
// script's store does. Static ones can change only in the tick of the spawn. After an
// error nothing has changed.
func (c *Component[T]) Set(e storage.Entity, value T) error {
	old, rows := c.Get(e), c.rowsOf(e)
	for _, write := range [...]bool{false, true} {
		for i, row := range rows {
			v := c.members[i].get(unsafe.Pointer(&value))
			if v == c.members[i].get(unsafe.Pointer(&old)) {
				continue
			}
			err := row.Check(v)
			// A component has one tier, so if Init refuses a field, that is the first.
			if write {
				err = e.Init(row, v)
			}
			if err != nil {
				return fmt.Errorf("%s of entity %d: %w", row, e.Handle(), err)
			}
		}
	}
	return nil
}

// All yields the living entities that have the component, each with a copy of it. In a
// redone tick it leaves out the cosmetic ones.
func (c *Component[T]) All() iter.Seq2[storage.Entity, T] {
	return func(yield func(storage.Entity, T) bool) {
		for e := range c.bound().query.Entities() {
			sitsOut := e.Type().Cosmetic() && c.app.Redoing()
			if !sitsOut && !yield(e, c.Get(e)) {
				return
			}
		}
	}
}

func (m member) get(base unsafe.Pointer) float64 {
	switch p := unsafe.Add(base, m.offset); m.kind {
	case reflect.Float64:
		return *(*float64)(p)
	case reflect.Float32:
		return float64(*(*float32)(p))
	case reflect.Int32:
		return float64(*(*int32)(p))
	case reflect.Uint32:
		return float64(*(*uint32)(p))
	case reflect.Bool:
		return float64(*(*uint8)(p))
	default:
		return float64(*(*storage.Handle)(p))
	}
}

func (m member) set(base unsafe.Pointer, v float64) {
	switch p := unsafe.Add(base, m.offset); m.kind {
	case reflect.Float64:
		*(*float64)(p) = v
	case reflect.Float32:
		*(*float32)(p) = float32(v)
	case reflect.Int32:
		*(*int32)(p) = int32(v)
	case reflect.Uint32:
		*(*uint32)(p) = uint32(v)
	case reflect.Bool:
		*(*bool)(p) = v != 0
	default:
		*(*storage.Handle)(p) = storage.Handle(v)
	}
}
