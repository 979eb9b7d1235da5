package main

import (
	"fmt"
	"math"
)

// A ring is a level of a spindle: its height, its radius, and how far forward it leans.
type ring struct{ y, radius, lean float64 }

// spindle returns an OBJ of rings from the bottom up, which has a corner towards -Z.
func spindle(sides int, rings ...ring) (obj []byte) {
	// A ring with no radius is one vertex. Each ring's are numbered from its first.
	corner, count := make([]func(int) int, len(rings)), 0
	for level, r := range rings {
		first, corners := count+1, sides
		if r.radius == 0 {
			corners = 1
		}
		for side := range corners {
			x, z := math.Sincos(2 * math.Pi * float64(side) / float64(sides))
			obj = fmt.Appendf(obj, "v %.3f %.3f %.3f\n", -x*r.radius, r.y, -z*r.radius-r.lean)
		}
		corner[level], count = func(side int) int { return first + side%corners }, count+corners
	}
	for level := 1; level < len(rings); level++ {
		below, above := corner[level-1], corner[level]
		for side := range sides {
			if rings[level-1].radius > 0 {
				obj = fmt.Appendf(obj, "f %d %d %d\n", below(side), below(side+1), above(side+1))
			}
			if rings[level].radius > 0 {
				obj = fmt.Appendf(obj, "f %d %d %d\n", below(side), above(side+1), above(side))
			}
		}
	}
	return obj
}

// ground is one unit across, and repeats its texture.
func ground(repeats int) []byte {
	return fmt.Appendf(nil, "v -0.5 0 0.5\nv 0.5 0 0.5\nv 0.5 0 -0.5\nv -0.5 0 -0.5\nvt 0 0\nvt %d 0\nvt %[1]d %[1]d\nvt 0 %[1]d\nf 1/1 2/2 3/3 4/4\n", repeats)
}

func meshes() map[string][]byte {
	return map[string][]byte{
		"pyramid/art/ground.obj":    ground(50),
		"arena/art/ground.obj":      ground(50),
		"arena/art/crawler.obj":     spindle(4, ring{0, 0.55, 0}, ring{0.8, 0, 0.3}),
		"arena/art/ship.obj":        spindle(3, ring{0, 0, 0}, ring{0.4, 0.9, 0}, ring{0.9, 0, -0.2}),
		"arena_frost/art/golem.obj": spindle(6, ring{0, 0.3, 0}, ring{0.9, 0.5, 0.1}, ring{1.4, 0, 0.1}),
	}
}
