package lua51

import (
	"math"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/systems/portable"
)

// radiansPerDegree is rounded as C rounds it: pi first, and then the quotient.
const radiansPerDegree = float64(math.Pi) / 180

var (
	transcendentals = map[string]func(float64) float64{
		"acos": portable.Acos, "asin": portable.Asin, "atan": portable.Atan, "cos": portable.Cos, "cosh": portable.Cosh, "exp": portable.Exp,
		"log": portable.Log, "log10": portable.Log10, "sin": portable.Sin, "sinh": portable.Sinh, "tan": portable.Tan, "tanh": portable.Tanh,
	}
	binaryTranscendentals = map[string]func(x, y float64) float64{"atan2": portable.Atan2, "pow": portable.Pow}
)

func (vm *VM) addMathLibrary() {
	functions := plainMath()
	for name := range transcendentals {
		functions[name] = transcendental
	}
	for name := range binaryTranscendentals {
		functions[name] = transcendental
	}
	maths := vm.addLibrary("math", functions)
	builtin := func(name string) *Builtin { return FunctionOf(maths.Get(heap.String(name))).Builtin }
	for name, f := range transcendentals {
		builtin(name).Math, builtin(name).Operands = func(x, _ float64) float64 { return f(x) }, 1
	}
	for name, f := range binaryTranscendentals {
		builtin(name).Math, builtin(name).Operands = f, 2
	}
	vm.Define(maths, "huge", Number(math.Inf(1)))
	vm.Define(maths, "pi", Number(math.Pi))
}

func plainMath() map[string]builtin {
	return map[string]builtin{
		"abs":        unary(math.Abs),
		"ceil":       unary(math.Ceil),
		"deg":        unary(func(x float64) float64 { return x / radiansPerDegree }),
		"floor":      unary(math.Floor),
		"fmod":       mathFmod,
		"frexp":      mathFrexp,
		"ldexp":      func(a Args) []Value { return a.giveNumber(math.Ldexp(a.number(1), a.integer(2))) },
		"max":        extreme(func(x, best float64) bool { return x > best }),
		"min":        extreme(func(x, best float64) bool { return x < best }),
		"mod":        mathFmod,
		"modf":       mathModf,
		"rad":        unary(func(x float64) float64 { return x * radiansPerDegree }),
		"random":     mathRandom,
		"randomseed": mathRandomSeed,
		"sqrt":       unary(math.Sqrt),
	}
}

// MathCost prices a transcendental function by its first operand. A huge angle takes a slow, exact reduction.
func MathCost(x float64) int {
	if math.Abs(x) > 1e6 {
		return 2 * limit.TranscendentalCost
	}
	return limit.TranscendentalCost
}

// transcendental runs the Math of the builtin that is being called.
func transcendental(a Args) []Value {
	b, x := a.function().Builtin, a.number(1)
	a.charge(MathCost(x))
	return a.giveNumber(b.Math(x, a.number(b.Operands)))
}

func unary(f func(x float64) float64) builtin {
	return func(a Args) []Value { return a.giveNumber(f(a.number(1))) }
}

// extreme keeps a NaN only if it comes first, as PUC Lua does.
func extreme(beats func(x, best float64) bool) builtin {
	return func(a Args) []Value {
		best := a.number(1)
		a.charge(len(a.Values) / limit.BytesPerInstruction)
		for n := 2; n <= len(a.Values); n++ {
			if x := a.number(n); beats(x, best) {
				best = x
			}
		}
		return a.giveNumber(best)
	}
}

func mathFmod(a Args) []Value {
	x, y := a.number(1), a.number(2)
	_, high := math.Frexp(x)
	_, low := math.Frexp(y)
	a.charge(max(high-low, 0)) // math.Mod takes a step for each bit of the quotient
	return a.giveNumber(math.Mod(x, y))
}

func mathFrexp(a Args) []Value {
	fraction, exponent := math.Frexp(a.number(1))
	return a.Give(Number(fraction), Integer(exponent))
}

func mathModf(a Args) []Value {
	whole, fraction := math.Modf(a.number(1))
	if math.IsInf(whole, 0) {
		fraction = 0
	}
	return a.Give(Number(whole), Number(fraction))
}

func mathRandom(a Args) []Value {
	random := a.VM.options.Random
	if random == nil {
		a.raise("math.random is not available here")
	}
	low, count := 1.0, len(a.Values)
	switch count {
	case 0:
		return a.giveNumber(random())
	case 1:
	case 2:
		low = math.Trunc(a.number(1))
	default:
		a.raise("wrong number of arguments")
	}
	span := math.Trunc(a.number(count)) - low + 1
	if span < 1 || math.IsNaN(span) {
		a.bad(count, "interval is empty")
	}
	if span > 1<<53 {
		a.bad(count, "interval is too large")
	}
	return a.giveNumber(math.Floor(random()*span) + low)
}

func mathRandomSeed(a Args) []Value {
	panic(a.VM.newError("math.randomseed is not available", "the engine seeds math.random, so that runs repeat; use --seed"))
}
