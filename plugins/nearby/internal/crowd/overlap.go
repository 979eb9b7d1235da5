package crowd

import "math"

const (
	// touching is the fraction of their reach from which two bodies count as apart, so
	// that a crowd comes to rest and stops being written.
	touching = 1 - 1.0/1024
	// courtesy is how much more than half of an overlap a body takes by walking into
	// one that stands still.
	courtesy = 0.4
	// sample is the most members of one run that a body looks at.
	sample = 32
	// A body looks at nine rows at most, each of which may wrap into two runs.
	mostNeighbours = 9 * 2 * sample
)

// A member is a body with the sum of its overlaps so far.
type member struct {
	Body
	// Each overlap counts in proportion to its depth, so one that comes or goes does
	// not jolt the mean.
	push   [3]float64
	weight float64

	body, bucket int32
}

// neighbours lists the members that one overlaps. Finding them first keeps the test,
// which no CPU can predict, from being a branch.
type neighbours struct {
	count int
	found [mostNeighbours]int32
}

// sift notes those of members[first:end] that member i overlaps. Of a long run it takes
// an even sample, which differs from one member to the next.
func (n *neighbours) sift(members []member, i, first, end int32) {
	step := int32(1)
	if end-first > sample {
		step = (end - first + sample - 1) / sample
		first += i % step
	}
	a, count := &members[i], n.count
	x, y, z, radius := a.At[0], a.At[1], a.At[2], a.Radius
	for j := first; j < end; j += step {
		b := &members[j]
		reach := (radius + b.Radius) * touching
		n.found[count] = j
		if square(x-b.At[0], y-b.At[1], z-b.At[2]) < reach*reach {
			count++
		}
	}
	n.count = count
}

// collide shares out each overlap that has been noted for member i, and forgets them.
func (n *neighbours) collide(members []member, i int32) {
	a := &members[i]
	for _, j := range n.found[:n.count] {
		b := &members[j]
		x, y, z := a.At[0]-b.At[0], a.At[1]-b.At[1], a.At[2]-b.At[2]
		distance := math.Sqrt(square(x, y, z))
		if distance > 0 {
			scale := 1 / distance
			x, y, z = x*scale, y*scale, z*scale
		} else {
			x = jostle(i, j)
		}
		depth := a.Radius + b.Radius - distance
		own := float64(depth * share(&a.Body, &b.Body, x, y, z))
		a.add(own, x, y, z)
		b.add(depth-own, -x, -y, -z)
	}
	n.count = 0
}

// share returns a's part in undoing an overlap, given the direction from b to a.
//
// Whoever is behind gives way more. With equal shares, each rank of a crowd that presses
// on one point would pass on the weight of all the ranks behind it, and crush the middle.
func share(a, b *Body, x, y, z float64) float64 {
	switch {
	case a.Rate == 0:
		return 0
	case b.Rate == 0:
		return 1
	}
	ahead := float64(float64(a.Heading[0]+b.Heading[0])*x) +
		float64(float64(a.Heading[1]+b.Heading[1])*y) +
		float64(float64(a.Heading[2]+b.Heading[2])*z)
	return min(max(0.5-float64(courtesy*ahead), 0), 1)
}

func (m *member) add(distance, x, y, z float64) {
	weighted := distance * distance
	m.push[0] += float64(weighted * x)
	m.push[1] += float64(weighted * y)
	m.push[2] += float64(weighted * z)
	m.weight += distance
}

// jostle stands in for the direction between members at the very same place. It is
// along X, the one axis that both an XY and an XZ game have, and varies in sign and
// length so that the pushes within a pile do not cancel.
func jostle(i, j int32) float64 {
	const golden = 0x9e3779b97f4a7c15
	h := (uint64(i)<<32 | uint64(j)) * golden
	h = (h ^ h>>32) * golden
	return math.Copysign(float64(1<<20|h>>44)/(1<<21), float64(int32(h>>12)))
}

func square(x, y, z float64) float64 { return float64(x*x) + float64(y*y) + float64(z*z) }
