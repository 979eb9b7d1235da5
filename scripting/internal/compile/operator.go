package compile

import (
	"fmt"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/systems/wide"
)

var operators = map[byte]wide.Op{'+': wide.Add, '-': wide.Sub, '*': wide.Mul, '/': wide.Div, '^': wide.Pow}

func (c *compiler) arithmetic(operator byte, left, right value) value {
	c.require(left, right)
	x, y := c.toNumber(left, "does arithmetic on %s"), c.toNumber(right, "does arithmetic on %s")
	if operator == '%' {
		quotient := c.Unary(wide.Floor, c.Binary(wide.Div, x, y))
		return c.number(c.Binary(wide.Sub, x, c.Binary(wide.Mul, quotient, y)))
	}
	return c.number(c.Binary(operators[operator], x, y))
}

func (c *compiler) truth(v value) wide.Mask {
	c.require(v)
	return c.where(v, option.isTruthy)
}

func (c *compiler) equal(left, right value) wide.Mask {
	c.require(left, right)
	same := c.Truth(false)
	for _, a := range left {
		for _, b := range right {
			if m := c.equalOptions(a, b); !m.Never() {
				same = c.Or(same, c.And(c.And(a.when, b.when), m))
			}
		}
		c.step(len(right) / 16)
	}
	return same
}

func (c *compiler) equalOptions(a, b option) wide.Mask {
	if a.kind > b.kind {
		a, b = b, a
	}
	switch {
	case b.kind == probedString && a.isString():
		return c.holds(b.probe, fmt.Sprintf("==%q", a.constant.Text()), a.constant.Equal)
	case a.kind == probedString && b.kind == probedString && a.probe.uniform() && b.probe.uniform():
		return c.holds(a.probe, "=="+b.probe.id, func(v heap.Value) bool { return v.Equal(b.probe.read()) })
	case a.isEntity() && b.isEntity() && (a.kind != self || b.kind != self):
		return c.Equal(c.handle(a), c.handle(b))
	case b.kind == probedString && a.kind == name, b.probe != nil && a.kind == b.kind,
		b.kind >= probedTable && a.constant.Kind() > heap.KindEntity, a.kind == probedTable && b.kind == probedOther,
		c.mayInherit(a.constant.Table()) && c.mayInherit(b.constant.Table()) && !a.constant.Equal(b.constant):
		// Neither has a number to compare.
		c.exitIf(c.And(a.when, b.when))
		return c.Truth(false)
	case a.kind == b.kind && a.num != (wide.Num{}):
		return c.Equal(a.num, b.num)
	case b.kind == name && a.isString():
		return c.Equal(b.num, c.intern(a))
	}
	return c.Truth(a.same(b.variant))
}

// either returns a mask that cannot be folded, so that a survey sees both arms of a branch on it.
func (c *compiler) either() wide.Mask {
	return c.Equal(c.input(fmt.Sprint("unknown ", len(c.inputs)), func() float64 { return 0 }), c.Const(1))
}

func (c *compiler) intern(o option) wide.Num {
	return c.Const(float64(c.App.Store().Intern(o.constant.Text())))
}

func (c *compiler) length(v value) value {
	measurable := func(o option) bool { return o.constant.Table() != nil || o.isString() || o.kind == probedTable }
	return c.number(c.pack(c.only(v, measurable, "takes the length of %s"), func(o option) wide.Num {
		if t := o.constant.Table(); t != nil && (!c.unchanged(o.constant, heap.Items) || !t.Solid() && !c.seesRawTable(t)) {
			o.kind, o.probe = probedTable, rootProbe(t)
		}
		switch {
		case o.kind == probedTable:
			n := c.measure(o.probe, " length", denseLength)
			c.exitIf(c.And(o.when, c.Less(n, c.Const(0))))
			return n
		case o.isString():
			return c.Const(float64(len(o.constant.Text())))
		}
		return c.Const(float64(o.constant.Table().Len()))
	}))
}

// denseLength is -1 for a list with holes, whose length a worker may not look for.
func denseLength(v heap.Value) float64 {
	if t := v.Table(); t != nil && t.Solid() {
		return float64(t.Len())
	}
	return -1
}
