package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/systems/wide"
)

// A variable is a local, and through outer the scope that it is declared in.
type variable struct {
	name  string
	outer *variable
	owner *frame
	// initial is its value when declared, which stands in for it in any snapshot
	// taken before it was first assigned.
	value, initial value
	listed         bool
}

func (c *compiler) declare(name string, v value) {
	c.frame.scope = &variable{name: name, outer: c.frame.scope, owner: c.frame, value: v, initial: v}
}

func (c *compiler) local(name string) *variable {
	v := c.frame.scope
	for v != nil && v.name != name {
		v = v.outer
	}
	return v
}

func (c *compiler) set(v *variable, to value) {
	if !v.listed {
		v.listed, c.assigned = true, append(c.assigned, v)
	}
	v.value = to
}

// A strand is where some of the entities have got to: their variables, and the
// results of what they have just evaluated.
type strand struct {
	path      wide.Mask
	variables []value // parallel to compiler.assigned
	results   []value
}

func (c *compiler) capture(results []value) strand {
	s := strand{path: c.path, results: results}
	for _, v := range c.assigned {
		s.variables = append(s.variables, v.value)
	}
	c.steps += len(c.assigned) / 16
	return s
}

func (c *compiler) variableIn(s strand, i int) value {
	if i < len(s.variables) {
		return s.variables[i]
	}
	return c.assigned[i].initial
}

func (c *compiler) resume(s strand) []value {
	c.path = s.path
	for i, v := range c.assigned {
		v.value = c.variableIn(s, i)
	}
	return s.results
}

// join reunites two strands. first tells the entities of a from those of b.
func (c *compiler) join(first wide.Mask, a, b strand) strand {
	switch {
	case a.path.Never():
		return b
	case b.path.Never():
		return a
	}
	joined := strand{path: c.Or(a.path, b.path)}
	for i := range c.assigned {
		joined.variables = append(joined.variables, c.merge(first, c.variableIn(a, i), c.variableIn(b, i)))
	}
	for i := range max(len(a.results), len(b.results)) {
		joined.results = append(joined.results, c.merge(first, c.nth(a.results, i), c.nth(b.results, i)))
	}
	return joined
}

// nth returns an element of a list of values, which is nil past its end.
func (c *compiler) nth(values []value, i int) value {
	if i < len(values) {
		return values[i]
	}
	return c.constant(lua.LNil)
}

// branch runs yes for the entities in a mask and no for the rest. An arm that no
// entity can take is not looked at.
func (c *compiler) branch(m wide.Mask, yes, no func() []value) []value {
	before, losses := c.capture(nil), c.frame.departures
	arm := func(m wide.Mask, run func() []value) strand {
		c.resume(before)
		if c.path = c.And(before.path, m); c.path.Never() {
			return strand{path: c.path}
		}
		return c.capture(run())
	}
	joined := c.join(m, arm(m, yes), arm(c.Not(m), no))
	if c.frame.departures == losses {
		joined.path = before.path
	}
	return c.resume(joined)
}

// each branches on the options of a value.
func (c *compiler) each(v value, run func(option) []value) []value {
	switch len(v) {
	case 0:
		return nil
	case 1:
		return run(v[0])
	}
	return c.branch(v[0].when, func() []value { return run(v[0]) }, func() []value { return c.each(v[1:], run) })
}

// depart sends the entities on the path to the end of a loop or a function.
func (c *compiler) depart(exits *[]strand, results []value) {
	*exits = append(*exits, c.capture(results))
	c.path = c.Truth(false)
	c.frame.departures++
}

// arrive joins the entities that left early to those that reached the end.
func (c *compiler) arrive(exits []strand) []value {
	joined := c.capture(nil)
	for _, s := range slices.Backward(exits) {
		joined = c.join(s.path, s, joined)
	}
	return c.resume(joined)
}
