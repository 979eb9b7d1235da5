package ir

// An Op is an operation. Below, A, B and C are registers unless they are said to be counts.
type Op uint8

// The operations.
const (
	Move     Op = iota // A = B
	Constant           // A = K

	// Arithmetic sets A from B and C.
	Add
	Subtract
	Multiply
	Divide
	Modulo
	Power

	// These have the number K in place of C, or on the left if C is 1.
	AddK
	SubtractK
	MultiplyK
	DivideK
	ModuloK
	Square

	Negate // A = -B
	Not    // A = not B
	Length // A = #B
	Concat // A = the N values from B on, joined

	// These are calls of the builtin K, on B, and for Min and Max on C too.
	Sqrt
	Floor
	Ceil
	Abs
	Min
	Max

	Jump // to N

	// The tests jump to N if their outcome is C, with true as 1.
	Test // A
	Less // A < B
	LessEqual
	Equal
	LessK // A < K, which is a number
	LessEqualK
	GreaterK
	GreaterEqualK
	EqualK // K is any constant

	// ForPrepare makes numbers of the counter, limit and step from A on, and jumps to the
	// ForLoop at N. That steps the counter, and unless it is past the limit copies it to
	// A+3 and goes round, to N.
	ForPrepare
	ForLoop
	// Iterate has the iterator, its state and the last key from A on, and C variables after
	// them. It is followed by a Call of the iterator and by a Continue, which goes round to
	// N unless the first variable is nil. Iterate does the work of both for an iterator that
	// it knows, and otherwise sets up the Call.
	Iterate
	Continue
	Charge // N instructions

	Get     // A = B[C]
	GetName // A = B[Name]
	Set     // A[B] = C
	SetName // A[Name] = C

	NewTable // A = a table with room for N items, and Shape's slots filled from B on
	SetList  // A[N], A[N+1]… = the count B of values after A

	Self     // A = the subject
	SelfPart // A = its part of the Class
	SelfID   // A = its id
	GetFloat // A = the subject's Member, which holds float32 and is not optional
	GetField // A = the subject's Member, of any other kind
	SetFloat // the subject's Member = C, for one that GetFloat reads
	SetField // the subject's Member = C, for any other kind
	SetCell  // the cell in the subject's Member = N, which stands for K

	NewShared  // A = a cell that holds B
	GetShared  // A = what the cell B holds
	SetShared  // what the cell A holds = C
	GetUpvalue // A = what the function's cell N holds
	Upvalue    // A = the function's cell N
	GetReading // A = what the cell K holds
	Closure    // A = a closure of Code, with the N captures from B on

	// Call calls A with the count B of values after it, in the Context, and leaves the count C
	// of results from A on.
	Call
	// Replace is a Call that an inlined function made as its tail call.
	Replace
	TailCall
	Return // the count B of values from A on
	Vararg // the count C of the values of "...", from A on

	// Spread is only in a resumed program. It leaves the count B of values from C on as open results, from A on.
	Spread
	// Resume has the frame go on in the program that Program.Resume gives for it.
	Resume
	// Serial sets A to a number that no other Serial gives.
	Serial

	// Escape is only in a speculative program, which cannot go on: A would be a table that
	// it has not made, of the N values from B on.
	Escape
	// Sample lets a profiler look at the stack.
	Sample
)

var names = [...]string{
	Move: "move", Constant: "constant",
	Add: "add", Subtract: "subtract", Multiply: "multiply", Divide: "divide", Modulo: "modulo", Power: "power",
	AddK: "add", SubtractK: "subtract", MultiplyK: "multiply", DivideK: "divide", ModuloK: "modulo", Square: "square",
	Negate: "negate", Not: "not", Length: "length", Concat: "concat",
	Sqrt: "sqrt", Floor: "floor", Ceil: "ceil", Abs: "abs", Min: "min", Max: "max",
	Jump: "jump", Test: "test", Less: "less", LessEqual: "lesseq", Equal: "equal",
	LessK: "less", LessEqualK: "lesseq", GreaterK: "greater", GreaterEqualK: "greatereq", EqualK: "equal",
	ForPrepare: "for", ForLoop: "loop", Iterate: "iterate", Continue: "continue", Charge: "charge",
	Get: "get", GetName: "get", Set: "set", SetName: "set", NewTable: "table", SetList: "list",
	Self: "self", SelfPart: "part", SelfID: "id", GetFloat: "load", GetField: "load", SetFloat: "store", SetField: "store", SetCell: "store",
	NewShared: "share", GetShared: "getshared", SetShared: "setshared", GetUpvalue: "getupvalue", Upvalue: "upvalue",
	GetReading: "reading", Closure: "closure",
	Call: "call", Replace: "replace", TailCall: "tailcall", Return: "return", Vararg: "vararg", Spread: "spread", Resume: "resume",
	Serial: "serial", Escape: "escape", Sample: "sample",
}

func (op Op) String() string { return names[op] }

// Operator returns the symbol of an arithmetic operation.
func (op Op) Operator() byte { return "+-*/%^"[(op-Add)%(AddK-Add)] }
