package portable

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"
)

var powSamples = flag.Int("pow-samples", 200_000, "how many powers to compute both ways")

func TestPowByProductsChangesNoBit(t *testing.T) {
	rng, taken := rand.New(rand.NewPCG(1, 2)), 0
	for i := range *powSamples {
		x, y := math.Ldexp(1+rng.Float64(), rng.IntN(128)-64), float64(3+i%6)
		if i%5 == 0 { // With few bits, a power is exact or exactly halfway.
			x = float64(2 + rng.IntN(1<<(2+rng.IntN(18))))
		}
		if got, ok := powByProducts(x, y); ok {
			taken++
			m, k := expPair(logPair(x).mul(pair{y, 0}))
			if want := scale(m.hi, k); got != want {
				t.Fatalf("%x to the power %v is %x, and the long way %x", x, y, got, want)
			}
		}
	}
	if taken < *powSamples*8/10 {
		t.Errorf("the short cut took only %d of %d", taken, *powSamples)
	}
}
