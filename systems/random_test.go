package systems_test

import (
	"math"
	"testing"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
)

// Pairs of successive draws fill a grid evenly only if they are both uniform and independent.
func TestDrawIsUniformAndUncorrelated(t *testing.T) {
	const side, pairs = 16, 25_600
	for name, draw := range map[string]func(i uint32) float64{
		"seeds":         func(i uint32) float64 { return systems.Draw(uint64(i), 1, 0, 0) },
		"ids":           func(i uint32) float64 { return systems.Draw(0, storage.Handle(i), 0, 0) },
		"generations":   func(i uint32) float64 { return systems.Draw(0, storage.Handle(i)<<26|1, 0, 0) },
		"ticks":         func(i uint32) float64 { return systems.Draw(0, 1, storage.Tick(i), 0) },
		"draws":         func(i uint32) float64 { return systems.Draw(0, 1, 0, i) },
		"distant draws": func(i uint32) float64 { return systems.Draw(0, 1, 0, i<<16) },
		"id for tick":   func(i uint32) float64 { return systems.Draw(0, storage.Handle(i/2+i%2), storage.Tick(i/2+1-i%2), 0) },
	} {
		var grid [side * side]float64
		for i := range uint32(pairs) {
			a, b := draw(2*i), draw(2*i+1)
			if min(a, b) < 0 || max(a, b) >= 1 {
				t.Fatalf("%s: drew %v and %v", name, a, b)
			}
			grid[int(a*side)*side+int(b*side)]++
		}
		const expected, freedom = pairs / (side * side), side*side - 1
		chiSquare := 0.0
		for _, count := range grid {
			chiSquare += (count - expected) * (count - expected) / expected
		}
		if math.Abs(chiSquare-freedom) > 4*math.Sqrt(2*freedom) {
			t.Errorf("%s: χ² = %.0f with %d degrees of freedom", name, chiSquare, freedom)
		}
	}
}
