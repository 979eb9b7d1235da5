package main

import "math"

// halo is the alpha of a glow, at a distance outside its source.
func halo(distance, reach float64) float64 {
	left := max(1-max(distance, 0)/reach, 0)
	return left * left
}

// dart is a ship that points along +X, with a notched tail and a dark cockpit.
func dart(x, y float64) (light, alpha float64) {
	depth := min((52-x)*0.4-math.Abs(y)*0.92, (x+22)*0.88+math.Abs(y)*0.47)
	switch cockpit := math.Hypot((x-2)/2.2, y); {
	case depth < 3:
		light = 1
	case cockpit < 6:
		light = 0.15 + 0.85*max(cockpit-5, 0)
	default:
		light = 0.72 - math.Copysign(0.14, y)
	}
	return light, max(depth+0.5, 0.4*halo(-depth, 9))
}

// target is a broken ring round a faint disc, with a dot in the middle.
func target(x, y float64) (light, alpha float64) {
	r := math.Hypot(x, y)
	ring := min(2.5-math.Abs(r-92), min(math.Abs(x), math.Abs(y))-12)
	return 1, max(ring, 5-r, min(92-r, 0.08+0.2*halo(92-r, 50)))
}

// pillar fills three quarters of its image, and the rest is its glow.
func pillar(x, y float64) (light, alpha float64) {
	r := math.Hypot(x, y)
	rims := max(halo(69-r, 3), 0.5*halo(math.Abs(r-44), 2.5))
	return 0.2 - y/900 + 0.25*halo(69-r, 24) + rims, max(72.5-r, 0.45*halo(r-72, 24))
}

// court is a grid with a glowing wall, at 24 pixels to the unit, and a margin of one.
func court(x, y float64) (light, alpha float64) {
	depth := inside(x, y, 18*24, 11*24, 6)
	if depth < 0 {
		return 1, max(depth+3, 0.4*halo(-depth, 24))
	}
	line := min(math.Abs(math.Remainder(x-0.5, 48)), math.Abs(math.Remainder(y-0.5, 48)))
	return 0.13 + 0.09*halo(line, 2) + 0.16*halo(depth, 60), 1
}
