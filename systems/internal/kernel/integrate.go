package kernel

// Integrate sets dst to pos + vel × dt on three axes, for 0 < dt ≤ 1. The
// product is rounded before it is added.
func (s Set) Integrate(fixed bool, dst, pos, vel *[3][]uint32, dt float64, live []uint64) {
	n := laneCount(live, dst[:], pos[:], vel[:])
	k, done := fraction(fixed, dt), s.vectorLanes(n)
	switch {
	case done == 0:
	case fixed:
		integrateFixedAVX2(dst, pos, vel, k, live, done)
	default:
		integrateFloatAVX2(dst, pos, vel, k, live, done)
	}
	if done == n {
		return
	}
	liveRuns(live, done, dst[:], pos[:], func(lo, hi int) {
		for axis := range dst {
			d, p, v := dst[axis][lo:hi], pos[axis][lo:hi], vel[axis][lo:hi]
			if fixed {
				integrateFixed(d, p, v, integer(k))
			} else {
				integrateFloat(d, p, v, float(k))
			}
		}
	})
}

func integrateFloat(dst, pos, vel []uint32, dt float32) {
	for i := range dst {
		dst[i] = floatCell(float(pos[i]) + float32(float(vel[i])*dt))
	}
}

func integrateFixed(dst, pos, vel []uint32, dt int64) {
	for i := range dst {
		dst[i] = fixedCell(integer(pos[i]) + dropFraction(integer(vel[i])*dt))
	}
}
