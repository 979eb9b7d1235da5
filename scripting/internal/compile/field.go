package compile

import (
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide"
)

func (c *compiler) field(o, key option, text string) *lua51.Member {
	if !key.isString() {
		c.refuse("uses %s with a key that is not a constant string", text)
	}
	definition := c.Entity.Components[slices.Index(c.Parts, o.class)]
	if _, err := definition.Field(key.constant.Text()); err != nil {
		mistake := c.obstacle("uses %s, which %s does not have", text, definition.Name)
		mistake.Mistake = err
		panic(mistake)
	}
	return o.class.Member(c.Compiler.VM.Names.Intern(key.constant.Text()))
}

func (c *compiler) readField(f *lua51.Member) value {
	c.requirePresent(f.Row)
	cell := c.Load(f.Row)
	is := func(i int) wide.Mask { return c.Equal(cell, c.Const(float64(i))) }
	switch f.Row.Kind() {
	case storage.KindBool:
		return c.boolean(is(1))
	case storage.KindName:
		return c.varying(name, cell)
	case storage.KindEntity:
		return c.merge(is(0), c.constant(lua51.Nil), c.varying(entity, cell))
	case storage.KindEnum:
		members := make(value, len(f.Enum))
		for i, member := range f.Enum {
			members[i] = option{variant: variant{constant: member}, when: is(i)}
		}
		return members
	}
	return c.number(cell)
}

// store compiles object[key] = v.
func (c *compiler) store(object, key, v value, text string) {
	isComponent := func(o option) bool { return o.kind == component }
	isState := func(o option) bool { return o.isProbed() || o.constant.Table() != nil && !o.constant.Frozen() }
	if slices.ContainsFunc(object, isState) && !slices.ContainsFunc(object, isComponent) {
		c.withdrawIncidental([]value{v})
		c.refuse("writes %s, which all entities share", text)
	}
	if slices.ContainsFunc(object, func(o option) bool { return o.kind == unknown }) {
		c.withdrawIncidental([]value{v})
	}
	object = c.only(object, isComponent, "writes "+escape(text)+", which is a member of %s and not a field of a component")
	c.require(key)
	c.each(object, func(o option) []value {
		return c.each(key, func(k option) []value {
			c.writeField(c.field(o, k, text), v)
			return nil
		})
	})
}

func (c *compiler) writeField(f *lua51.Member, v value) {
	if f.Row.Tier() == storage.Static {
		c.refuse("writes %s, which is static", f.Row)
	}
	c.requirePresent(f.Row)
	c.Store(f.Row, c.encode(f, v), c.here())
}

// encode returns the number that stores a value in a field.
func (c *compiler) encode(f *lua51.Member, v value) wide.Num {
	accepts, code := option.isNumber, func(o option) wide.Num { return o.num }
	switch f.Row.Kind() {
	case storage.KindBool:
		accepts = func(o option) bool { return o.constant.Is(heap.KindBool) }
		code = func(o option) wide.Num { return c.Select(c.Truth(o.isTruthy()), c.Const(1), c.Const(0)) }
	case storage.KindEnum:
		c.step(len(v) * len(f.Enum) / 1024)
		accepts = func(o option) bool { return slices.ContainsFunc(f.Enum, o.constant.Equal) }
		code = func(o option) wide.Num { return c.Const(float64(slices.IndexFunc(f.Enum, o.constant.Equal))) }
	case storage.KindName:
		accepts = option.isText
		code = func(o option) wide.Num {
			if o.kind == name {
				return o.num
			}
			c.step(len(o.constant.Text()) / instructionsPerStep)
			return c.intern(o)
		}
	case storage.KindEntity:
		accepts = func(o option) bool { return o.isEntity() || o.isNil() }
		code = func(o option) wide.Num {
			if o.isEntity() {
				return c.handle(o)
			}
			return c.Const(0)
		}
	}
	return c.pack(c.only(v, accepts, "stores %s in "+escape(f.Row.String())), code)
}
