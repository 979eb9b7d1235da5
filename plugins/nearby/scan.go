package nearby

import (
	"github.com/tnxrun/tnx/plugins/nearby/internal/spatial"
	"github.com/tnxrun/tnx/storage"
)

// scan offers a search the entities of a type that a filter accepts, with no index. It passes over
// most of them by their x alone, which it does not even decode.
func scan(s *spatial.Search, t *storage.Type, p *position, f *filter) {
	kind := p.kind()
	for c := range t.Chunks() {
		low, high := s.Span(0)
		if low > high {
			return
		}
		wanted, xs := newInterval(low, high, kind), c.Read(p[0])
		for lane := wanted.next(xs, 0); lane < len(xs); lane = wanted.next(xs, lane+1) {
			if e := c.Entity(lane); e.Alive() && f.acceptsEntity(e) {
				s.Scan([]spatial.Point{{X: kind.Decode(xs[lane]), Y: e.Get(p[1]), Z: e.Get(p[2]), ID: e.Handle()}})
			}
		}
	}
}

// An interval is a range of the cells of one kind, taken as integers in the order of their values.
type interval struct {
	low, width int64
	// flip has the bits to invert in a negative cell. Those of a float count away from zero.
	flip int32
}

// newInterval returns one that has at least the cells from low to high.
func newInterval(low, high float64, k storage.Kind) interval {
	var in interval
	if k != storage.KindFixed {
		in.flip = 1<<31 - 1
	}
	first, _ := k.Encode(low) // Neither is NaN.
	last, _ := k.Encode(high)
	// One more at each end takes in both zeros.
	in.low = in.ordinal(first) - 1
	in.width = in.ordinal(last) + 1 - in.low
	return in
}

func (in interval) ordinal(cell uint32) int64 { return int64(int32(cell) ^ int32(cell)>>31&in.flip) }

// next returns the first lane from the given one whose cell is in the interval, or len(cells).
func (in interval) next(cells []uint32, from int) int {
	for i, cell := range cells[from:] {
		if uint64(in.ordinal(cell)-in.low) <= uint64(in.width) {
			return from + i
		}
	}
	return len(cells)
}
