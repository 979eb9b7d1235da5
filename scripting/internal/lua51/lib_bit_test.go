package lua51_test

import (
	"math"
	"testing"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

func (t tier) sandboxWithBit() sandbox {
	s := t.sandbox()
	s.Define(s.globals, "bit", s.NewBitLibrary().Value())
	return s
}

// Each expected result is what LuaJIT 2.1.1744318430 gives on x86-64.
func TestBitMatchesLuaJIT(t *testing.T) {
	checkRows(t, tier.sandboxWithBit, []row{
		// Rounding and wrapping.
		{`return bit.tobit(0), bit.tobit(-1), bit.tobit(0x7fffffff), bit.tobit(0x80000000), bit.tobit(0xffffffff)`, "0 -1 2147483647 -2147483648 -1"},
		{`return bit.tobit(0.5), bit.tobit(1.5), bit.tobit(2.5), bit.tobit(2.51), bit.tobit(1e-320)`, "0 2 2 3 0"},
		{`return bit.tobit(-0.5), bit.tobit(-1.5), bit.tobit(-2.5), bit.tobit(-2.51), bit.tobit(2147483647.5)`, "0 -2 -2 -3 -2147483648"},
		{`return bit.tobit(2^32), bit.tobit(2^40 + 1234), bit.tobit(-2^40 - 1234), bit.tobit(2^51 - 1), bit.tobit(-2^51)`, "0 1234 -1234 -1 0"},
		{`return bit.tobit(2^51 + 3), bit.tobit(-2^51 - 3), bit.tobit(2^53 + 2), bit.tobit(2^63), bit.tobit(1e300), bit.tobit(-1e300)`, "2 -6 1 0 -2013235812 -2013235812"},
		{`return bit.tobit(0/0), bit.tobit(1/0), bit.tobit(-1/0), bit.bnot(math.sqrt(-1)), bit.bor(math.log(-1), 4), bit.lshift(1, 0/0)`, "0 0 0 -1 4 1"},
		{`return bit.tobit('1.5'), bit.tobit(' 0xffffffff '), bit.band('12', '1e1'), bit.lshift('1', '1.5'), bit.tohex('255', '2')`, "2 -1 8 4 ff"},
		// Operations.
		{`return bit.bnot(0), bit.bnot(-1), bit.bnot(0x12345678), bit.bswap(0x12345678), bit.bswap(0xff)`, "-1 0 -305419897 2018915346 -16777216"},
		{`return bit.band(0x12345678, 0xff), bit.bor(0x80000000, 1), bit.bxor(0xa5a5f0f0, 0xaa55ff00)`, "120 -2147483647 267390960"},
		{`return bit.band(2^32 + 5), bit.bor(1.5), bit.bxor(-7), bit.band(-1, 14, 7), bit.bor(1, 2, 4, 8), bit.bxor(1, 3, 7, 15, 31)`, "5 2 -7 6 15 21"},
		{`return bit.lshift(1, 0), bit.lshift(1, 31), bit.lshift(1, 32), bit.lshift(1, 40), bit.lshift(1, -1), bit.lshift(1, 2.5)`, "1 -2147483648 1 256 -2147483648 4"},
		{`return bit.rshift(-256, 8), bit.rshift(-256, 0), bit.rshift(-256, 32), bit.rshift(-256, -1)`, "16777215 -256 -256 1"},
		{`return bit.arshift(-256, 8), bit.arshift(256, 8), bit.arshift(0x87654321, 44), bit.arshift(-256, -1)`, "-1 1 -493996 -1"},
		{`return bit.rol(0x12345678, 12), bit.rol(0x12345678, -4), bit.rol(0x80000001, 33), bit.rol(5, 32)`, "1164411171 -2128394905 3 5"},
		{`return bit.ror(0x12345678, 12), bit.ror(0x12345678, -4), bit.ror(1, 33), bit.ror(5, -2^31)`, "1736516421 591751041 -2147483648 5"},
		{`return bit.bnot(1, {}), bit.lshift(1, 2, {}), bit.tohex(1, 2, {})`, "-2 4 01"},
		// Widths.
		{`return bit.tohex(1), bit.tohex(-1), bit.tohex(0x87654321, 4), bit.tohex(0xabcdef, -3), bit.tohex(255, 3.5)`, "00000001 ffffffff 4321 DEF 00ff"},
		{`return bit.tohex(-1, 12), bit.tohex(-1, -20), bit.tohex(255, 2^32 + 2)`, "0000ffffffff 000000000000FFFFFFFF ff"},
		{`return #bit.tohex(5, 0), #bit.tohex(5, 0/0), #bit.tohex(5, 254), #bit.tohex(5, 255), #bit.tohex(5, 2^31 - 1), #bit.tohex(5, -2^31)`, "0 0 254 254 254 254"},
		// Errors.
		{`bit.tobit()`, "m.lua:1: bad argument #1 to 'tobit' (number expected, got no value)"},
		{`bit.bnot('x')`, "m.lua:1: bad argument #1 to 'bnot' (number expected, got string)"},
		{`bit.band()`, "m.lua:1: bad argument #1 to 'band' (number expected, got no value)"},
		{`bit.bor(1, nil)`, "m.lua:1: bad argument #2 to 'bor' (number expected, got nil)"},
		{`bit.bxor(1, 2, true)`, "m.lua:1: bad argument #3 to 'bxor' (number expected, got boolean)"},
		{`bit.lshift(1)`, "m.lua:1: bad argument #2 to 'lshift' (number expected, got no value)"},
		{`bit.ror({}, {})`, "m.lua:1: bad argument #1 to 'ror' (number expected, got table)"},
		{`bit.tohex()`, "m.lua:1: bad argument #1 to 'tohex' (number expected, got no value)"},
		{`bit.tohex(1, nil)`, "m.lua:1: bad argument #2 to 'tohex' (number expected, got nil)"},
		{`bit:band(1)`, "m.lua:1: calling 'band' on bad self (number expected, got table)"},
	})
}

func TestBitLibraryIsFreshAndSorted(t *testing.T) {
	s := interpreter.sandboxWithBit()
	s.Define(s.globals, "other", s.NewBitLibrary().Value())
	r := row{
		`other.band = nil local names = {} for name in pairs(bit) do names[#names + 1] = name end return unpack(names)`,
		"arshift band bnot bor bswap bxor lshift rol ror rshift tobit tohex",
	}
	r.check(t, s.show(r.src))
}

// Compiled code calls Math in place of Run, so the two must agree in result and in cost.
func TestBitMathAgreesWithRun(t *testing.T) {
	numbers := []float64{0, 1, -1, 2.5, 33, 1e6, 1e6 + 1, -0x87654321, 1<<51 + 3, 1e300, math.Inf(-1), math.NaN()}
	s := interpreter.sandbox()
	library := s.NewBitLibrary()
	for _, name := range []string{"arshift", "band", "bnot", "bor", "bswap", "bxor", "lshift", "rol", "ror", "rshift", "tobit"} {
		fn := library.Get(heap.String(name))
		b := lua51.FunctionOf(fn).Builtin
		if b.Name != "bit."+name || b.Math == nil {
			t.Fatalf("bit.%s is named %q, or has no Math", name, b.Name)
		}
		for _, x := range numbers {
			for _, y := range numbers {
				s.SetBudget(limit.DefaultBudget)
				got, err := s.Call(fn, []lua51.Value{lua51.Number(x), lua51.Number(y)}[:b.Operands]...)
				if err != nil {
					t.Fatal(err)
				}
				if want := b.Math(x, y); got.Float() != want || s.Spent() != lua51.MathCost(x) {
					t.Errorf("%s(%v, %v) gives %v for %d instructions, want %v for %d", b.Name, x, y, got.Float(), s.Spent(), want, lua51.MathCost(x))
				}
			}
		}
	}
}

func TestBitIgnoresThePayloadOfNaN(t *testing.T) {
	s := interpreter.sandbox()
	tobit := lua51.FunctionOf(s.NewBitLibrary().Get(heap.String("tobit"))).Builtin.Math
	for _, pattern := range []uint64{0x7ff8000000000001, 0xfff8000000000000, 0x7fffffffffffffff} {
		if got := tobit(math.Float64frombits(pattern), 0); got != 0 {
			t.Errorf("the NaN %#x gives %v, want 0", pattern, got)
		}
	}
}

func TestBitChargesForItsArguments(t *testing.T) {
	s := interpreter.sandbox()
	library := s.NewBitLibrary()
	zeros := make([]lua51.Value, 100*limit.BytesPerInstruction)
	for i := range zeros {
		zeros[i] = lua51.Integer(0)
	}
	for _, name := range []string{"band", "bor", "bxor"} {
		s.SetBudget(limit.DefaultBudget)
		if _, err := s.Call(library.Get(heap.String(name)), zeros...); err != nil {
			t.Fatal(err)
		}
		if want := lua51.MathCost(0) + 100; s.Spent() != want {
			t.Errorf("bit.%s of %d numbers costs %d, want %d", name, len(zeros), s.Spent(), want)
		}
	}
}
