package scripting

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// A layout is one component as one type stores it.
type layout struct {
	*schema.Component
	holder *class
	lua    *lua51.Class
	// key is its name as a member of the entity, and nil if that depends on who asks.
	key lua51.Value
	// members is parallel to Fields.
	members []lua51.Member
}

func (c *class) newLayout(component *schema.Component) *layout {
	vm, l := c.rt.vm, &layout{Component: component, holder: c}
	l.lua = &lua51.Class{Object: l, Type: c.stored}
	c.rt.name(l.lua, c.lua.Name+"."+component.Mod.Name+":"+component.Name)
	for _, f := range component.Fields {
		m := lua51.Member{Name: vm.Names.Intern(f.Name), Kind: lua51.Field, Row: c.stored.Row(framework.FieldID(f)), Enum: c.rt.enum(f)}
		l.lua.Add(m)
		l.members = append(l.members, m)
	}
	return l
}

// enum returns the values of a field, which every type that has it shares.
func (rt *runtime) enum(f *schema.Field) []lua51.Value {
	if rt.enums[f] == nil {
		for _, name := range f.Values {
			rt.enums[f] = append(rt.enums[f], rt.vm.Literal(name))
		}
	}
	return rt.enums[f]
}

// String implements lua51.Object.
func (l *layout) String(self lua51.Value) string { return l.Name + " of " + l.holder.String(self) }

func (l *layout) field(self lua51.Value, name string) (entity, *schema.Field) {
	e := l.holder.find(self)
	e.requireExists()
	f, err := l.Field(name)
	e.rt.check(err)
	e.requirePresent(l.members[f.Index].Row.Presence(), l.Component)
	return e, f
}

// Get implements lua51.Object.
func (l *layout) Get(self lua51.Value, name string) lua51.Value {
	e, f := l.field(self, name)
	m := &l.members[f.Index]
	switch v := e.place.Get(m.Row); f.Kind {
	case storage.KindBool:
		return heap.Bool(v != 0)
	case storage.KindEnum:
		return m.Enum[int(v)]
	case storage.KindName:
		return heap.String(e.rt.store.Text(storage.Name(v)))
	case storage.KindEntity:
		return e.rt.resolve(storage.Handle(v))
	default:
		return heap.Number(v)
	}
}

// Set implements lua51.Object.
func (l *layout) Set(self lua51.Value, name string, v lua51.Value) {
	e, f := l.field(self, name)
	rt := e.rt
	if a := rt.running; a.readOnly || a.client && !e.handle.Cosmetic() || a.cosmetic && l.members[f.Index].Row.Tier() == storage.Temporal {
		e.requireControl("write " + f.String() + " of")
	}
	value := l.convert(f, v)
	if f.Kind == storage.KindName {
		value.Number = float64(rt.store.Intern(value.Text))
	}
	write := storage.Entity.Set
	if l.Tier == storage.Static && slices.Contains(rt.spawning, e.handle) {
		write = storage.Entity.Init
	}
	if err := write(e.place, l.members[f.Index].Row, value.Number); err != nil {
		rt.raiseStore(f, value.Number, err)
	}
}

// convert turns a Lua value into one for a field, or raises the reason that it cannot.
func (l *layout) convert(f *schema.Field, v lua51.Value) schema.Value {
	rt, wanted := l.holder.rt, "a number"
	switch f.Kind {
	case storage.KindBool:
		wanted = "true or false"
		if v.Is(heap.KindBool) && v.Truth() {
			return schema.Value{Number: 1}
		} else if v.Is(heap.KindBool) {
			return schema.Value{}
		}
	case storage.KindEnum:
		wanted = "one of its values as a string"
		if v.Is(heap.KindString) {
			i, err := f.Member(v.Text())
			rt.check(err)
			return schema.Value{Number: float64(i)}
		}
	case storage.KindName:
		wanted = "a string"
		if v.Is(heap.KindString) {
			rt.vm.Charge(len(v.Text()))
			return schema.Value{Text: v.Text()}
		}
	case storage.KindEntity:
		wanted = "an entity or nil"
		if v.Is(heap.KindEntity) && !l.holder.stored.Cosmetic() && lua51.HandleOf(v).Cosmetic() {
			e, _ := entityOf(v)
			e.refuseCosmetic(f.String())
		}
		if v.Is(heap.KindEntity) || v.IsNil() {
			return schema.Value{Number: float64(lua51.HandleOf(v))}
		}
	default:
		if v.IsNumber() {
			return schema.Value{Number: v.Float()}
		}
	}
	rt.vm.Raise(fmt.Sprintf("cannot store %s in %s, which holds %s", typeName(v), f, wanted), "")
	return schema.Value{}
}

// refuseCosmetic keeps the handle of a cosmetic entity out of the simulation.
func (e entity) refuseCosmetic(place string) {
	e.requireExists()
	e.rt.vm.Raise(fmt.Sprintf("cannot store %s in %s: it is cosmetic, and that is simulation state", e, place), promote(e.Name))
}

func (rt *runtime) raiseStore(f *schema.Field, v float64, err error) {
	switch {
	case errors.Is(err, storage.ErrNaN):
		rt.vm.Raise(fmt.Sprintf("cannot store NaN in %s", f), "NaN comes from 0/0, the square root of a negative number, or infinity less infinity")
	case errors.Is(err, storage.ErrFraction):
		rt.vm.Raise(fmt.Sprintf("cannot store the fraction %v in %s, an integer field (%s)", v, f, f.Kind),
			"round it with math.floor, or declare the field as simfloat")
	case errors.Is(err, storage.ErrStatic):
		rt.vm.Raise(fmt.Sprintf("cannot write %s: it is Static, and read-only once the entity has spawned", f),
			"set it in tnx.spawn or on_spawn, or give "+f.Component.Name+" another tier than static")
	}
	rt.vm.Raise(fmt.Sprintf("cannot write %s: %v", f, err), "")
}
