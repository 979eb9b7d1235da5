package isa

// A Source says where operand A is, and how it is stored.
type Source uint8

// The sources. From Float on, A indexes State.Cells.
const (
	None Source = iota
	Temp
	Scalar
	Float
	Fixed
	Int
	Uint

	sourceSlots = 8
)

func (s Source) String() string {
	return [...]string{"", "temp", "scalar", "float", "fixed", "int", "uint"}[s]
}

// An Op is an operation. Below, acc is the accumulator and a is operand A.
type Op uint8

// The operations.
const (
	// End finishes a group and starts the next that has a live lane.
	End Op = iota
	// Skip jumps over Imm instructions if Mask is empty.
	Skip
	// Call applies the host's function Imm to acc and temp A, in the lanes of Mask.
	Call
	// Exit moves the lanes of Mask from Live to State.Exits. If there are any, the
	// machine stops after this group.
	Exit

	Load  // acc = a
	Spill // temp Dst = acc
	Stash // temp Dst = a

	Add     // acc = acc + a
	Sub     // acc = acc - a
	SubFrom // acc = a - acc
	Mul     // acc = acc * a
	Div     // acc = acc / a, where a zero divisor counts as positive
	DivInto // acc = a / acc, likewise
	Min     // acc = a if a < acc
	Max     // acc = a if a > acc
	Blend   // acc = a in the lanes of Mask ^ Imm

	Neg
	Abs
	Sqrt
	Floor
	Ceil

	// Comparisons of acc with a write mask Dst, and keep acc.

	Less
	LessEq
	Greater
	GreaterEq
	Equal

	// Comparisons of the raw cells A with Imm write mask Dst, and do not use acc.

	CellsBelow
	CellsAbove
	CellsEqual

	And    // mask Dst = mask A & mask B
	AndNot // mask Dst = mask A &^ mask B
	Or     // mask Dst = mask A | mask B
	Spread // mask Dst = Live if scalar A is not zero

	// Stores write cells Dst, whose format is the Source: a result in the live
	// lanes of Mask, and cells Old in the others. They round and saturate as
	// storage.Kind.Encode does, exit the lanes where it fails, and leave acc undefined.

	Store // acc
	// These three are the commonest statements, in one instruction instead of several.
	StoreProduct // a * scalar Imm
	StoreAffine  // (a + scalar B) * scalar Imm
	StoreStep    // cells B + a * scalar Imm

	// The narrow stores compute in the cells' own format, which saves converting.
	// They give exactly what Store gives for the same float64 expression.

	StoreOffset // a + Imm
	// StoreScaledSum stores b + a*k for a power of two k, where b is cells B. Imm is
	// k for Float, and for Fixed a shift s from 1 to MaxShift, with k = 2^-s.
	StoreScaledSum

	opCount
)

// MaxShift keeps a scaled sum of two Fixed32 values exact in float64.
const MaxShift = 20

var (
	noOperand = []Source{None}
	numbers   = []Source{Temp, Scalar, Float, Fixed}
	cells     = []Source{Float, Fixed, Int, Uint}
	reals     = []Source{Float, Fixed}
)

var ops = [opCount]struct {
	name    string
	sources []Source
}{
	End: {"end", noOperand}, Skip: {"skip", noOperand}, Call: {"call", noOperand}, Exit: {"exit", noOperand},
	Load:  {"load", []Source{Temp, Scalar, Float, Fixed, Int, Uint}},
	Spill: {"spill", noOperand}, Stash: {"stash", cells},
	Add: {"add", numbers}, Sub: {"sub", numbers}, SubFrom: {"subfrom", numbers},
	Mul: {"mul", numbers}, Div: {"div", numbers}, DivInto: {"divinto", numbers},
	Min: {"min", numbers}, Max: {"max", numbers}, Blend: {"blend", numbers},
	Neg: {"neg", noOperand}, Abs: {"abs", noOperand}, Sqrt: {"sqrt", noOperand},
	Floor: {"floor", noOperand}, Ceil: {"ceil", noOperand},
	Less: {"less", numbers}, LessEq: {"lesseq", numbers}, Greater: {"greater", numbers},
	GreaterEq: {"greatereq", numbers}, Equal: {"equal", numbers},
	CellsBelow: {"below", []Source{Float, Int}}, CellsAbove: {"above", []Source{Float, Int}},
	CellsEqual: {"same", []Source{Int}},
	And:        {"and", noOperand}, AndNot: {"andnot", noOperand}, Or: {"or", noOperand},
	Spread: {"spread", noOperand},
	Store:  {"store", cells}, StoreProduct: {"product", reals}, StoreAffine: {"affine", reals},
	StoreStep:      {"step", reals},
	StoreOffset:    {"offset", reals},
	StoreScaledSum: {"scaledsum", reals},
}

func (op Op) String() string { return ops[op].name }

// A Kernel is an operation on one kind of source. It indexes the dispatch table.
type Kernel uint16

// On returns the kernel that applies op to a source.
func (op Op) On(s Source) Kernel { return Kernel(op)*sourceSlots + Kernel(s) }

// Op returns the kernel's operation.
func (k Kernel) Op() Op { return Op(k / sourceSlots) }

// Source returns the kernel's kind of source.
func (k Kernel) Source() Source { return Source(k % sourceSlots) }

func (k Kernel) String() string {
	if k.Source() == None {
		return k.Op().String()
	}
	return k.Op().String() + "." + k.Source().String()
}

// Kernels returns every kernel there is.
func Kernels() []Kernel {
	var all []Kernel
	for op, info := range ops {
		for _, s := range info.sources {
			all = append(all, Op(op).On(s))
		}
	}
	return all
}
