package paths

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A board is a Grid that counts the cells that are read.
type board struct {
	bounds image.Rectangle
	cost   func(image.Point) Cost
	least  Cost
	reads  int
}

func (b *board) Bounds() image.Rectangle { return b.bounds }
func (b *board) Least() Cost             { return b.least }

func (b *board) Costs(from image.Point, costs []Cost) {
	for i := range costs {
		cell := from.Add(image.Pt(i, 0))
		if !cell.In(b.bounds) {
			panic("a search has read outside the grid")
		}
		costs[i] = b.cost(cell)
		b.reads++
	}
}

// A puzzle is a random board with options, and a slow model of it.
type puzzle struct {
	*board
	Options
	cells []image.Point
}

func newPuzzle(r *rand.Rand) puzzle {
	corner := image.Pt(r.IntN(9)-4, r.IntN(9)-4)
	p := puzzle{board: &board{bounds: image.Rectangle{corner, corner.Add(image.Pt(1+r.IntN(18), 1+r.IntN(12)))}}}
	kinds := [][]Cost{{Wall, Unit, Unit, Unit}, {Wall, 500, Unit, 3 * Unit, 7777}, {1, MaxCost}}[r.IntN(3)]
	costs := map[image.Point]Cost{}
	for i := range p.bounds.Dx() * p.bounds.Dy() {
		cell := corner.Add(image.Pt(i%p.bounds.Dx(), i/p.bounds.Dx()))
		p.cells, costs[cell] = append(p.cells, cell), kinds[r.IntN(len(kinds))]
	}
	p.cost, p.least = func(cell image.Point) Cost { return costs[cell] }, min(Unit, kinds[1], max(kinds[0], 500*(1-min(kinds[0], 1))))
	p.Options = Options{Diagonal: r.IntN(2) == 0, Blocked: []image.Point{p.pick(r), {99, 99}}, Limit: float64(r.IntN(3) * r.IntN(9))}
	return p
}

func (p puzzle) pick(r *rand.Rand) image.Point { return p.cells[r.IntN(len(p.cells))] }

func (p puzzle) open(cell image.Point) bool {
	return p.cost(cell) != Wall && !slices.Contains(p.Blocked, cell)
}

// step returns the cost of one, which is endless if it is not allowed.
func (p puzzle) step(from, to image.Point) distance {
	switch i := slices.Index(steps[:noStep], to.Sub(from)); {
	case i < 0 || !p.open(to):
	case i < 4:
		return straight * distance(p.cost(to))
	case p.Diagonal && p.open(image.Pt(from.X, to.Y)) && p.open(image.Pt(to.X, from.Y)):
		return diagonal * distance(p.cost(to))
	}
	return endless
}

// distances relaxes every step until none improves. A wall has the distance of a path that starts in it.
func (p puzzle) distances(goals ...image.Point) map[image.Point]distance {
	known := map[image.Point]distance{}
	for pending := slices.DeleteFunc(slices.Clone(goals), func(g image.Point) bool { return !p.open(g) }); len(pending) > 0; pending = pending[1:] {
		to := pending[0]
		if slices.Contains(goals, to) && p.open(to) {
			known[to] = 0
		}
		for _, step := range steps[:noStep] {
			from := to.Add(step)
			old, seen := known[from]
			if d := known[to] + p.step(from, to); from.In(p.bounds) && d < endless && d <= p.limit() && (!seen || d < old) {
				known[from], pending = d, append(pending, from)
			}
		}
	}
	return known
}

func (p puzzle) walk(path []image.Point) (total distance) {
	for i := 1; i < len(path) && total < endless; i++ {
		total += p.step(path[i-1], path[i])
	}
	return total
}

func TestFindAgreesWithAModel(t *testing.T) {
	var s Searcher
	s.stamp = math.MaxUint16 - 100 // So that it goes round.
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 1))
		p := newPuzzle(r)
		from, to := p.pick(r), p.pick(r)
		want, reachable := p.distances(to)[from]
		path, cost, err := s.Find(nil, p.board, from, to, p.Options)
		if (err == nil) != reachable || reachable && (cost != want.number() || p.walk(path) != want || path[0] != from || path[len(path)-1] != to) {
			t.Fatalf("seed %d: got %v for %v (%v), want %v (%v)", seed, path, cost, err, want.number(), reachable)
		}
		if fresh, _, _ := new(Searcher).Find(nil, p.board, from, to, p.Options); !slices.Equal(fresh, path) {
			t.Fatalf("seed %d: a used searcher finds %v, and a new one %v", seed, path, fresh)
		}

		p.Closest, p.Diagonal = true, false
		path, cost, err = s.Find(nil, p.board, from, to, p.Options)
		if err != nil || p.walk(path).number() != cost {
			t.Fatalf("seed %d: the closest path is %v for %v: %v", seed, path, cost, err)
		}
		gap := func(c image.Point) int { return max(c.X-to.X, to.X-c.X) + max(c.Y-to.Y, to.Y-c.Y) }
		for _, cell := range p.cells {
			if gap(cell) >= gap(path[len(path)-1]) {
				continue
			}
			if _, ok := p.distances(cell)[from]; ok {
				t.Fatalf("seed %d: %v is closer to %v than the end of %v", seed, cell, to, path)
			}
		}
	}
}

func TestFlowAgreesWithAModel(t *testing.T) {
	var s Searcher
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 2))
		p := newPuzzle(r)
		goals := []image.Point{p.pick(r), p.pick(r), {-50, 0}}
		field, err := s.Flow(p.board, goals, p.Options)
		if err != nil {
			t.Fatal(err)
		}
		known := p.distances(goals...)
		for _, cell := range append(p.cells, image.Pt(40, 40)) {
			cost, step := field.At(cell)
			d, reachable := known[cell]
			want := math.Inf(1)
			if reachable && p.open(cell) {
				want = d.number()
			}
			next := cell.Add(step)
			if cost != want || (step != image.Point{}) != (d > 0) || d > 0 && p.step(cell, next)+known[next] != d {
				t.Fatalf("seed %d: %v has the cost %v and the step %v, want %v", seed, cell, cost, step, want)
			}
		}
	}
}

// crosses reports whether the line between two centres goes through the inside of a cell.
func crosses(from, to, cell image.Point) bool {
	d, c := to.Sub(from), cell.Sub(from)
	box := image.Rectangle{from, to}.Canon()
	return cell.In(image.Rectangle{box.Min, box.Max.Add(image.Pt(1, 1))}) &&
		2*math.Abs(float64(d.X*c.Y-d.Y*c.X)) < math.Abs(float64(d.X))+math.Abs(float64(d.Y))
}

func TestSightIsGeometryAndIsMutual(t *testing.T) {
	var s Searcher
	for seed := range uint64(2000) {
		r := rand.New(rand.NewPCG(seed, 3))
		from, to, wall := image.Pt(r.IntN(7), r.IntN(7)), image.Pt(r.IntN(7), r.IntN(7)), image.Pt(r.IntN(7), r.IntN(7))
		b := &board{bounds: image.Rect(0, 0, 7, 7), cost: func(c image.Point) Cost { return map[bool]Cost{false: Unit}[c == wall] }}
		visible, found := s.Sight(b, from, to)
		if want := wall == from || wall == to || !crosses(from, to, wall); visible != want || !visible && found != wall {
			t.Fatalf("from %v to %v past %v: got %v, %v", from, to, wall, visible, found)
		}
		p := newPuzzle(r)
		from, to = p.pick(r), p.pick(r)
		there, _ := s.Sight(p.board, from, to)
		if back, _ := s.Sight(p.board, to, from); there != back {
			t.Fatalf("seed %d: only one of %v and %v sees the other", seed, from, to)
		}
	}
}

func TestAShortSearchReadsLittleOfALargeGrid(t *testing.T) {
	var s Searcher
	b := &board{bounds: image.Rect(0, 0, 1000, 1000), least: Unit, cost: func(image.Point) Cost { return Unit }}
	path, _, err := s.Find(nil, b, image.Pt(500, 500), image.Pt(510, 490), Options{})
	if err != nil || len(path) != 21 || b.reads > 300 {
		t.Errorf("a path of %d cells took %d reads: %v", len(path), b.reads, err)
	}
	b.bounds = image.Rect(0, 0, 3000, 3000)
	if _, _, err := s.Find(nil, b, image.Pt(1, 1), image.Pt(2, 2), Options{}); !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}
