package kernel

import "math"

// Spin turns the quaternions rot (x, y, z, w) for dt seconds at the world-space
// angular velocities ang, in radians a second, and normalises them into dst.
// A lane keeps its rotation bit for bit if it does not turn, if its quaternion
// is zero, or if the arithmetic overflows.
//
// The angle is short by under 10⁻⁴ of itself up to 0.6 radians a step, and
// never reaches half a turn. In Q16.16 each step is also rounded to about
// 3×10⁻⁵ radians, so steps near that size are uneven or lost.
func (s Set) Spin(fixed bool, dst, rot *[4][]uint32, ang *[3][]uint32, dt float64, live []uint64) {
	n := laneCount(live, dst[:], rot[:], ang[:])
	halfDt := dt / 2
	if fixed {
		halfDt /= fixedOne
	}
	k, done := uniformCell(false, halfDt), s.vectorLanes(n)
	switch {
	case done == 0:
	case fixed:
		spinFixedAVX2(dst, rot, ang, k, live, done)
	default:
		spinFloatAVX2(dst, rot, ang, k, live, done)
	}
	liveRuns(live, done, dst[:], rot[:], func(lo, hi int) {
		for i := lo; i < hi; i++ {
			spinLane(fixed, dst, rot, ang, float(k), i)
		}
	})
}

// spinLane computes in float32 for both formats. A Q16.16 quaternion needs no
// scaling on the way in, since it is normalised on the way out.
func spinLane(fixed bool, dst, rot *[4][]uint32, ang *[3][]uint32, halfDt float32, i int) {
	decode := func(field []uint32) float32 {
		if fixed {
			return float32(int32(field[i]))
		}
		return float(field[i])
	}
	q := quaternion{decode(rot[0]), decode(rot[1]), decode(rot[2]), decode(rot[3])}
	q, length, ok := q.turn(decode(ang[0])*halfDt, decode(ang[1])*halfDt, decode(ang[2])*halfDt)

	unit := float32(1)
	if fixed {
		unit = fixedOne
	}
	scale := unit / length
	for c, v := range [...]float32{q.x, q.y, q.z, q.w} {
		v = float32(v * scale)
		switch {
		case !ok:
			dst[c][i] = rot[c][i]
		case fixed:
			dst[c][i] = uint32(int32(math.RoundToEven(float64(v))))
		default:
			dst[c][i] = math.Float32bits(v)
		}
	}
}

type quaternion struct{ x, y, z, w float32 }

// turn rotates q by twice the vector h, and returns the result with its length.
//
// With θ = |h| the rotation is (h sin θ/θ, cos θ). As the result is to be
// normalised, (h tan θ/θ, 1) serves as well, and needs only a series in θ².
func (q quaternion) turn(hx, hy, hz float32) (_ quaternion, length float32, ok bool) {
	square := float32(hx*hx) + float32(hy*hy) + float32(hz*hz)
	stretch := float32((float32(square*(2.0/15))+1.0/3)*square) + 1
	hx, hy, hz = hx*stretch, hy*stretch, hz*stretch
	q = quaternion{
		q.x + (float32(hx*q.w) + (float32(hy*q.z) - float32(hz*q.y))),
		q.y + (float32(hy*q.w) + (float32(hz*q.x) - float32(hx*q.z))),
		q.z + (float32(hz*q.w) + (float32(hx*q.y) - float32(hy*q.x))),
		q.w - (float32(hx*q.x) + float32(hy*q.y) + float32(hz*q.z)),
	}
	norm := float32(q.x*q.x) + float32(q.y*q.y) + float32(q.z*q.z) + float32(q.w*q.w)
	const smallestNormal = 0x1p-126
	return q, float32(math.Sqrt(float64(norm))), square > 0 && norm >= smallestNormal && norm <= math.MaxFloat32
}
