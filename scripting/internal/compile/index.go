package compile

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// index evaluates object[key], which the script spells as text.
func (c *compiler) index(object, key value, text string) value {
	c.avoidEntities(object, key, text)
	c.exclude(object, option.isText, "reads "+escape(text)+" from %s")
	object = c.only(object, func(o option) bool {
		return o.kind == self || o.kind == component || o.kind == stateTable || o.kind == known && o.constant.Type() == lua.LTTable
	}, "reads "+escape(text)+" from %s")
	return c.nth(c.each(object, func(o option) []value {
		return c.each(key, func(k option) []value { return []value{c.indexOption(o, k, text)} })
	}), 0)
}

func (c *compiler) indexOption(o, k option, text string) value {
	key, settled := k.settled()
	switch {
	case o.kind == known && settled:
		return c.lookUp(o.constant.(*lua.LTable), key, text)
	case o.kind == known:
		return c.choose(o.constant.(*lua.LTable), k, text)
	case !settled:
		c.refuse("reads %s with a key that is not a constant", text)
	case o.kind == stateTable:
		return c.readState(o.probe, key, text)
	case o.kind == component:
		return c.readField(c.field(o, k, text))
	case !k.isString():
		c.refuse("reads %s, which the entity does not have", text)
	}
	return c.member(key.String(), text)
}

func (c *compiler) member(key, text string) value {
	found, err := c.Entity.ComponentFor(c.ModOf(c.frame.file), key)
	v, defined := c.Member(key)
	switch {
	case defined && (err == nil || key == "id" || key == "state"):
		// Which of the two wins depends on whether the script is a [system]'s.
		c.refuse("reads %s, which both the entity and a script define", text)
	case err == nil:
		return c.just(variant{kind: component, component: found})
	case defined:
		return c.constant(v)
	case key == "id":
		return c.number(c.ID())
	case key == "state":
		c.refuse("uses %s, which is not in a component", text)
	}
	c.refuse("reads %s, which %s does not have", text, c.Entity.Name)
	return nil
}

// lookUp reads a frozen table, as the interpreter would.
func (c *compiler) lookUp(table *lua.LTable, key lua.LValue, text string) value {
	for range maxCallDepth {
		v, meta := lua51.RawGet(table, key), c.metatable(table)
		if v != lua.LNil || meta == nil {
			return c.constant(v)
		}
		switch fallback := lua51.RawGet(meta, lua.LString("__index")).(type) {
		case *lua.LNilType:
			return c.constant(lua.LNil)
		case *lua.LTable:
			table = fallback
		default:
			return c.nth(c.call(c.constant(fallback), []value{c.constant(table), c.constant(key)}, text), 0)
		}
	}
	c.refuse("reads %s through too many metatables", text)
	return nil
}

// choose reads a frozen table at a key that varies, by comparing it with each key there is.
func (c *compiler) choose(table *lua.LTable, k option, text string) value {
	if c.metatable(table) != nil {
		c.refuse("reads %s with a key that varies, from a table that has a metatable", text)
	}
	chosen, count := c.constant(lua.LNil), 0
	for key, v := range lua51.Entries(table) {
		if count++; count > maxChoices {
			c.refuse("reads %s with a key that varies, from a table of more than %d entries", text, maxChoices)
		}
		chosen = c.merge(c.equalOptions(k, c.constant(key)[0]), c.constant(v), chosen)
	}
	return chosen
}

func (c *compiler) metatable(v lua.LValue) *lua.LTable {
	if table, ok := v.(*lua.LTable); ok {
		return c.VM.Metatable(table)
	}
	return nil
}
