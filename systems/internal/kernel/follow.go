package kernel

import "math"

// A Pose is the fields of a position x, y, z, and then those of a quaternion x, y, z, w.
type Pose = [7][]uint32

// leastNorm stands in for the squared length of a zero quaternion, which then turns nothing.
const leastNorm = 0x1p-100

// Follow sets dst to the pose that is at an offset from a parent's. Dead lanes get those of src.
//
// The parent's quaternion need not have length 1, and the product of the two is not normalised.
// Under a parent that is not turned, the position is the rounded sum in either format.
//
// There are more fields than the CPU can prefetch by itself. So ahead guesses how many cells
// further on the next call's dst and offset are, and its parent. It changes no result.
func (s Set) Follow(fixed bool, dst, src, parent, offset *Pose, ahead [2]int, live []uint64) {
	laneCount(live, dst[:], src[:], parent[:])
	done := s.vectorLanes(laneCount(live, dst[:], src[:], offset[:]))
	switch {
	case done == 0:
	case fixed:
		followFixedAVX2(dst, src, parent, offset, ahead, 0, live, done)
	default:
		followFloatAVX2(dst, src, parent, offset, ahead, 0, live, done)
	}
	liveRuns(live, done, dst[:], src[:], func(lo, hi int) {
		var p, o, result [7]uint32
		for i := lo; i < hi; i++ {
			for f := range p {
				p[f], o[f] = parent[f][i], offset[f][i]
			}
			FollowLane(fixed, &result, &p, &o)
			for f, cell := range &result {
				dst[f][i] = cell
			}
		}
	})
}

// FollowLane is Follow for one entity's cells.
//
// A quaternion (q, w) moves a vector v by w t + q × t, where t = 2 (q × v) / |(q, w)|². That does not
// depend on the quaternion's scale, so it is computed in float32 for both formats, and only then added.
func FollowLane(fixed bool, dst, parent, offset *[7]uint32) {
	decode := func(cell uint32) float32 {
		if fixed {
			return float32(int32(cell))
		}
		return float(cell)
	}
	q, w := vector{decode(parent[3]), decode(parent[4]), decode(parent[5])}, decode(parent[6])
	r, rw := vector{decode(offset[3]), decode(offset[4]), decode(offset[5])}, decode(offset[6])
	v := vector{decode(offset[0]), decode(offset[1]), decode(offset[2])}

	t := q.cross(v).scale(2 / max(q.dot(q)+float32(w*w), leastNorm))
	shift := t.scale(w).add(q.cross(t))
	axis, angle := r.scale(w).add(q.scale(rw)).add(q.cross(r)), float32(w*rw)-q.dot(r)

	for i, by := range [...]float32{shift.x, shift.y, shift.z} {
		if fixed {
			dst[i] = fixedCell(integer(parent[i]) + integer(fixedCell(integer(offset[i])+integer(roundSteps(by)))))
		} else {
			dst[i] = math.Float32bits(limit(float(parent[i])+(float(offset[i])+by), -math.MaxFloat32, math.MaxFloat32))
		}
	}
	for i, part := range [...]float32{axis.x, axis.y, axis.z, angle} {
		if fixed {
			dst[3+i] = roundSteps(part * (1.0 / fixedOne))
		} else {
			dst[3+i] = math.Float32bits(limit(part, -math.MaxFloat32, math.MaxFloat32))
		}
	}
}

// limit clamps x, and takes NaN for lo as the CPU does.
func limit(x, lo, hi float32) float32 {
	switch {
	case x > hi:
		return hi
	case x > lo:
		return x
	}
	return lo
}

// roundSteps returns the cell nearest to a count of Q16.16 steps.
func roundSteps(x float32) uint32 {
	const highest = 1<<31 - 1<<7 // the last float32 that an int32 holds
	return uint32(int32(math.RoundToEven(float64(limit(x, math.MinInt32, highest)))))
}

type vector struct{ x, y, z float32 }

func (a vector) add(b vector) vector { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }

func (a vector) scale(k float32) vector {
	return vector{float32(a.x * k), float32(a.y * k), float32(a.z * k)}
}

func (a vector) dot(b vector) float32 { return float32(a.x*b.x) + float32(a.y*b.y) + float32(a.z*b.z) }

func (a vector) cross(b vector) vector {
	return vector{float32(a.y*b.z) - float32(a.z*b.y), float32(a.z*b.x) - float32(a.x*b.z), float32(a.x*b.y) - float32(a.y*b.x)}
}
