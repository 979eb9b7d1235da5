package kernel

// Accelerate sets dst to vel + dv, after rounding dv to the fields' format.
func (s Set) Accelerate(fixed bool, dst, vel []uint32, dv float64, live []uint64) {
	to, from := [][]uint32{dst}, [][]uint32{vel}
	n := laneCount(live, to, from, nil)
	k, done := uniformCell(fixed, dv), s.vectorLanes(n)
	switch {
	case done == 0:
	case fixed:
		accelerateFixedAVX2(dst, vel, k, live, done)
	default:
		accelerateFloatAVX2(dst, vel, k, live, done)
	}
	liveRuns(live, done, to, from, func(lo, hi int) {
		if fixed {
			accelerateFixed(dst[lo:hi], vel[lo:hi], integer(k))
		} else {
			accelerateFloat(dst[lo:hi], vel[lo:hi], float(k))
		}
	})
}

func accelerateFloat(dst, vel []uint32, dv float32) {
	for i := range dst {
		dst[i] = floatCell(float(vel[i]) + dv)
	}
}

func accelerateFixed(dst, vel []uint32, dv int64) {
	for i := range dst {
		dst[i] = fixedCell(integer(vel[i]) + dv)
	}
}
