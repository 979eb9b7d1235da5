package compile

import (
	"slices"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lower"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// mod returns the one that owns the code being compiled.
func (c *compiler) mod() *schema.Mod { return c.ModOf(c.site.Proto.Chunk.File) }

// index evaluates object[key], which the script spells as text.
func (c *compiler) index(object, key value, text string) value {
	c.require(object, key)
	if slices.ContainsFunc(object, func(o option) bool { return o.kind == probedEntity }) {
		// It could be a table with such a key, but the author has an entity in mind.
		if _, err := c.mod().Component(soleConstant(key).Text()); err == nil {
			c.refuse("reads %s from another entity; a main script can copy the numbers into tnx.state", text)
		}
	}
	object = c.only(object, func(o option) bool {
		return o.kind == self || o.kind == component || o.kind == probedTable || o.constant.Table() != nil
	}, "reads "+escape(text)+" from %s")
	return c.nth(c.each(object, func(o option) []value {
		return c.each(key, func(k option) []value { return []value{c.indexOption(o, k, text)} })
	}), 0)
}

func (c *compiler) indexOption(o, k option, text string) value {
	key, isConstant := k.asConstant()
	switch {
	case o.kind == known && isConstant:
		return c.lookUp(o.constant.Table(), k, key, text)
	case o.kind == known:
		return c.choose(o.constant.Table(), k, text)
	case o.kind == probedTable:
		return c.find(c.child(o.probe, k, text))
	case !isConstant:
		c.refuse("reads %s with a key that is not a constant", text)
	case o.kind == component:
		return c.readField(c.field(o, k, text))
	case !k.isString():
		c.refuse("reads %s, which the entity does not have", text)
	}
	return c.member(key.Text(), text)
}

func (c *compiler) member(key, text string) value {
	switch m := c.Subject.Class.Member(c.Compiler.VM.Names.Intern(key)); {
	case m == nil:
	case m.Kind == lua51.Part:
		return c.just(variant{kind: component, class: m.Part})
	case m.Kind == lua51.ID:
		return c.number(c.ID())
	case m.Kind == lua51.OwnState:
		c.refuse("uses %s, which is not in a component", text)
	}
	if v, ok := c.Subject.Constant(key, c.unchanged); ok {
		return c.constant(v)
	}
	if v, ok := c.Subject.Ordinary(key, c.unchanged); ok && c.site.Proto.Ordinary {
		return c.constant(v)
	}
	if owner := c.Owner(key, c.unchanged); owner != nil {
		found := c.child(rootProbe(owner), c.constant(heap.String(key))[0], text)
		c.exitIf(c.holds(found, " removed", heap.Value.IsNil))
		return c.find(found)
	}
	found, err := c.Entity.ComponentFor(c.mod(), key)
	if err != nil {
		c.refuse("reads %s, which %s does not have", text, c.Entity.Name)
	}
	return c.just(variant{kind: component, class: c.Parts[slices.Index(c.Entity.Components, found)]})
}

// seesRawTable reports whether the file sees a table's own length and order. To api 1, a kept one is state.
func (c *compiler) seesRawTable(t *heap.Table) bool {
	return c.site.Proto.Ordinary || t.Journal() == nil
}

// lookUp reads a table that loading made, as the interpreter would.
func (c *compiler) lookUp(table *heap.Table, k option, key lua51.Value, text string) value {
	for range maxCallDepth {
		if !c.unchanged(table.Value(), heap.Key(key)) {
			return c.find(c.child(rootProbe(table), k, text))
		}
		if v := table.Get(key); !v.IsNil() {
			return c.constant(v)
		}
		fallback, constant := lower.Handler(table.Value(), "__index", c.unchanged)
		if !constant {
			c.refuse("reads %s through a metatable that changes", text)
		}
		switch handler := lua51.FunctionOf(fallback); {
		case fallback.IsNil():
			return c.constant(fallback)
		case handler != nil && c.Compiler.Reading(handler, key.Text()) != nil:
			return c.reading(c.Compiler.Reading(handler, key.Text()))
		case handler != nil && handler.Builtin != nil:
			c.refuse("reads %s", text)
		case handler != nil:
			return c.nth(c.call(c.constant(fallback), []value{c.constant(table.Value()), c.constant(key)}, nil, text), 0)
		case fallback.Table() == nil:
			return c.index(c.constant(fallback), c.constant(key), text)
		}
		table = fallback.Table()
	}
	c.refuse("reads %s through too many metatables", text)
	return nil
}

// choose reads such a table at a key that varies. It compares that with each key of a
// small table, so that what it finds is still a constant.
func (c *compiler) choose(table *heap.Table, k option, text string) value {
	if c.mayInherit(table) {
		c.refuse("reads %s with a key that varies, from a table that has a metatable", text)
	}
	if table.Size() > maxChoices || !c.unchanged(table.Value(), heap.Whole) {
		if k.kind == name && c.unchanged(table.Value(), heap.Whole) {
			table, k.kind = c.byName(table), number
		}
		root := rootProbe(table)
		root.origin = "a value from a table that is large, or that changes"
		return c.find(c.child(root, k, text))
	}
	chosen := c.constant(lua51.Nil)
	for key, v := range table.All() {
		chosen = c.merge(c.equalOptions(k, c.constant(key)[0]), c.constant(v), chosen)
	}
	return chosen
}

// byName returns the values of a constant table's strings, under the numbers that a name field has
// for those. So the table can be gathered from, and a hook stays wide however many rows mods add.
func (c *compiler) byName(table *heap.Table) *heap.Table {
	const keysPerStep = 16
	if c.numbered[table] == nil {
		c.step(table.Size() / keysPerStep)
		numbered := c.Compiler.VM.NewTable()
		for key, v := range table.Entries {
			if key.Is(heap.KindString) {
				numbered.Set(lua51.Number(float64(c.App.Store().Intern(key.Text()))), v)
			}
		}
		c.numbered[table] = numbered
	}
	return c.numbered[table]
}
