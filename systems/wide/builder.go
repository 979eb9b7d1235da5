package wide

import (
	"math"

	"github.com/tnxrun/tnx/storage"
)

// MaxSize is the largest Builder.Size that Finish accepts. It keeps register
// numbers within an instruction's fields.
const MaxSize = 24000

// A Num is a float64 for each entity.
type Num struct{ n *node }

// Const returns the number's value, if it is known already.
func (x Num) Const() (float64, bool) { return x.n.constant() }

// A Builder collects a program for one entity type.
type Builder struct {
	typ     *storage.Type
	nodes   []*node
	shared  map[shape]*node
	fields  []*field
	effects []effect
	lookups []lookup
	// exitAll is the exits that take every entity or none, which need no instruction.
	exitAll Mask
}

// NewBuilder returns an empty program.
func NewBuilder(t *storage.Type) *Builder {
	b := &Builder{typ: t, shared: map[shape]*node{}}
	b.exitAll = b.Truth(false)
	return b
}

// Size returns the number of values and effects so far.
func (b *Builder) Size() int { return len(b.nodes) + len(b.effects) }

// Const returns a constant.
func (b *Builder) Const(v float64) Num {
	return Num{b.intern(shape{op: opConst, bits: math.Float64bits(v + 0)}, true)}
}

// Input returns element i of the inputs that Caller.Inputs returns.
func (b *Builder) Input(i int) Num { return Num{b.intern(shape{op: opInput, bits: uint64(i)}, true)} }

// ID returns each entity's handle.
func (b *Builder) ID() Num {
	return Num{b.intern(shape{op: opID, args: [3]*node{b.Const(0).n}}, false)}
}

// Unary applies an operation that takes one number.
func (b *Builder) Unary(op Op, x Num) Num {
	if op == Neg && x.n.op == Neg {
		return Num{x.n.args[0]}
	}
	return Num{b.apply(op, x.n, nil, nil)}
}

// Binary applies an operation that takes two numbers. It rewrites only where the
// result keeps every bit, for every input, apart from the sign of zero.
func (b *Builder) Binary(op Op, x, y Num) Num {
	if (op == Add || op == Mul) && x.n.uniform && !y.n.uniform {
		x, y = y, x
	}
	k, known := y.Const()
	switch {
	case !known:
		if op == Sub && y.n.op == Mul && y.n.args[1].op == opConst {
			return b.Binary(Add, x, b.Binary(Mul, Num{y.n.args[0]}, b.Unary(Neg, Num{y.n.args[1]})))
		}
	case k == 0 && (op == Add || op == Sub), k == 1 && (op == Mul || op == Pow):
		return x
	case op == Sub:
		return b.Binary(Add, x, b.Const(-k))
	case op == Mul && x.n.op == Neg:
		return b.Binary(Mul, Num{x.n.args[0]}, b.Const(-k))
	case op == Div && powerOfTwo(k):
		return b.Binary(Mul, x, b.Const(1/k))
	case op == Pow && k == 2:
		return b.Binary(Mul, x, x)
	case op == Pow && k == 0.5:
		infinite := b.Equal(x, b.Const(math.Inf(-1)))
		return b.Select(infinite, b.Const(math.Inf(1)), b.Unary(Sqrt, x))
	}
	return Num{b.apply(op, x.n, y.n, nil)}
}

// Select returns yes in the lanes of a mask and no in the rest.
func (b *Builder) Select(m Mask, yes, no Num) Num {
	switch {
	case m.Always() || yes == no:
		return yes
	case m.Never():
		return no
	case m.n.op == opAndNot && m.n.args[0].op == opTruth:
		return b.Select(Mask{m.n.args[1]}, no, yes)
	}
	return Num{b.apply(opSelect, m.n, yes.n, no.n)}
}

// powerOfTwo reports whether k is ±2^n, with both k and 1/k normal in float32.
func powerOfTwo(k float64) bool {
	fraction, exponent := math.Frexp(math.Abs(k))
	return fraction == 0.5 && exponent > -100 && exponent < 100
}

func (b *Builder) apply(op Op, x, y, z *node) *node {
	s := shape{op: op, args: [3]*node{x, y, z}}
	var values [3]float64
	uniform, known := true, true
	for i, arg := range s.args {
		if arg != nil {
			v, ok := arg.constant()
			values[i], uniform, known = v, uniform && arg.uniform, known && ok
		}
	}
	if !known {
		return b.intern(s, uniform)
	}
	result := evaluate(op, values[0], values[1], values[2])
	if op.isMask() {
		return b.Truth(result != 0).n
	}
	return b.Const(result).n
}

func (b *Builder) intern(s shape, uniform bool) *node {
	n := b.shared[s]
	if n == nil {
		n = &node{shape: s, id: len(b.nodes), uniform: uniform}
		if outer := n.enclosing(); outer != nil {
			n.depth = outer.depth + 1
		}
		b.shared[s], b.nodes = n, append(b.nodes, n)
	}
	return n
}
