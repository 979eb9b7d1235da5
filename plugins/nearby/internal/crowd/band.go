package crowd

import (
	"math"
	"math/bits"
)

// A band is the bodies of one size, within a factor of two, and their grid.
//
// The grid has no bounds: cell x, y, z is in bucket x + y·strideY + z·strideZ, wrapped
// to the table. Cells along X are then one run of members, and a neighbouring row is
// always the same distance away. Far cells that share a bucket only cost time.
type band struct {
	count     int
	radius    float64    // the largest
	low, high [3]float64 // of the centres

	perCell                float64
	mask, strideY, strideZ int64
	firstBucket            int
	starts                 []int32 // each bucket's first member, and then the end
}

func (b *band) admit(body *Body) {
	b.count++
	if b.count == 1 {
		b.low, b.high = body.At, body.At
	}
	if body.Radius > b.radius {
		b.radius = body.Radius
	}
	for axis, v := range &body.At {
		if v < b.low[axis] {
			b.low[axis] = v
		}
		if v > b.high[axis] {
			b.high[axis] = v
		}
	}
}

// layOut sizes the grid, and returns its number of buckets.
func (b *band) layOut(firstBucket int) int {
	if b.count == 0 {
		return 0
	}
	// With these fractions, which are powers of the plastic ratio, rows spread evenly
	// over the table, and in one of 256 the 27 cells around any cell never share a bucket.
	const fractionY, fractionZ, fewest = 0.7548776662, 0.5698402910, 256
	buckets := max(fewest, 2<<bits.Len(uint(b.count)))
	b.strideY, b.strideZ = int64(fractionY*float64(buckets)), int64(fractionZ*float64(buckets))
	b.perCell, b.mask, b.firstBucket = 0.5/b.radius, int64(buckets-1), firstBucket
	return buckets
}

func (b *band) cell(v float64) int64 {
	// CPUs disagree about converting a number that does not fit.
	const edge = 1 << 60
	v *= b.perCell
	switch {
	case v > edge:
		return edge
	case v < -edge:
		return -edge
	}
	return int64(math.Floor(v))
}

func (b *band) bucket(x, y, z int64) int64 { return (x + y*b.strideY + z*b.strideZ) & b.mask }

func (b *band) bucketOf(at *[3]float64) int64 {
	return b.bucket(b.cell(at[0]), b.cell(at[1]), b.cell(at[2]))
}

func (b *band) members() (first, end int32) { return b.starts[0], b.starts[b.mask+1] }

// collideWithin has each body look at half of the cells around it, since the bodies in
// the other half look at it. A flat crowd has fewer rows to look at.
func (b *band) collideWithin(members []member, n *neighbours) {
	thick := func(axis int) bool { return b.cell(b.low[axis]) != b.cell(b.high[axis]) }
	rows := make([]int64, 0, 4)
	if thick(1) {
		rows = append(rows, b.strideY)
	}
	if thick(2) {
		rows = append(rows, b.strideZ)
	}
	if len(rows) == 2 {
		rows = append(rows, b.strideZ+b.strideY, b.strideZ-b.strideY)
	}
	for i, end := b.members(); i < end; i++ {
		own := int64(members[i].bucket)
		if own < b.mask {
			n.sift(members, i, i+1, b.starts[own+2])
		} else {
			n.sift(members, i, i+1, end)
			b.sift(members, n, i, 0, 1)
		}
		for _, row := range rows {
			b.sift(members, n, i, (own+row-1)&b.mask, 3)
		}
		n.collide(members, i)
	}
}

// collideWith has each body of a band of smaller ones look at the cells that it can reach.
func (b *band) collideWith(smaller *band, members []member, n *neighbours) {
	for i, end := smaller.members(); i < end; i++ {
		low, high, ok := b.reach(&members[i].Body)
		if !ok {
			continue
		}
		for z := low[2]; z <= high[2]; z++ {
			for y := low[1]; y <= high[1]; y++ {
				b.sift(members, n, i, b.bucket(low[0], y, z), high[0]-low[0]+1)
			}
		}
		n.collide(members, i)
	}
}

// reach returns the cells, at most three each way, where a smaller body may find an overlap.
func (b *band) reach(body *Body) (low, high [3]int64, ok bool) {
	reach := body.Radius + b.radius
	for axis, v := range &body.At {
		from, to := max(v-reach, b.low[axis]), min(v+reach, b.high[axis])
		if from > to {
			return low, high, false
		}
		low[axis] = b.cell(from)
		high[axis] = min(b.cell(to), low[axis]+2)
	}
	return low, high, true
}

// sift looks for member i's neighbours in a run of buckets, which may wrap.
func (b *band) sift(members []member, n *neighbours, i int32, first, count int64) {
	end := first + count
	if over := end - b.mask - 1; over > 0 {
		n.sift(members, i, b.starts[0], b.starts[over])
		end -= over
	}
	n.sift(members, i, b.starts[first], b.starts[end])
}
