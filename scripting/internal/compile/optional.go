package compile

import (
	"slices"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide"
)

// present returns the entities that now have an optional component. The sweep's filter settles that at the start.
func (c *compiler) present(presence *storage.Row) wide.Mask {
	m, known := c.presence[presence]
	if known {
		return m
	}
	if i := slices.IndexFunc(c.Filter, func(f storage.Condition) bool { return f.Presence == presence }); i >= 0 {
		m = c.Truth(c.Filter[i].Present)
	} else {
		m = c.Equal(c.Load(presence), c.Const(1))
	}
	c.presence[presence] = m
	return m
}

// requirePresent makes the entities that lack a row's component exit, to get their error.
func (c *compiler) requirePresent(row *storage.Row) {
	if presence := row.Presence(); presence != nil {
		c.exitIf(c.Not(c.present(presence)))
	}
}

// eachComponent is eachString for the name of a component, which it gives with its presence row, if any.
func (c *compiler) eachComponent(call invocation, run func(*schema.Component, *storage.Row) []value) []value {
	return c.eachString(call, func(name string) []value {
		found, err := c.mod().ScriptComponent(name)
		if err != nil {
			c.refuse("names an unknown component, %s", name)
		}
		return run(found, c.Subject.Class.Type.Presence(storage.ComponentID(found.Index)))
	})
}

func (c *compiler) has(call invocation) []value {
	return c.eachComponent(call, func(component *schema.Component, presence *storage.Row) []value {
		if presence == nil {
			return []value{c.boolean(c.Truth(c.Entity.Has(component)))}
		}
		return []value{c.boolean(c.present(presence))}
	})
}

func (c *compiler) add(call invocation) []value {
	return c.eachComponent(call, func(component *schema.Component, presence *storage.Row) []value {
		switch {
		case presence == nil:
			c.refuse("adds %s, which is not optional for %s", component.Name, c.Entity.Name)
		case !c.App.AddsPlainly(c.Entity, component):
			c.refuse("adds %s, whose defaults are not constants", component.Name)
		}
		part := option{variant: variant{class: c.Parts[slices.Index(c.Entity.Components, component)]}}
		values := map[*storage.Row]wide.Num{}
		for key, v := range c.fieldsOf(call) {
			f := c.field(part, c.constant(key)[0], "a key in its table for add")
			if f.Row.Tier() == storage.Static {
				c.refuse("writes %s, which is static", f.Row)
			}
			c.require(v)
			if given := c.keep(v, func(o option) bool { return !o.isNil() }); len(given) > 0 {
				values[f.Row] = c.Select(c.where(v, option.isNil), c.defaultOf(f.Row), c.encode(f, given))
			}
		}
		had := c.present(presence)
		c.reset(presence.Resets(true), values, c.here())
		c.Store(presence, c.Const(1), c.And(c.here(), c.Not(had)))
		c.presence[presence] = c.Or(had, c.here())
		return nil
	})
}

func (c *compiler) remove(call invocation) []value {
	return c.eachComponent(call, func(component *schema.Component, presence *storage.Row) []value {
		switch {
		case presence != nil:
			had := c.present(presence)
			c.reset(presence.Resets(false), nil, c.And(c.here(), had))
			c.Store(presence, c.Const(0), c.And(c.here(), had))
			c.presence[presence] = c.And(had, c.Not(c.here()))
		case c.Entity.Has(component):
			c.refuse("removes %s, which is not optional for %s", component.Name, c.Entity.Name)
		}
		return nil
	})
}

// fieldsOf yields the entries of the table that add is given.
func (c *compiler) fieldsOf(call invocation) func(yield func(lua51.Value, value) bool) {
	argument := c.nth(call.args, 1)
	c.require(argument)
	table, constant := argument.asConstant()
	return func(yield func(lua51.Value, value) bool) {
		switch {
		case constant && table.IsNil():
		case table.Identical(ir.Fields):
			for i := 2; i < len(call.args) && yield(soleConstant(call.args[i]), call.args[i+1]); {
				i += 2
			}
		case table.Table() != nil && c.unchanged(table, heap.Whole):
			for key, v := range table.Table().All() {
				if !yield(key, c.constant(v)) {
					return
				}
			}
		default:
			c.refuse("passes %s to %s, and not a table that is written out or is a constant", argument.describe(), call.text)
		}
	}
}

func (c *compiler) defaultOf(row *storage.Row) wide.Num {
	return c.Const(row.Kind().Decode(row.Default()))
}

// reset stores in each of some rows its value, or else its default.
func (c *compiler) reset(rows []*storage.Row, values map[*storage.Row]wide.Num, when wide.Mask) {
	for i, row := range rows {
		v, given := values[row]
		if !given {
			v = c.defaultOf(row)
		}
		if i == 0 || rows[i-1].Kind() != storage.KindEntity { // The store before has done an entity's second row.
			c.Store(row, v, when)
		}
	}
}
