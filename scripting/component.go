package scripting

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// A component is the scalar proxy for one component of one entity.
type component struct {
	entity *entity
	layout *layout
}

// A field is a field's definition, and its row in one type.
type field struct {
	*schema.Field
	row     *storage.Row
	members []lua.LValue // of an enum
}

func newField(definition *schema.Field, row *storage.Row) *field {
	f := &field{Field: definition, row: row}
	for _, name := range definition.Values {
		f.members = append(f.members, lua.LString(name))
	}
	return f
}

func (*component) Type() lua.LValueType { return lua.LTUserData }
func (c *component) String() string     { return c.layout.Name + " of " + c.entity.String() }

func (c *component) field(ls *lua.LState, key *lua51.Key) *field {
	c.entity.requireExists(ls)
	f := c.layout.fields.get(key)
	if f == nil {
		_, err := c.layout.Field(key.Name)
		c.entity.rt.check(ls, err)
	}
	return f
}

// GetNumber implements lua51.Numeric.
func (c *component) GetNumber(key *lua51.Key) (float64, bool) {
	if f := c.layout.fields.get(key); f != nil && f.Kind < storage.KindBool && c.entity.exists() {
		return c.entity.stored.Get(f.row), true
	}
	return 0, false
}

// SetNumber implements lua51.Numeric. It leaves whatever might be an error to Set.
func (c *component) SetNumber(key *lua51.Key, v float64) bool {
	e, f := c.entity, c.layout.fields.get(key)
	return f != nil && f.Kind < storage.KindBool && e.exists() && !e.rt.running.cosmetic && e.stored.Set(f.row, v) == nil
}

// Get implements lua51.Object.
func (c *component) Get(ls *lua.LState, key *lua51.Key) lua.LValue {
	f, rt := c.field(ls, key), c.entity.rt
	switch v := c.entity.stored.Get(f.row); f.Kind {
	case storage.KindBool:
		return lua.LBool(v != 0)
	case storage.KindEnum:
		return f.members[int(v)]
	case storage.KindName:
		return lua.LString(rt.store.Text(storage.Name(v)))
	case storage.KindEntity:
		return rt.resolve(storage.Handle(v))
	default:
		return rt.vm.Number(v)
	}
}

// Set implements lua51.Object.
func (c *component) Set(ls *lua.LState, key *lua51.Key, v lua.LValue) {
	e, f := c.entity, c.field(ls, key)
	if e.rt.running.readOnly || e.rt.running.cosmetic && f.Component.Tier == storage.Temporal {
		e.rt.requireSimulation(ls, "write "+f.String()+" of "+e.String())
	}
	value := e.rt.fieldValue(ls, e.class, f.Field, v)
	if f.Kind == storage.KindName {
		value.Number = float64(e.rt.store.Intern(value.Text))
	}
	write := storage.Entity.Set
	if e.spawning {
		write = storage.Entity.Init
	}
	if err := write(e.stored, f.row, value.Number); err != nil {
		raiseStore(ls, f.Field, value.Number, err)
	}
}

// fieldValue converts a Lua value for a field of a class, or raises the reason that it cannot.
func (rt *runtime) fieldValue(ls *lua.LState, holder *class, f *schema.Field, v lua.LValue) schema.Value {
	switch v := v.(type) {
	case lua.LNumber:
		if f.Kind < storage.KindBool {
			return schema.Value{Number: float64(v)}
		}
	case lua.LBool:
		if f.Kind == storage.KindBool {
			if v {
				return schema.Value{Number: 1}
			}
			return schema.Value{}
		}
	case lua.LString:
		if f.Kind == storage.KindEnum {
			i, err := f.Member(string(v))
			rt.check(ls, err)
			return schema.Value{Number: float64(i)}
		}
		if f.Kind == storage.KindName {
			rt.vm.Charge(ls, len(v))
			return schema.Value{Text: string(v)}
		}
	case *entity:
		if f.Kind == storage.KindEntity {
			if !holder.stored.Cosmetic() {
				v.requireStorable(ls, f.String())
			}
			return schema.Value{Number: float64(v.handle)}
		}
	case *lua.LNilType:
		if f.Kind == storage.KindEntity {
			return schema.Value{}
		}
	}
	wanted := map[storage.Kind]string{
		storage.KindBool: "true or false", storage.KindEnum: "one of its values as a string",
		storage.KindName: "a string", storage.KindEntity: "an entity or nil",
	}[f.Kind]
	if wanted == "" {
		wanted = "a number"
	}
	lua51.Raise(ls, fmt.Sprintf("cannot store %s in %s, which holds %s", typeName(v), f, wanted), "")
	return schema.Value{}
}

// requireStorable keeps the handles of cosmetic entities out of the simulation.
func (e *entity) requireStorable(ls *lua.LState, place string) {
	if e.handle.Cosmetic() {
		e.requireExists(ls)
		lua51.Raise(ls, fmt.Sprintf("cannot store %s in %s: it is cosmetic, and that is simulation state", e, place), promote(e.class.Name))
	}
}

func raiseStore(ls *lua.LState, f *schema.Field, v float64, err error) {
	switch {
	case errors.Is(err, storage.ErrNaN):
		lua51.Raise(ls, fmt.Sprintf("cannot store NaN in %s", f), "NaN comes from 0/0, the square root of a negative number, or infinity less infinity")
	case errors.Is(err, storage.ErrFraction):
		lua51.Raise(ls, fmt.Sprintf("cannot store the fraction %v in %s, an integer field (%s)", v, f, f.Kind),
			"round it with math.floor, or declare the field as simfloat")
	case errors.Is(err, storage.ErrStatic):
		lua51.Raise(ls, fmt.Sprintf("cannot write %s: it is Static, and read-only once the entity has spawned", f),
			"set it in tnx.spawn or on_spawn, or give "+f.Component.Name+" another tier than static")
	}
	lua51.Raise(ls, fmt.Sprintf("cannot write %s: %v", f, err), "")
}
