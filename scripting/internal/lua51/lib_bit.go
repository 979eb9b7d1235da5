package lua51

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// widestHex is the most digits that bit.tohex writes, as in LuaJIT.
const widestHex = 254

// A bitOperation is a numeric function of the bit library.
type bitOperation struct {
	apply    func(x, y int32) int32
	operands int
	// variadic is whether it takes one or more arguments, and applies itself to each in turn.
	variadic bool
}

// A shift or a rotation uses only the low five bits of its count.
var bitOperations = map[string]bitOperation{
	"arshift": {operands: 2, apply: func(x, n int32) int32 { return x >> (n & 31) }},
	"band":    {operands: 2, variadic: true, apply: func(x, y int32) int32 { return x & y }},
	"bnot":    {operands: 1, apply: func(x, _ int32) int32 { return ^x }},
	"bor":     {operands: 2, variadic: true, apply: func(x, y int32) int32 { return x | y }},
	"bswap":   {operands: 1, apply: func(x, _ int32) int32 { return int32(bits.ReverseBytes32(uint32(x))) }},
	"bxor":    {operands: 2, variadic: true, apply: func(x, y int32) int32 { return x ^ y }},
	"lshift":  {operands: 2, apply: func(x, n int32) int32 { return x << (n & 31) }},
	"rol":     {operands: 2, apply: func(x, n int32) int32 { return int32(bits.RotateLeft32(uint32(x), int(n&31))) }},
	"ror":     {operands: 2, apply: func(x, n int32) int32 { return int32(bits.RotateLeft32(uint32(x), -int(n&31))) }},
	"rshift":  {operands: 2, apply: func(x, n int32) int32 { return int32(uint32(x) >> (n & 31)) }},
	"tobit":   {operands: 1, apply: func(x, _ int32) int32 { return x }},
}

// NewBitLibrary returns a fresh table with LuaJIT's bit library, whose functions work on
// signed 32-bit integers.
func (vm *VM) NewBitLibrary() *heap.Table {
	functions := map[string]Value{"tohex": NewBuiltin("bit.tohex", bitToHex)}
	for name, op := range bitOperations {
		functions[name] = op.newBuiltin("bit." + name)
	}
	t := vm.NewTable()
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		vm.Define(t, name, functions[name])
	}
	return t
}

func (op bitOperation) newBuiltin(name string) Value {
	v := NewBuiltin(name, op.run)
	b := FunctionOf(v).Builtin
	b.Math = func(x, y float64) float64 { return float64(op.apply(toBit(x), toBit(y))) }
	b.Operands = op.operands
	return v
}

// run charges MathCost, as compiled code does when it calls Math, so that every tier spends the same.
func (op bitOperation) run(a Args) []Value {
	first := a.number(1)
	a.charge(MathCost(first))
	x := toBit(first)
	if !op.variadic {
		return a.giveInteger(int(op.apply(x, toBit(a.number(op.operands)))))
	}
	a.charge(len(a.Values) / limit.BytesPerInstruction)
	for n := 2; n <= len(a.Values); n++ {
		x = op.apply(x, toBit(a.number(n)))
	}
	return a.giveInteger(int(x))
}

// toBit rounds x to the nearest integer, ties to even, and wraps that to 32 bits.
//
// Adding 2^52 + 2^51 leaves the integer in the low bits of the sum's significand. Beyond ±2^51
// those bits are no longer x modulo 2^32, but they are what LuaJIT gives, and the same on every
// CPU. Only a NaN's bits depend on the CPU, so it is 0, as an infinity is.
func toBit(x float64) int32 {
	const bias = 1<<52 + 1<<51
	if math.IsNaN(x) {
		return 0
	}
	// The conversion keeps the sum from fusing with a product in an inlining caller.
	return int32(math.Float64bits(float64(x) + bias))
}

// bitToHex writes as many low digits as its second argument asks for, in upper case if that is negative.
func bitToHex(a Args) []Value {
	x, width, digits := uint32(toBit(a.number(1))), int64(8), "0123456789abcdef"
	if len(a.Values) > 1 { // LuaJIT refuses an explicit nil
		width = int64(toBit(a.number(2)))
	}
	if width < 0 {
		width, digits = -width, "0123456789ABCDEF"
	}
	text := make([]byte, min(width, widestHex))
	a.charge(limit.NumeralCost + len(text)/limit.BytesPerInstruction)
	for i := len(text) - 1; i >= 0; i-- {
		text[i] = digits[x&15]
		x >>= 4
	}
	return a.giveText(string(text))
}
