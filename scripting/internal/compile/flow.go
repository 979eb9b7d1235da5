package compile

import (
	"slices"

	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/systems/wide"
)

// A path is a set of entities, as regions that do not overlap. Keeping them apart lets
// the two sides of a branch become exactly what they were before it, when they meet again.
type path []*region

// A region is all the entities, or one side of a fork.
type region struct {
	mask wide.Mask
	fork *fork
	// gone is set once its entities have all exited. It no longer matters what is done with them.
	gone bool
}

type fork struct {
	whole     path
	condition wide.Mask
	yes, no   *region
}

func (r *region) sibling() *region {
	if r == r.fork.yes {
		return r.fork.no
	}
	return r.fork.yes
}

func (p path) empty() bool { return len(p) == 0 }

func (c *compiler) everyone() path { return path{{mask: c.Truth(true)}} }

func (c *compiler) maskOf(p path) wide.Mask {
	m := c.Truth(false)
	for _, r := range p {
		m = c.Or(m, r.mask)
	}
	return m
}

// here returns the entities on the current path.
func (c *compiler) here() wide.Mask { return c.maskOf(c.path) }

// split divides the current path by a condition.
func (c *compiler) split(condition wide.Mask) (yes, no path) {
	f, whole := &fork{whole: c.path, condition: condition}, c.here()
	f.yes, f.no = &region{mask: c.And(whole, condition), fork: f}, &region{mask: c.And(whole, c.Not(condition)), fork: f}
	switch {
	case f.yes.mask.Never():
		return nil, c.path
	case f.no.mask.Never():
		return c.path, nil
	}
	return path{f.yes}, path{f.no}
}

// coalesce replaces each region whose sibling is in the path, or has gone, with what they were split from.
func (c *compiler) coalesce(p path) path {
	for i := 0; i < len(p); i++ {
		c.step(len(p) / 16)
		if r := p[i]; r.fork != nil && (r.sibling().gone || slices.Contains(p, r.sibling())) {
			p = slices.DeleteFunc(slices.Clone(p), func(other *region) bool { return other.fork == r.fork })
			p, i = append(p, r.fork.whole...), -1
		}
	}
	return p
}

// leave makes the entities on the path exit.
func (c *compiler) leave() {
	c.Exit(c.here())
	for pending := slices.Clone(c.path); len(pending) > 0; pending = pending[1:] {
		r := pending[0]
		r.gone = true
		if r.fork != nil && r.sibling().gone {
			pending = append(pending, r.fork.whole...)
		}
	}
	c.path = nil
}

// exitIf makes some of the entities on the path exit.
func (c *compiler) exitIf(m wide.Mask) {
	if !m.Never() {
		c.Exit(c.And(c.here(), m))
	}
}

// A slot holds a value, or a merge that is put off, since most registers are dead where paths meet.
type slot struct {
	value   value
	first   wide.Mask
	yes, no *slot
}

func (c *compiler) valueOf(s *slot) value {
	switch {
	case s == nil:
		return c.constant(lua51.Nil)
	case s.value == nil && s.yes != s.no:
		s.value = c.merge(s.first, c.valueOf(s.yes), c.valueOf(s.no))
		s.yes, s.no = nil, nil
	}
	return s.value
}

func slots(values []value) []*slot {
	held := make([]*slot, len(values))
	for i, v := range values {
		held[i] = &slot{value: v}
	}
	return held
}

func (c *compiler) valuesOf(held []*slot) []value {
	values := make([]value, len(held))
	for i, s := range held {
		values[i] = c.valueOf(s)
	}
	return values
}

// A branch is some of the entities, and their registers or their results. One that it lacks is nil.
type branch struct {
	path  path
	slots []*slot
}

func (s branch) at(i int) *slot {
	if i < len(s.slots) {
		return s.slots[i]
	}
	return nil
}

// join reunites branches. It takes the last to have parted first, so that inner branches close before outer ones.
func (c *compiler) join(branches []branch) (joined branch) {
	for _, s := range slices.Backward(branches) {
		s.path = c.coalesce(s.path)
		if joined.path.empty() {
			joined = s
			continue
		}
		yes, no, first := s, joined, c.maskOf(s.path)
		if a, b := s.path[0], joined.path[0]; len(s.path) == 1 && len(joined.path) == 1 && a.fork == b.fork {
			first = a.fork.condition
			if a == a.fork.no {
				yes, no = no, yes
			}
		}
		joined = branch{path: c.coalesce(slices.Concat(s.path, joined.path)), slots: make([]*slot, max(len(yes.slots), len(no.slots)))}
		for i := range joined.slots {
			joined.slots[i] = yes.at(i)
			if yes.at(i) != no.at(i) {
				joined.slots[i] = &slot{first: first, yes: yes.at(i), no: no.at(i)}
			}
		}
		c.step(len(joined.slots) / 16)
	}
	return joined
}

// each runs an operation for each option of a value, on the entities that have it, and merges the results.
func (c *compiler) each(v value, run func(option) []value) []value {
	if len(v) == 1 {
		return run(v[0])
	}
	var branches []branch
	for i, o := range v {
		var rest path
		if i < len(v)-1 {
			c.path, rest = c.split(o.when)
		}
		if !c.path.empty() {
			var results []value
			if instead := c.attempt(func() { results = run(o) }); instead != nil {
				results = []value{instead}
			}
			if !c.path.empty() {
				branches = append(branches, branch{c.path, slots(results)})
			}
		}
		c.path = rest
	}
	joined := c.join(branches)
	c.path = joined.path
	return c.valuesOf(joined.slots)
}

// nth returns an element of a list of values, which is nil past its end.
func (c *compiler) nth(values []value, i int) value {
	if i < len(values) {
		return values[i]
	}
	return c.constant(lua51.Nil)
}
