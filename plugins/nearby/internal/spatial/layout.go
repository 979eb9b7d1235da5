package spatial

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// cellLoad is the mean number of points in a cell. A search pays about as much to start
	// on a row as to look at several points.
	cellLoad = 3
	// rowSplit is how many times finer the cells are along a row, where more of them cost a search nothing.
	rowSplit = 2

	// A layout is fitted to a sample, less its outliers at each end of each axis.
	sampleSize, outliers = 64, 1
)

// A layout divides space into cells, and numbers them row by row. The outermost cells go
// on for ever, so every place is in one.
type layout struct {
	axes [3]ruler
	// order has the axis along a row, which is the longest, then that across rows, then the last.
	order [3]int
	cells int
	// side is the distance from one row to the next.
	side float64
}

// A ruler divides one axis.
type ruler struct {
	origin, scale float64
	end           uint64 // the bits of the number of divisions, as a float64
	// In cells: from one division to the next, and from the first to the last.
	stride, span int32
}

// offset returns what a coordinate adds to the number of a cell. It never falls as the
// coordinate rises, however that is rounded, which is all that a search relies on.
func (r *ruler) offset(v float64) int32 {
	switch division := (v - r.origin) * r.scale; {
	case math.Float64bits(division) < r.end: // Negative numbers and NaN have greater bits.
		return int32(division) * r.stride
	case division > 0:
		return r.span
	}
	return 0
}

// clip narrows a range of offsets to the part that a box has on an axis. If that is none, it
// leaves one division, so that every scan costs some effort.
func (r *ruler) clip(first, last int32, box *Box, axis int) (int32, int32) {
	first = max(first, r.offset(box.Low[axis]))
	return first, max(first, min(last, r.offset(box.High[axis])))
}

// coarseFor reports whether a box, which may be nil, is thinner than a cell on an axis that is divided.
func (l *layout) coarseFor(box *Box) bool {
	for axis := 0; box != nil && axis < len(l.axes); axis++ {
		if l.axes[axis].span > 0 && box.High[axis]-box.Low[axis] < l.side {
			return true
		}
	}
	return false
}

// fit lays out cells for some points, of which living are not gaps.
func (l *layout) fit(points []Point, living int) {
	low, extent := bounds(points, living)
	l.order = [3]int{0, 1, 2}
	slices.SortFunc(l.order[:], func(a, b int) int { return cmp.Compare(extent[b], extent[a]) })

	// An axis that is shorter than a cell is not divided, and the others share all the cells.
	// Of the sides that suit a line, a plane and a volume, that makes the right one the largest.
	share, volume := float64(cellLoad)/float64(max(living, 1)), 1.0
	l.side = 0
	for i, axis := range l.order {
		volume *= extent[axis]
		l.side = max(l.side, math.Pow(volume*share, 1/float64(i+1)))
	}

	l.cells = 1
	for i, axis := range l.order {
		divisions, scale := 1.0, 0.0
		if extent[axis] > l.side {
			divisions = math.Round(extent[axis] / l.side)
			if i == 0 {
				divisions *= rowSplit
			}
			scale = divisions / extent[axis]
		}
		l.axes[axis] = ruler{low[axis], scale, math.Float64bits(divisions), int32(l.cells), int32(divisions-1) * int32(l.cells)}
		l.cells *= int(divisions)
	}
}

// bounds returns a box that holds nearly all the points. It is found from a sample, so that
// a few that are parked far away do not make the cells huge.
func bounds(points []Point, living int) (low, extent [3]float64) {
	if living <= 2*outliers {
		return low, extent
	}
	var sample [3][sampleSize]float64
	random, size := rand.NewPCG(0, 0), min(living, sampleSize)
	for taken := 0; taken < size; {
		if p := &points[random.Uint64()>>32*uint64(len(points))>>32]; p.ID != 0 {
			sample[0][taken], sample[1][taken], sample[2][taken] = p.X, p.Y, p.Z
			taken++
		}
	}
	for axis := range sample {
		values := sample[axis][:size]
		slices.Sort(values)
		from, to := values[outliers], values[size-1-outliers]
		// The margin makes up for what the sample has missed of an even spread.
		margin := float64((to - from) * (2 * (outliers + 1.0) / sampleSize))
		low[axis], extent[axis] = from-margin, to-from+float64(2*margin)
	}
	return low, extent
}
