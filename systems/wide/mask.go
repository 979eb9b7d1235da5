package wide

import "math"

// A Mask is true or false for each entity.
type Mask struct{ n *node }

// Always reports whether the mask is known to be true for every entity.
func (m Mask) Always() bool { return m.n.op == opTruth && m.n.bits != 0 }

// Never reports whether the mask is known to be false for every entity.
func (m Mask) Never() bool { return m.n.op == opTruth && m.n.bits == 0 }

// Truth returns a constant mask.
func (b *Builder) Truth(v bool) Mask {
	return Mask{b.intern(shape{op: opTruth, bits: math.Float64bits(choose(v, 1, 0))}, true)}
}

// Less returns x < y.
func (b *Builder) Less(x, y Num) Mask { return Mask{b.apply(opLess, x.n, y.n, nil)} }

// LessEq returns x <= y.
func (b *Builder) LessEq(x, y Num) Mask { return Mask{b.apply(opLessEq, x.n, y.n, nil)} }

// Equal returns x == y.
func (b *Builder) Equal(x, y Num) Mask { return Mask{b.apply(opEqual, x.n, y.n, nil)} }

// Not returns the opposite mask.
func (b *Builder) Not(m Mask) Mask {
	if inner, ok := m.negated(); ok {
		return inner
	}
	return Mask{b.apply(opAndNot, b.Truth(true).n, m.n, nil)}
}

// And returns the lanes in both masks. Put the enclosing condition first: what
// only the second needs is skipped when the first is empty.
func (b *Builder) And(x, y Mask) Mask {
	switch {
	case x.Never() || y.Always() || x.n.within(y.n):
		return x
	case y.Never() || x.Always() || y.n.within(x.n):
		return y
	case y.n.within(b.Not(x).n):
		return b.Truth(false)
	}
	if inner, ok := y.negated(); ok {
		if x.n.within(inner.n) {
			return b.Truth(false)
		}
		return Mask{b.apply(opAndNot, x.n, inner.n, nil)}
	}
	return Mask{b.apply(opAnd, x.n, y.n, nil)}
}

// Or returns the lanes in either mask.
func (b *Builder) Or(x, y Mask) Mask {
	switch {
	case x.Always() || y.Never() || y.n.within(x.n):
		return x
	case y.Always() || x.Never() || x.n.within(y.n):
		return y
	case b.Not(x) == y:
		return b.Truth(true)
	case areArms(x.n, y.n):
		return Mask{x.n.args[0]}
	case x.n.op == opOr && areArms(x.n.args[1], y.n):
		// The last two arms of an elseif chain, which may in turn complete the one before.
		return b.Or(Mask{x.n.args[0]}, Mask{y.n.args[0]})
	}
	return Mask{b.apply(opOr, x.n, y.n, nil)}
}

// areArms reports whether two masks are the two sides of one branch.
func areArms(x, y *node) bool {
	return x.args == y.args && min(x.op, y.op) == opAnd && max(x.op, y.op) == opAndNot
}

func (m Mask) negated() (Mask, bool) {
	return Mask{m.n.args[1]}, m.n.op == opAndNot && m.n.args[0].op == opTruth
}
