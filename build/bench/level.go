package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
)

// levelComparisons has 400 capsules walk on a level of 100,352 triangles.
func levelComparisons(w workshop) []comparison {
	walkers := func(name string, set ...string) *contestant {
		c := w.tnx(name, "bench_level", 400, nil, set...)
		start := c.start
		c.start = func() (simulation, error) {
			if err := os.WriteFile(w.path("mods/bench_level/level.obj"), hills(), 0o644); err != nil {
				return nil, err
			}
			return start()
		}
		return c
	}
	const casting = "bench_level.cast=true"
	whole := walkers("capsules on 100,000 triangles")
	return []comparison{
		{"level/size", whole, walkers("capsules on the 2,000 that they touch", "bench_level.ground=patch"), timesAsLong},
		{"level/bodies", whole, walkers("capsules on one box", "bench_level.ground=slab"), timesAsLong},
		{"level/casts", walkers("casts at 100,000 triangles", casting), walkers("casts at one box", casting, "bench_level.ground=slab"), timesAsLong},
	}
}

// hills returns an OBJ file of squares one unit across, of which those near the origin are the object Middle.
func hills() []byte {
	const side, middle = 224, 16
	var obj, inner bytes.Buffer
	for i := range (side + 1) * (side + 1) {
		x, z := i%(side+1)-side/2, i/(side+1)-side/2
		fmt.Fprintf(&obj, "v %d %.4f %d\n", x, math.Sin(float64(x)/2)*math.Cos(float64(z)/3)/2, z)
		faces := &obj
		if x > -middle && x <= middle && z > -middle && z <= middle {
			faces = &inner
		}
		if x > -side/2 && z > -side/2 {
			fmt.Fprintf(faces, "f %d %d %d %d\n", i-side-1, i, i+1, i-side)
		}
	}
	return append(append(obj.Bytes(), "o Middle\n"...), inner.Bytes()...)
}
