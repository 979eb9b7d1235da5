package spatial

import "slices"

// A Grid is a set of points, sorted into cells that are sized to hold a few each. The cells
// of a row lie side by side, so a search reads one run of points for each row that it reaches:
//
//	starts    0     1  2        3
//	points  [ a  b  c  d  gap e | f  g … ]
//	strays          └─────────────▲
//
// A point that moves within its cell is overwritten. One that leaves it leaves a gap, and like
// a new one becomes a stray: it is appended, and chained to its cell. Searches thus stay exact but
// grow slower, and the grid is rebuilt once they have lost as long as a rebuild takes.
//
// The zero Grid is empty.
type Grid struct {
	layout layout
	points []Point
	places []place // by key
	living int

	// starts has the first slot of each cell, and then the number of points that are sorted.
	starts []int32
	// strays has the slot of each cell's latest stray, and older has that of the one before each
	// stray. They end at 0, which is the slot of no point.
	strays, older []int32

	// changed is set if a rebuild might help, and effort counts the points looked at since.
	changed bool
	effort  int
	// credit is the effort that searches may waste before a Tree, which would first have to be
	// given the same updates, is the better choice.
	credit int
	spare  []Point // for the next rebuild
}

// A place is where a point is kept. Its slot is 0 if there is no such point.
type place struct{ slot, cell int32 }

// The times that things take, in points that a search looks at.
const (
	rowEffort   = 4
	strayEffort = 8
	// sortEffort is for each point of a rebuild, and fitEffort for the rest of it.
	sortEffort, fitEffort = 8, 4096
	// treeEffort is about what a Tree takes for a search, and updateEffort for an update.
	treeEffort, updateEffort = 256, 16
	// limitEffort is what a search takes for each hit of its Limit, in a Tree or here.
	limitEffort = 16
)

// Apply makes some changes.
func (g *Grid) Apply(updates []Update) {
	if g.starts == nil {
		g.rebuild()
	}
	g.changed = true
	x, y, z := &g.layout.axes[0], &g.layout.axes[1], &g.layout.axes[2]
	for i := range updates {
		u := &updates[i]
		cell := x.offset(u.X) + y.offset(u.Y) + z.offset(u.Z)
		if int(u.Key) < len(g.places) {
			if at := g.places[u.Key]; at.cell == cell && at.slot != 0 && u.ID != 0 {
				p := &g.points[at.slot]
				p.X, p.Y, p.Z, p.ID = u.X, u.Y, u.Z, u.ID
				continue
			}
		}
		g.relocate(u, cell)
	}
	g.credit = min(g.credit+updateEffort*len(updates), updateEffort*g.living)
}

// relocate applies an update that changes who is in a cell.
func (g *Grid) relocate(u *Update, cell int32) {
	for len(g.places) <= int(u.Key) {
		g.places = append(g.places, place{})
	}
	at := &g.places[u.Key]
	if at.slot != 0 {
		g.points[at.slot], at.slot = gap, 0
		g.living--
	}
	if u.ID != 0 {
		*at = place{int32(len(g.points)), cell}
		g.points, g.older = append(g.points, u.Point), append(g.older, g.strays[cell])
		g.strays[cell] = at.slot
		g.living++
	}
}

// rebuild fits a new layout, and sorts the points into it by counting.
func (g *Grid) rebuild() {
	g.layout.fit(g.points, g.living)
	x, y, z := &g.layout.axes[0], &g.layout.axes[1], &g.layout.axes[2]
	points, starts := g.points, zeroed(g.starts, g.layout.cells+1)
	for key := range g.places {
		if at := &g.places[key]; at.slot != 0 {
			p := &points[at.slot]
			at.cell = x.offset(p.X) + y.offset(p.Y) + z.offset(p.Z)
			starts[at.cell]++
		}
	}
	// Each cell is filled from its end, which leaves starts at its start.
	end := int32(1)
	for cell, count := range starts {
		end += count
		starts[cell] = end
	}
	sorted := slices.Grow(g.spare[:0], int(end))[:end]
	sorted[0] = gap
	for key := range g.places {
		if at := &g.places[key]; at.slot != 0 {
			slot := starts[at.cell] - 1
			sorted[slot], starts[at.cell], at.slot = points[at.slot], slot, slot
		}
	}
	g.points, g.spare, g.starts = sorted, points, starts
	g.strays, g.older = zeroed(g.strays, g.layout.cells), g.older[:0]
	g.changed, g.effort = false, 0
}

func zeroed(memory []int32, length int) []int32 {
	memory = slices.Grow(memory[:0], length)[:length]
	clear(memory)
	return memory
}

// worn reports whether it is time to rebuild. Besides slow searches, gaps and strays are a
// reason in themselves: they take memory, and many mean that the layout is that of other points.
func (g *Grid) worn() bool {
	const slack = 256 // so that a small grid is not rebuilt all the time
	sorted := len(g.points) - len(g.older)
	return g.effort > sortEffort*len(g.places)+fitEffort || len(g.older) > sorted/2+slack || g.living+slack < sorted/2
}
