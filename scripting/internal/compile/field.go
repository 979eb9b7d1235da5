package compile

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide"
)

func (c *compiler) field(o, key option, text string) *schema.Field {
	if !key.isString() {
		c.refuse("uses %s with a key that is not a constant string", text)
	}
	f, err := o.component.Field(key.constant.String())
	if err != nil {
		c.refuseMistake(err, "uses %s, which %s does not have", text, o.component.Name)
	}
	return f
}

func (c *compiler) row(f *schema.Field) *storage.Row {
	return c.App.Type(c.Entity).Row(framework.FieldID(f))
}

func (c *compiler) readField(f *schema.Field) value {
	cell := c.Load(c.row(f))
	is := func(i int) wide.Mask { return c.Equal(cell, c.Const(float64(i))) }
	switch f.Kind {
	case storage.KindBool:
		return c.boolean(is(1))
	case storage.KindName:
		return c.varying(name, cell)
	case storage.KindEntity:
		return c.merge(is(0), c.constant(lua.LNil), c.varying(entity, cell))
	case storage.KindEnum:
		members := make(value, len(f.Values))
		for i, member := range f.Values {
			members[i] = option{variant: variant{constant: lua.LString(member)}, when: is(i)}
		}
		return members
	}
	return c.number(cell)
}

// store compiles object[key] = v.
func (c *compiler) store(object, key, v value, text string) {
	if slices.ContainsFunc(object, option.inState) {
		c.refuse("writes %s, which all entities share", text)
	}
	object = c.only(object, func(o option) bool { return o.kind == component }, "writes "+escape(text)+", which is a member of %s and not a field of a component")
	c.each(object, func(o option) []value {
		return c.each(key, func(k option) []value {
			f := c.field(o, k, text)
			if f.Component.Tier == storage.Static {
				c.refuse("writes %s, which is static", f)
			}
			c.Store(c.row(f), c.encode(f, v), c.path)
			return nil
		})
	})
}

// encode returns the number that stores a value in a field.
func (c *compiler) encode(f *schema.Field, v value) wide.Num {
	accepts, code := option.isNumber, func(o option) wide.Num { return o.num }
	switch f.Kind {
	case storage.KindBool:
		accepts = func(o option) bool { return o.constant == lua.LTrue || o.constant == lua.LFalse }
		code = func(o option) wide.Num { return c.Select(c.Truth(o.isTruthy()), c.Const(1), c.Const(0)) }
	case storage.KindEnum:
		member := func(o option) (int, error) { return f.Member(o.constant.String()) }
		accepts = func(o option) bool {
			if !o.isString() {
				return false
			}
			_, err := member(o)
			return err == nil
		}
		code = func(o option) wide.Num {
			i, _ := member(o)
			return c.Const(float64(i))
		}
	case storage.KindName:
		accepts = option.isText
		code = func(o option) wide.Num {
			if o.kind == name {
				return o.num
			}
			c.steps += len(o.constant.String()) / instructionsPerStep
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
	if f.Kind == storage.KindEnum || f.Kind == storage.KindName {
		c.exclude(v, func(o option) bool { return o.isVaryingText() && !accepts(o) }, "stores %s in "+f.String())
	}
	return c.pack(c.only(v, accepts, "stores %s in "+f.String()), code)
}

// escape makes text safe to put in a format.
func escape(text string) string { return strings.ReplaceAll(text, "%", "%%") }
