package wide

import (
	"math"

	"github.com/tnxrun/tnx/systems/portable"
)

// An Op is an operation on numbers.
type Op uint8

// The operations. Min and Max keep their first argument when either is NaN, and
// no operation can tell negative zero from zero.
const (
	Add Op = iota
	Sub
	Mul
	Div
	Min
	Max
	Neg
	Abs
	Sqrt
	Floor
	Ceil

	Sin
	Cos
	Exp
	Atan2
	Pow
	Fmod
	Tan
	Asin
	Acos
	Atan
	Sinh
	Cosh
	Tanh
	Log
	Log10
	opID      // the entity's handle
	opRandom  // its draw with the given number
	opResolve // a handle, or 0 if it is stale
	opLookup  // a host function. A Call names lookup i as opLookup + i.

	opLess
	opLessEq
	opEqual
	opAnd
	opAndNot
	opOr
	opTruth // a constant mask

	opSelect
	opConst
	opInput
	opLoad
)

func (op Op) isCall() bool { return op >= Sin && op <= opLookup }
func (op Op) isMask() bool { return op >= opLess && op <= opTruth }

var calls = [...]struct {
	name  string
	unary func(float64) float64
}{
	Sin: {"sin", portable.Sin}, Cos: {"cos", portable.Cos}, Exp: {"exp", portable.Exp},
	Atan2: {name: "atan2"}, Pow: {name: "pow"}, Fmod: {name: "fmod"},
	Tan: {"tan", portable.Tan}, Asin: {"asin", portable.Asin}, Acos: {"acos", portable.Acos},
	Atan: {"atan", portable.Atan}, Sinh: {"sinh", portable.Sinh}, Cosh: {"cosh", portable.Cosh},
	Tanh: {"tanh", portable.Tanh}, Log: {"log", portable.Log}, Log10: {"log10", portable.Log10},
	opID: {name: "id"}, opRandom: {name: "random"}, opResolve: {name: "resolve"},
}

// A shape is what a value computes. Equal shapes share one node.
type shape struct {
	op   Op
	args [3]*node
	// bits is a constant's bits, the index of an input or a lookup, or how many
	// stores to the field precede a load.
	bits  uint64
	field *field
}

type node struct {
	shape
	id int // above those of its arguments
	// depth is the number of masks that enclose a mask.
	depth int
	// uniform values are the same for every entity of a sweep.
	uniform bool
}

func (n *node) constant() (float64, bool) {
	return math.Float64frombits(n.bits), n.op == opConst || n.op == opTruth
}

// enclosing returns a mask that a mask is known to lie within, or nil for all lanes.
func (n *node) enclosing() *node {
	if (n.op == opAnd || n.op == opAndNot) && n.args[0].op != opTruth {
		return n.args[0]
	}
	return nil
}

func (n *node) within(outer *node) bool {
	return n.common(outer) == outer
}

// common returns the innermost mask that two masks both lie within, or nil for all lanes.
func (n *node) common(other *node) *node {
	for n != other {
		if n == nil || other == nil {
			return nil
		}
		if n.depth < other.depth {
			n, other = other, n
		}
		n = n.enclosing()
	}
	return n
}

// Apply returns what the operation gives for one entity. One that takes a single
// number ignores b.
func (op Op) Apply(a, b float64) float64 { return evaluate(op, a, b, 0) }

// evaluate applies an operation to one lane, with masks as 0 and 1.
func evaluate(op Op, a, b, c float64) float64 {
	switch op {
	case Add:
		return a + b
	case Sub:
		return a - b
	case Mul:
		return float64(a * b) // The conversion keeps a caller's addition from fusing with it.
	case Div:
		return a / (b + 0)
	case Min:
		return choose(b < a, b, a)
	case Max:
		return choose(b > a, b, a)
	case Neg:
		return -a
	case Abs:
		return math.Abs(a)
	case Sqrt:
		return math.Sqrt(a)
	case Floor:
		return math.Floor(a)
	case Ceil:
		return math.Ceil(a)
	case Atan2:
		return portable.Atan2(a+0, b+0)
	case Pow:
		return portable.Pow(a+0, b+0)
	case Fmod:
		return math.Mod(a, b)
	case opLess:
		return choose(a < b, 1, 0)
	case opLessEq:
		return choose(a <= b, 1, 0)
	case opEqual:
		return choose(a == b, 1, 0)
	case opAnd:
		return choose(a != 0, b, 0)
	case opAndNot:
		return choose(b != 0, 0, a)
	case opOr:
		return choose(a != 0, 1, b)
	case opSelect:
		return choose(a != 0, b, c)
	}
	return calls[op].unary(a + 0)
}

func choose(condition bool, yes, no float64) float64 {
	if condition {
		return yes
	}
	return no
}
