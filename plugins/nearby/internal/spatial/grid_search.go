package spatial

import "math"

// Search offers the grid's points to a search, unless a Tree would be faster. If it
// returns false, the search is to be given the same points in some other way.
func (g *Grid) Search(s *Search) bool {
	if g.living == 0 {
		return true
	}
	if g.worn() {
		g.rebuild()
	}
	reach := s.reach()
	// Cells that are no larger than the radius are never much worse than a tree, since their
	// points are mostly hits. In larger ones a crowd may be mostly misses.
	narrows := s.query.Nearest || s.query.Limit > 0
	if !narrows && reach >= g.layout.side/2 && g.layout.cells > 1 && !g.layout.coarseFor(s.query.Box) {
		g.scan(s, reach, math.MaxInt)
		return true
	}
	s.checkpoint()
	left := treeEffort + limitEffort*min(s.query.Limit, g.living) + g.credit
	if narrows {
		left = g.nearest(s, reach, left)
	} else {
		left = g.scan(s, reach, left)
	}
	g.credit = max(min(g.credit, left), 0)
	if left < 0 {
		s.retract()
	}
	return left >= 0
}

// nearest scans ever wider boxes, until one holds all that could beat the best so far.
// The search's reach is wanted, and the budget and result are those of scan.
func (g *Grid) nearest(s *Search, wanted float64, budget int) int {
	reach := g.layout.side * 0.75
	for held := cellLoad; held < min(s.query.Limit, g.living); held *= 2 {
		reach *= math.Sqrt2
	}
	for ; ; reach *= 2 {
		if wanted < 2*reach || g.layout.cells == 1 {
			reach = wanted
		}
		budget = g.scan(s, reach, budget)
		wanted = s.reach()
		if budget < 0 || wanted <= reach {
			return budget
		}
		s.retract()
	}
}

// scan offers a search the points within reach of its centre along each axis, and some more.
// It returns what is left of a budget of effort, or -1 if it has stopped for lack of it.
func (g *Grid) scan(s *Search, reach float64, budget int) int {
	l, centre := &g.layout, &s.query.Centre
	along, across, up := &l.axes[l.order[0]], &l.axes[l.order[1]], &l.axes[l.order[2]]
	u, v, w := centre[l.order[0]], centre[l.order[1]], centre[l.order[2]]
	left, right := along.offset(u-reach), along.offset(u+reach)+1
	firstRow, lastRow := across.offset(v-reach), across.offset(v+reach)
	layer, lastLayer := up.offset(w-reach), up.offset(w+reach)
	if box := s.query.Box; box != nil {
		left, right = along.clip(left, right-1, box, l.order[0])
		right++
		firstRow, lastRow = across.clip(firstRow, lastRow, box, l.order[1])
		layer, lastLayer = up.clip(layer, lastLayer, box, l.order[2])
	}

	looked, strays := 0, 0
	for ; layer <= lastLayer; layer += up.stride {
		for row := layer + firstRow; row <= layer+lastRow; row += across.stride {
			run := g.points[g.starts[row+left]:g.starts[row+right]]
			looked += rowEffort + len(run)
			if looked+strays > budget {
				g.charge(strays + treeEffort/4)
				return -1
			}
			s.Scan(run)
			if len(g.older) > 0 {
				strays += strayEffort * g.scanStrays(s, row+left, row+right)
			}
		}
	}
	// Of the points in runs, only a part is taken to be the fault of an old layout.
	g.charge(strays + looked/16)
	return max(budget-looked-strays, 0)
}

// scanStrays offers a search the strays of a range of cells, and returns how many there are.
func (g *Grid) scanStrays(s *Search, from, to int32) (count int) {
	sorted := len(g.points) - len(g.older)
	for _, slot := range g.strays[from:to] {
		for ; slot != 0; slot = g.older[int(slot)-sorted] {
			s.Scan(g.points[slot : slot+1])
			count++
		}
	}
	return count
}

// charge counts effort that a rebuild might have saved.
func (g *Grid) charge(effort int) {
	if g.changed {
		g.effort += effort
	}
}
