package compile

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/schema"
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
	closure   // a function made while the hook runs
	stateTable
	stateString
	stateEntity
)

// A variant is one type of value. Two that are equal differ only in their number.
type variant struct {
	kind      kind
	constant  lua.LValue
	component *schema.Component
	closure   *function
	probe     *probe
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

func (c *compiler) constant(v lua.LValue) value {
	if n, ok := v.(lua.LNumber); ok {
		return c.number(c.Const(float64(n)))
	}
	if table := c.State(v); table != nil {
		return c.just(variant{kind: stateTable, probe: rootProbe(table)})
	}
	return c.just(variant{constant: v})
}

func (c *compiler) boolean(m wide.Mask) value {
	return c.merge(m, c.constant(lua.LTrue), c.constant(lua.LFalse))
}

// merge returns yes for the entities in a mask, and no for the rest.
func (c *compiler) merge(m wide.Mask, yes, no value) value {
	switch {
	case m.Always() || len(no) == 0 || slices.Equal(yes, no):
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
		i := slices.IndexFunc(merged, func(other option) bool { return other.variant == o.variant })
		if i < 0 {
			merged = append(merged, o)
			continue
		}
		if merged[i].when = c.Or(merged[i].when, o.when); o.num != (wide.Num{}) {
			merged[i].num = c.Select(m, merged[i].num, o.num)
		}
	}
	c.steps += len(merged)
	c.checkSize()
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

// only narrows a value to the options that an operation accepts, and leaves the
// entities with any other to the interpreter. doing has a verb for the value's
// description, in case it accepts none.
func (c *compiler) only(v value, accepts func(option) bool, doing string) value {
	if len(v) > 0 && !slices.ContainsFunc(v, accepts) {
		c.refuse(doing, v.describe())
	}
	c.exclude(v, func(o option) bool { return !accepts(o) && (o.kind == entity || c.metatable(o.constant) != nil) }, doing)
	c.Exit(c.And(c.path, c.Not(c.where(v, accepts))))
	return c.keep(v, accepts)
}

// exclude refuses a value with options on which the interpreter might succeed where
// the program cannot.
func (c *compiler) exclude(v value, test func(option) bool, doing string) {
	if i := slices.IndexFunc(v, test); i >= 0 {
		c.refuse(doing, v[i].describe())
	}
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
	c.exclude(v, option.isText, doing) // Lua converts "1" to 1.
	return c.pack(c.only(v, option.isNumber, doing), func(o option) wide.Num { return o.num })
}

func (o option) isNumber() bool { return o.kind == number }
func (o option) isTruthy() bool { return o.kind != known || lua.LVAsBool(o.constant) }
func (o option) isFalsy() bool  { return !o.isTruthy() }
func (o option) isNil() bool    { return o.constant == lua.LNil }

func (o option) isString() bool {
	_, ok := o.constant.(lua.LString)
	return ok
}

// settled returns the Lua value of an option, if it is the same for every entity and tick.
func (o option) settled() (lua.LValue, bool) {
	if o.kind == number {
		n, ok := o.num.Const()
		return lua.LNumber(n), ok
	}
	return o.constant, o.kind == known
}

func (o option) isEntity() bool { return o.kind == entity || o.kind == self || o.kind == stateEntity }
func (o option) isText() bool   { return o.kind == name || o.isString() }

// isVaryingText holds for a string that is not one of a few known at load.
func (o option) isVaryingText() bool { return o.kind == name || o.kind == stateString }
func (o option) inState() bool       { return o.probe != nil }

// handle returns the handle of an option that is an entity.
func (c *compiler) handle(o option) wide.Num {
	if o.kind == self {
		return c.ID()
	}
	return o.num
}

// describe names the option that a script's author is likeliest to have had in mind.
func (v value) describe() string {
	if i := slices.IndexFunc(v, option.inState); i >= 0 {
		return v[i].describe()
	}
	return v[max(slices.IndexFunc(v, option.isTruthy), 0)].describe()
}

func (o option) describe() string {
	switch {
	case o.isNil():
		return "nil"
	case o.inState():
		return "a value in tnx.state"
	case o.isString():
		return fmt.Sprintf("the string %.40q", o.constant.String())
	case o.kind == known:
		return "a " + o.constant.Type().String()
	}
	return [...]string{
		number: "a number", name: "a name field's text", entity: "another entity", self: "the entity", component: "a component",
		closure: "a function",
	}[o.kind]
}
