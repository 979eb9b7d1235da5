package portable_test

import (
	"encoding/binary"
	"flag"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tnxrun/tnx/systems/portable"
)

var samples = flag.Int("samples", 400, "arguments to check against the reference in each domain")

// A domain draws arguments. Domains are portable too, for the golden hashes.
type domain func(*rand.PCG) float64

func between(lo, hi float64) domain {
	return func(r *rand.PCG) float64 {
		return lo + float64((hi-lo)*float64(r.Uint64()>>11)*0x1p-53)
	}
}

// binades draws positive numbers whose exponents are uniform in [lo, hi].
func binades(lo, hi int) domain {
	return func(r *rand.PCG) float64 {
		return math.Ldexp(between(1, 2)(r), lo+int(r.Uint64()%uint64(hi-lo+1)))
	}
}

func signed(d domain) domain {
	return func(r *rand.PCG) float64 { return math.Copysign(d(r), between(-1, 1)(r)) }
}

func offset(by float64, d domain) domain {
	return func(r *rand.PCG) float64 { return by + d(r) }
}

func belowOne(r *rand.PCG) float64 { return 1 - binades(-53, -2)(r) }

// quarterTurns draws the arguments on which reduction cancels the most bits.
func quarterTurns(r *rand.PCG) float64 {
	return float64(math.Floor(binades(0, 22)(r)) * (math.Pi / 2))
}

type function struct {
	name      string
	eval      func(x, y float64) float64
	std       func(x, y float64) float64
	reference func(x, y number) number
	domains   [][2]domain
	bound     float64
	golden    uint64
}

func unary(name string, f, std func(float64) float64, ref func(number) number, bound float64, golden uint64, domains ...domain) function {
	fn := function{
		name:      name,
		eval:      func(x, _ float64) float64 { return f(x) },
		std:       func(x, _ float64) float64 { return std(x) },
		reference: func(x, _ number) number { return ref(x) },
		bound:     bound,
		golden:    golden,
	}
	for _, d := range domains {
		fn.domains = append(fn.domains, [2]domain{d, d})
	}
	return fn
}

var (
	positive  = binades(-1074, 1023)
	anything  = signed(positive)
	angles    = []domain{between(-7, 7), signed(binades(-30, 24)), anything, quarterTurns}
	ratios    = []domain{between(-1, 1), signed(binades(-60, -1)), signed(belowOne)}
	exponents = []domain{between(-2, 2), between(-760, 760), signed(binades(-60, 5))}
	amounts   = []domain{between(0.5, 2), positive, offset(1, signed(binades(-52, -2)))}
)

var functions = []function{
	unary("Sin", portable.Sin, math.Sin, refSin, 1, 0xe5478b9d43c87cd9, angles...),
	unary("Cos", portable.Cos, math.Cos, refCos, 1, 0x0b731673d5a32cbd, angles...),
	unary("Tan", portable.Tan, math.Tan, refTan, 1, 0x815f9228166d87fd, angles...),
	unary("Asin", portable.Asin, math.Asin, refAsin, 1.5, 0xf622615c2d7c77f5, ratios...),
	unary("Acos", portable.Acos, math.Acos, refAcos, 1.5, 0xd4e0a559dcd542b7, ratios...),
	unary("Atan", portable.Atan, math.Atan, refAtan, 1.5, 0xc6da8e66224f9eab, between(-4, 4), signed(binades(-30, 60)), anything),
	unary("Sinh", portable.Sinh, math.Sinh, refSinh, 1, 0x179351b8139c2898, exponents...),
	unary("Cosh", portable.Cosh, math.Cosh, refCosh, 1, 0x9f9d5d26990302c3, exponents...),
	unary("Tanh", portable.Tanh, math.Tanh, refTanh, 1, 0xbf16ec74b9725eb4, exponents...),
	unary("Exp", portable.Exp, math.Exp, refExp, 1, 0x8d269b71fb0fa74b, exponents...),
	unary("Log", portable.Log, math.Log, refLog, 1, 0xe1c33fd42260b879, amounts...),
	unary("Log10", portable.Log10, math.Log10, refLog10, 1, 0x0d5df6c4dc7b905f, amounts...),
	{"Atan2", portable.Atan2, math.Atan2, refAtan2, [][2]domain{
		{between(-9, 9), between(-9, 9)},
		{anything, anything},
		{signed(binades(-1074, -1018)), signed(binades(-1074, -1018))},
		{signed(binades(1020, 1023)), signed(binades(1020, 1023))},
	}, 1.5, 0xaa47671a264ce6cb},
	{"Pow", portable.Pow, math.Pow, refPow, [][2]domain{
		{between(0, 10), between(-10, 10)},
		{positive, between(-1.1, 1.1)},
		{between(0.7, 1.42), between(-2100, 2100)},
		{offset(1, signed(binades(-52, -45))), signed(binades(40, 56))},
	}, 1, 0x0cbd9954704ed54d},
}

// sample calls visit with n seeded arguments from each of f's domains.
func (f function) sample(n int, visit func(x, y float64)) {
	r := rand.NewPCG(1, 2)
	for _, d := range f.domains {
		for range n {
			visit(d[0](r), d[1](r))
		}
	}
}

func TestAccuracy(t *testing.T) {
	for _, f := range functions {
		t.Run(f.name, func(t *testing.T) {
			var worst, atX, atY float64
			f.sample(*samples, func(x, y float64) {
				if e := ulps(f.eval(x, y), f.reference(num(x), num(y))); e > worst {
					worst, atX, atY = e, x, y
				}
			})
			t.Logf("worst error %.3f ulp, at (%v, %v)", worst, atX, atY)
			if worst > f.bound {
				t.Errorf("want at most %v ulp", f.bound)
			}
		})
	}
}

// The hashes are the compatibility promise: they must hold on every CPU and
// in every release.
func TestGoldenBits(t *testing.T) {
	for _, f := range functions {
		hash := fnv.New64a()
		f.sample(20000, func(x, y float64) {
			hash.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(f.eval(x, y))))
		})
		if got := hash.Sum64(); got != f.golden {
			t.Errorf("%s hashes to %#016x, want %#016x", f.name, got, f.golden)
		}
	}
}

func BenchmarkFunctions(b *testing.B) {
	for _, f := range functions {
		var args [][2]float64
		f.sample(256, func(x, y float64) { args = append(args, [2]float64{x, y}) })
		b.Run(f.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				f.eval(args[i%256][0], args[i%256][1])
			}
		})
	}
}
