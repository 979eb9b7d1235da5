package lua51

import (
	"math"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/systems/portable"
)

// radiansPerDegree is rounded as C rounds it: pi first, and then the quotient.
const radiansPerDegree = float64(math.Pi) / 180

func mathLibrary() map[string]builtin {
	return map[string]builtin{
		"abs":        unary(math.Abs),
		"acos":       costly(unary(portable.Acos)),
		"asin":       costly(unary(portable.Asin)),
		"atan":       costly(unary(portable.Atan)),
		"atan2":      costly(binary(portable.Atan2)),
		"ceil":       unary(math.Ceil),
		"cos":        costly(unary(portable.Cos)),
		"cosh":       costly(unary(portable.Cosh)),
		"deg":        unary(func(x float64) float64 { return x / radiansPerDegree }),
		"exp":        costly(unary(portable.Exp)),
		"floor":      unary(math.Floor),
		"fmod":       mathFmod,
		"frexp":      mathFrexp,
		"ldexp":      func(a Args) []Value { return a.giveNumber(math.Ldexp(a.number(1), a.integer(2))) },
		"log":        costly(unary(portable.Log)),
		"log10":      costly(unary(portable.Log10)),
		"max":        extreme(func(x, best float64) bool { return x > best }),
		"min":        extreme(func(x, best float64) bool { return x < best }),
		"mod":        mathFmod,
		"modf":       mathModf,
		"pow":        costly(binary(portable.Pow)),
		"rad":        unary(func(x float64) float64 { return x * radiansPerDegree }),
		"random":     mathRandom,
		"randomseed": mathRandomSeed,
		"sin":        costly(unary(portable.Sin)),
		"sinh":       costly(unary(portable.Sinh)),
		"sqrt":       unary(math.Sqrt),
		"tan":        costly(unary(portable.Tan)),
		"tanh":       costly(unary(portable.Tanh)),
	}
}

// costly prices a transcendental function. A huge angle takes a slow, exact reduction.
func costly(f builtin) builtin {
	return func(a Args) []Value {
		if a.charge(limit.TranscendentalCost); math.Abs(a.number(1)) > 1e6 {
			a.charge(limit.TranscendentalCost)
		}
		return f(a)
	}
}

func unary(f func(x float64) float64) builtin {
	return func(a Args) []Value { return a.giveNumber(f(a.number(1))) }
}

func binary(f func(x, y float64) float64) builtin {
	return func(a Args) []Value { return a.giveNumber(f(a.number(1), a.number(2))) }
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
