package paths

import (
	"image"
	"math/bits"
)

// A Searcher has the memory that searches reuse, which is 16 to 32 bytes for each cell of the largest grid.
// The zero value is ready to use, by one goroutine.
type Searcher struct {
	grid   Grid
	bounds image.Rectangle
	// nodes has the grid's rows, inside a border of walls. A node's x and y count from the border's corner.
	// The rows are turned around the slice, whose length is a power of two, by shift. That puts the start of
	// every path in the same place, so short searches all over a large grid stay in the CPU's cache.
	nodes         []node
	stride, shift int
	// offsets is how far each of the steps goes in nodes.
	offsets [2][4]int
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
	mark
}

type mark struct {
	stamp uint16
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

// The searches look at four neighbours at a time, the straight ones and then the diagonal, and keep a bit for
// each. Whether a neighbour is open, or is improved, is too hard for the CPU to predict to be a branch.

// lengths is that of the straight steps, and of the diagonal.
var lengths = [2]distance{straight, diagonal}

// corners returns a bit for each diagonal step that has both of its straight steps open.
func corners(open uint) uint { return open & (open>>1 | open<<3) & 15 }

// open returns 1 unless the node is a wall.
func (n *node) open() uint { return uint(-uint64(n.cost) >> 63) }

// beyond returns 1 if the node's distance is more than d.
func (n *node) beyond(d distance) uint { return uint((d - n.distance) >> 63) }

// four returns the straight or the diagonal neighbours of a node.
func four(nodes []node, i int, offsets *[4]int) (a, b, c, d *node) {
	mask := len(nodes) - 1
	return &nodes[(i+offsets[0])&mask], &nodes[(i+offsets[1])&mask], &nodes[(i+offsets[2])&mask], &nodes[(i+offsets[3])&mask]
}

// loadFour loads them.
func (s *Searcher) loadFour(x, y, kind int) {
	for _, step := range steps[4*kind : 4*kind+4] {
		s.at(image.Pt(x+step.X, y+step.Y))
	}
}

func (s *Searcher) begin(g Grid, start image.Point, o *Options) error {
	s.grid, s.bounds, s.work = g, g.Bounds(), 0
	if err := checkArea(s.bounds); err != nil {
		return err
	}
	s.stride, s.shift = strideFor(s.bounds.Dx()), 0
	if start.In(s.bounds) {
		p := s.inner(start)
		s.shift = -(p.Y*s.stride + p.X&^(spanLength-1))
	}
	for i, step := range steps[:noStep] {
		s.offsets[i/4][i%4] = step.Y*s.stride + step.X
	}
	if n := s.stride * (s.bounds.Dy() + 2); n > len(s.nodes) {
		s.nodes = make([]node, 1<<bits.Len(uint(n-1)))
	}
	s.stamp++
	if s.stamp == 0 {
		clear(s.nodes)
		s.stamp = 1
	}
	s.unreached, s.top, s.bottom = o.limit()+1, maxCells, 0
	s.queue.reset()
	for _, cell := range o.Blocked {
		if cell.In(s.bounds) {
			s.at(s.inner(cell)).cost = Wall
		}
	}
	return nil
}

// strideFor leaves room for the border, and whole spans.
func strideFor(width int) int { return (width + 2 + spanLength - 1) &^ (spanLength - 1) }

func (s *Searcher) index(x, y int) int { return (y*s.stride + x + s.shift) & (len(s.nodes) - 1) }

// inner returns the place of a cell's node.
func (s *Searcher) inner(cell image.Point) image.Point {
	return cell.Sub(s.bounds.Min).Add(image.Pt(1, 1))
}

func (s *Searcher) outer(p image.Point) image.Point { return p.Add(s.bounds.Min).Sub(image.Pt(1, 1)) }

// at returns a node, loaded.
func (s *Searcher) at(p image.Point) *node {
	n := &s.nodes[s.index(p.X, p.Y)]
	if n.stamp != s.stamp {
		s.load(p.X, p.Y)
	}
	return n
}

// load starts the nodes of the span that has one.
func (s *Searcher) load(x, y int) {
	first := x &^ (spanLength - 1)
	s.span = [spanLength]Cost{}
	if from, to := max(first, 1), min(first+spanLength, s.bounds.Dx()+1); from < to && y >= 1 && y <= s.bounds.Dy() {
		s.grid.Costs(s.outer(image.Pt(from, y)), s.span[from-first:to-first])
	}
	nodes, unreached, stamp := (*[spanLength]node)(s.nodes[s.index(first, y):]), s.unreached, s.stamp
	for i := range nodes {
		nodes[i] = node{unreached, s.span[i], mark{stamp: stamp, step: noStep}}
	}
	s.top, s.bottom, s.work = min(s.top, y), max(s.bottom, y), s.work+spanLength
}
