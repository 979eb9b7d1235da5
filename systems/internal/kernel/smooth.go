package kernel

import "math"

// A float32 this close to its target jumps there. Approaching zero, it would
// otherwise come to rest among the subnormals, which many CPUs multiply slowly.
const arrived = 0x1p-64

// Smooth sets dst to visual + (pos − visual) × alpha on three axes, for
// 0 < alpha ≤ 1. Repeated, it comes to rest within 1/(2 alpha) units in the
// last place of pos, where the step rounds to nothing.
func (s Set) Smooth(fixed bool, dst, visual, pos *[3][]uint32, alpha float64, live []uint64) {
	n := laneCount(live, dst[:], visual[:], pos[:])
	k, done := fraction(fixed, alpha), s.vectorLanes(n)
	switch {
	case done == 0:
	case fixed:
		smoothFixedAVX2(dst, visual, pos, k, live, done)
	default:
		smoothFloatAVX2(dst, visual, pos, k, live, done)
	}
	liveRuns(live, done, dst[:], visual[:], func(lo, hi int) {
		for axis := range dst {
			d, v, p := dst[axis][lo:hi], visual[axis][lo:hi], pos[axis][lo:hi]
			if fixed {
				smoothFixed(d, v, p, integer(k))
			} else {
				smoothFloat(d, v, p, float(k))
			}
		}
	})
}

func smoothFloat(dst, visual, pos []uint32, alpha float32) {
	for i := range dst {
		v := float(visual[i])
		gap := floatCell(float(pos[i]) - v)
		if float(gap&math.MaxInt32) < arrived {
			dst[i] = pos[i]
		} else {
			dst[i] = floatCell(v + float32(float(gap)*alpha))
		}
	}
}

func smoothFixed(dst, visual, pos []uint32, alpha int64) {
	for i := range dst {
		v := integer(visual[i])
		dst[i] = uint32(v + dropFraction((integer(pos[i])-v)*alpha))
	}
}
