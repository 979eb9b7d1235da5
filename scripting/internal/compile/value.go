package compile

import (
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/systems/wide"
)

type kind uint8

const (
	// known is a nil, boolean, string, table or function that is fixed at load.
	known kind = iota
	number
	name   // the text of a name field
	entity // an entity from a field, which exists
	self
	component // of self
	function  // one made while the hook runs
	variable  // what a register holds for one that is shared

	// A probe finds one of these, a number, a boolean or nil.
	probedString
	probedEntity
	probedTable
	probedOther // NaN, a function, or a table with a metatable

	// Only a survey has these.
	unknown
	surveyed // the state of a loop that it has been round
)

// A variant is one type of value. Two that are the same differ only in their number.
type variant struct {
	kind     kind
	constant lua51.Value
	class    *lua51.Class
	closure  *closure
	shared   *shared
	probe    *probe
	cause    *Obstacle
}

func (v variant) same(w variant) bool {
	return v.kind == w.kind && v.constant.Equal(w.constant) &&
		v.class == w.class && v.closure == w.closure && v.shared == w.shared && v.probe == w.probe && v.cause == w.cause
}

// An option is one case of a value.
type option struct {
	variant
	when wide.Mask
	// num is a number's value, a name's index or an entity's handle.
	num wide.Num
}

// A value has exactly one of its options for each entity on the path. A value
// with none belongs to a path that no entity follows.
type value []option

func (c *compiler) just(v variant) value { return value{{variant: v, when: c.Truth(true)}} }

func (c *compiler) varying(k kind, n wide.Num) value {
	return value{{variant: variant{kind: k}, when: c.Truth(true), num: n}}
}

func (c *compiler) number(n wide.Num) value { return c.varying(number, n) }

func (c *compiler) constant(v lua51.Value) value {
	if v.IsNumber() {
		return c.number(c.Const(v.Float()))
	}
	if table := v.Object().Table(); v.Is(heap.KindView) || table != nil && table.Journal() != nil && table.Origin() == nil {
		return c.just(variant{kind: probedTable, probe: rootProbe(table)})
	}
	return c.just(variant{constant: v})
}

func (c *compiler) boolean(m wide.Mask) value {
	return c.merge(m, c.constant(heap.Bool(true)), c.constant(heap.Bool(false)))
}

// merge returns yes for the entities in a mask, and no for the rest.
func (c *compiler) merge(m wide.Mask, yes, no value) value {
	switch {
	case m.Always() || len(no) == 0 || slices.EqualFunc(yes, no, option.identical):
		return yes
	case m.Never() || len(yes) == 0:
		return no
	}
	merged := make(value, 0, len(yes)+len(no))
	for _, o := range yes {
		o.when = c.And(m, o.when)
		merged = append(merged, o)
	}
	for _, o := range no {
		o.when = c.And(c.Not(m), o.when)
		i := slices.IndexFunc(merged, func(other option) bool { return other.same(o.variant) })
		if i < 0 {
			merged = append(merged, o)
			continue
		}
		merged[i].when = c.Or(merged[i].when, o.when)
		if o.num != (wide.Num{}) {
			merged[i].num = c.Select(m, merged[i].num, o.num)
		}
	}
	c.step(len(merged))
	return c.keep(merged, func(o option) bool { return !o.when.Never() })
}

// keep returns the options that pass a test, for use where the others cannot occur.
func (c *compiler) keep(v value, test func(option) bool) value {
	v = slices.DeleteFunc(slices.Clone(v), func(o option) bool { return !test(o) })
	if len(v) == 1 {
		v[0].when = c.Truth(true)
	}
	return v
}

// where returns the entities whose option passes a test.
func (c *compiler) where(v value, test func(option) bool) wide.Mask {
	passed := 0
	for _, o := range v {
		if test(o) {
			passed++
		}
	}
	// The options cover every entity, so the shorter side describes both.
	side, m := 2*passed <= len(v), c.Truth(false)
	for _, o := range v {
		if test(o) == side {
			m = c.Or(m, o.when)
		}
	}
	if side {
		return m
	}
	return c.Not(m)
}

// require ends an operation, with nothing more to report, if a survey does not know an operand.
func (c *compiler) require(operands ...value) {
	for _, v := range operands {
		if slices.ContainsFunc(v, func(o option) bool { return o.kind >= unknown }) {
			panic(alreadyReported)
		}
	}
}

// only narrows a value to the options that an operation accepts, and makes the entities
// with any other exit. doing has a verb for the value's description, in case it accepts none.
func (c *compiler) only(v value, accepts func(option) bool, doing string) value {
	c.require(v)
	switch {
	case len(v) == 0 || len(v) == 1 && accepts(v[0]):
		return v
	case !slices.ContainsFunc(v, accepts):
		c.refuse(doing, v.describe())
	}
	c.exitIf(c.Not(c.where(v, accepts)))
	return c.keep(v, accepts)
}

// pack returns one number that stands for a value, given one for each option.
func (c *compiler) pack(v value, code func(option) wide.Num) wide.Num {
	packed := c.Const(0)
	for i, o := range v {
		if i == 0 {
			packed = code(o)
		} else {
			packed = c.Select(o.when, code(o), packed)
		}
	}
	return packed
}

func (c *compiler) toNumber(v value, doing string) wide.Num {
	return c.pack(c.only(v, option.isNumber, doing), func(o option) wide.Num { return o.num })
}

func (o option) identical(p option) bool {
	return o.same(p.variant) && o.when == p.when && o.num == p.num
}

func (o option) isNumber() bool { return o.kind == number }
func (o option) isTruthy() bool { return o.kind != known || o.constant.Truth() }
func (o option) isNil() bool    { return o.kind == known && o.constant.IsNil() }
func (o option) isString() bool { return o.constant.Is(heap.KindString) }
func (o option) isText() bool   { return o.kind == name || o.isString() }
func (o option) isEntity() bool { return o.kind == entity || o.kind == self || o.kind == probedEntity }
func (o option) isProbed() bool { return o.probe != nil }

// mayInherit reports whether a table, which may be nil, has a metatable or may come to have one.
func (c *compiler) mayInherit(t *heap.Table) bool {
	return t != nil && (t.Meta != nil || !c.unchanged(t.Value(), heap.Metatable))
}

// asConstant returns the Lua value of an option, if it is the same for every entity and tick.
func (o option) asConstant() (lua51.Value, bool) {
	if o.kind != number {
		return o.constant, o.kind == known
	}
	if n, ok := o.num.Const(); ok {
		return lua51.Number(n), true
	}
	return lua51.Nil, false
}

func (v value) asConstant() (lua51.Value, bool) {
	if len(v) != 1 {
		return lua51.Nil, false
	}
	return v[0].asConstant()
}

// soleConstant returns what a value always is, or nil.
func soleConstant(v value) lua51.Value {
	constant, _ := v.asConstant()
	return constant
}

// handle returns the handle of an option that is an entity.
func (c *compiler) handle(o option) wide.Num {
	if o.kind == self {
		return c.ID()
	}
	return o.num
}

// describe names the option that a script's author is likeliest to have had in mind.
func (v value) describe() string {
	if i := slices.IndexFunc(v, option.isProbed); i >= 0 {
		return v[i].describe()
	}
	return v[max(slices.IndexFunc(v, option.isTruthy), 0)].describe()
}

func (o option) describe() string {
	switch {
	case o.isNil():
		return "nil"
	case o.isProbed():
		return o.probe.origin
	case o.isString():
		return fmt.Sprintf("the string %.40q", o.constant.Text())
	case o.kind == known:
		return "a " + lua51.TypeName(o.constant)
	}
	return [...]string{
		number: "a number", name: "a name field's text", entity: "another entity", self: "the entity", component: "a component",
		function: "a function",
	}[o.kind]
}
