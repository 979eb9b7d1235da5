package paths

import "image"

// A Searcher has the memory that searches reuse, which is 16 bytes for each cell of the largest grid.
// The zero value is ready to use, by one goroutine.
type Searcher struct {
	grid   Grid
	bounds image.Rectangle
	// nodes has the grid's rows, inside a border of walls. A node's x and y count from the border's corner.
	nodes  []node
	stride int
	// offsets is how far each of the steps goes in nodes.
	offsets [8]int
	// stamp marks the nodes that this search has loaded. All others hold leftovers.
	stamp uint16
	// unreached is the distance that a node starts with: just over the limit.
	unreached distance
	queue     queue
	span      [spanLength]Cost
	// top and bottom are the first and last rows that have been loaded.
	top, bottom int
	// work counts the instructions that the search is worth.
	work int
}

// A node is what a search knows of a cell.
type node struct {
	distance distance
	cost     Cost
	stamp    uint16
	// step is the one that reached the node, or noStep.
	step uint8
	// closed is set once the distance is final.
	closed bool
}

// steps has the straight ones first. Diagonal step 4+i goes between straight steps i and i+1.
var steps = [noStep + 1]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

const (
	noStep = 8
	// spanLength is how many cells of a row are loaded together.
	spanLength = 8
	// closeWork is the instructions for looking around a node. Loading one takes 1.
	closeWork = 4
)

// corners returns a bit for each diagonal step that has both of its straight steps open.
func corners(open uint8) uint8 { return open & (open>>1 | open<<3) & 15 << 4 }

func (s *Searcher) begin(g Grid, o *Options) error {
	s.grid, s.bounds, s.work = g, g.Bounds(), 0
	if err := checkArea(s.bounds); err != nil {
		return err
	}
	s.stride = s.bounds.Dx() + 2
	for i := range s.offsets {
		s.offsets[i] = steps[i].Y*s.stride + steps[i].X
	}
	if n := s.stride * (s.bounds.Dy() + 2); n > len(s.nodes) {
		s.nodes = make([]node, n)
	}
	s.stamp++
	if s.stamp == 0 {
		clear(s.nodes)
		s.stamp = 1
	}
	s.unreached, s.top, s.bottom = o.limit()+1, MaxCells, 0
	s.queue.reset()
	for _, cell := range o.Blocked {
		if cell.In(s.bounds) {
			s.at(s.inner(cell)).cost = Wall
		}
	}
	return nil
}

// inner returns the place of a cell's node.
func (s *Searcher) inner(cell image.Point) image.Point {
	return cell.Sub(s.bounds.Min).Add(image.Pt(1, 1))
}

func (s *Searcher) outer(p image.Point) image.Point { return p.Add(s.bounds.Min).Sub(image.Pt(1, 1)) }

// at returns a node, loaded.
func (s *Searcher) at(p image.Point) *node {
	n := &s.nodes[p.Y*s.stride+p.X]
	if n.stamp != s.stamp {
		s.load(p.X, p.Y)
	}
	return n
}

// load starts the nodes of the span that has one.
func (s *Searcher) load(x, y int) {
	first := x &^ (spanLength - 1)
	end := min(first+spanLength, s.stride)
	s.span = [spanLength]Cost{}
	if from, to := max(first, 1), min(end, s.stride-1); from < to && y >= 1 && y <= s.bounds.Dy() {
		s.grid.Costs(s.outer(image.Pt(from, y)), s.span[from-first:to-first])
	}
	nodes, fresh := s.nodes[y*s.stride+first:y*s.stride+end], node{distance: s.unreached, stamp: s.stamp, step: noStep}
	for i := range nodes {
		fresh.cost = s.span[i%spanLength]
		nodes[i] = fresh
	}
	s.top, s.bottom, s.work = min(s.top, y), max(s.bottom, y), s.work+spanLength
}
