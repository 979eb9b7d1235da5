package spatial

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/storage"
)

// A shape draws a place in about a unit box.
type shape func(r *rand.Rand) [3]float64

var shapes = map[string]shape{
	"xz":     func(r *rand.Rand) [3]float64 { return [3]float64{r.Float64(), 7, r.Float64()} },
	"xy":     func(r *rand.Rand) [3]float64 { return [3]float64{r.Float64() / 2, r.Float64(), 0} },
	"yz":     func(r *rand.Rand) [3]float64 { return [3]float64{0, -r.Float64(), r.Float64()} },
	"volume": func(r *rand.Rand) [3]float64 { return [3]float64{r.Float64(), r.Float64(), r.Float64()} },
	"line":   func(r *rand.Rand) [3]float64 { return [3]float64{0, 0, r.Float64()} },
	"pile":   func(*rand.Rand) [3]float64 { return [3]float64{1, 1, 1} },
	"lattice": func(r *rand.Rand) [3]float64 {
		return [3]float64{float64(r.IntN(16)) / 16, 0, float64(r.IntN(16)) / 16}
	},
	"clusters": func(r *rand.Rand) [3]float64 {
		return [3]float64{float64(r.IntN(3)) + r.Float64()/1024, 0, float64(r.IntN(2)) + r.Float64()/1024}
	},
	"outliers": func(r *rand.Rand) [3]float64 {
		if r.IntN(200) == 0 {
			return [3]float64{-1e6, 1e5, 1e4}
		}
		return [3]float64{r.Float64(), 0, r.Float64()}
	},
}

// A trial changes a set of points at random, and checks both indexes against sorting them all.
type trial struct {
	*testing.T
	random *rand.Rand
	shape  shape
	scale  float64
	points []Point // by key
	lastID storage.Handle
	grid   Grid
	tree   Tree
	sieve  Sieve
	labels map[storage.Handle][]float64
	search Search
}

func (t *trial) place() Point {
	at := t.shape(t.random)
	round := func(v float64) float64 { return float64(float32(v * t.scale)) }
	return Point{X: round(at[0]), Y: round(at[1]), Z: round(at[2])}
}

func (t *trial) change(count int) {
	if t.labels == nil {
		t.labels = map[storage.Handle][]float64{}
	}
	var updates []Update
	kind := t.random.IntN(6)
	for range count {
		key := t.random.IntN(len(t.points))
		p, to := &t.points[key], t.place()
		switch {
		case kind == 0:
			*p = Point{}
		case kind == 1 || p.ID == 0:
			t.lastID++
			*p, p.ID = to, t.lastID*7919%1000003
		case kind == 2:
			p.X, p.Y, p.Z = to.X, to.Y, to.Z
		default:
			creep := func(from, to float64) float64 { return float64(float32(from + (to-from)/64)) }
			p.X, p.Y, p.Z = creep(p.X, to.X), creep(p.Y, to.Y), creep(p.Z, to.Z)
		}
		updates = append(updates, Update{*p, Key(key)})
		// The first label goes by place, so that whole nodes share it.
		t.labels[p.ID] = []float64{float64(oneIf(p.X > p.Y != (t.random.IntN(40) == 0))), float64(t.random.IntN(3))}
		t.sieve.Apply(Update{*p, Key(key)}, t.labels[p.ID])
	}
	t.grid.Apply(updates)
	t.tree.Apply(updates)
}

func (t *trial) check() {
	at, other := t.place(), t.points[t.random.IntN(len(t.points))]
	if t.random.IntN(8) == 0 {
		at.X, at.Y = at.X*-30, at.Y+t.scale
	}
	distance := func(p Point) float64 { return square(p.X-at.X, p.Y-at.Y, p.Z-at.Z) }
	radii := []float64{0, t.scale / 4096, t.scale / 16, t.scale / 16, t.scale / 4, math.Sqrt(distance(other)), math.Inf(1)}
	q := Query{Centre: [3]float64{at.X, at.Y, at.Z}, Radius: radii[t.random.IntN(len(radii))]}
	if t.random.IntN(2) == 0 {
		q.Except = other.ID
	}
	box := Box{Low: [3]float64{-math.MaxFloat64, math.Inf(-1), math.Inf(-1)}, High: [3]float64{math.Inf(1), math.Inf(1), math.Inf(1)}}
	if t.random.IntN(3) == 0 {
		q.Box = &box
		corner := t.place()
		for axis := range 1 + t.random.IntN(3) {
			box.Low[axis], box.High[axis] = min(corner.along(axis), other.along(axis)), max(corner.along(axis), other.along(axis))
		}
	}
	q.Limit = []int{0, 0, 0, 1, 3, 40}[t.random.IntN(6)]
	want := slices.DeleteFunc(slices.Clone(t.points), func(p Point) bool {
		return p.ID == 0 || p.ID == q.Except || math.Sqrt(distance(p)) > q.Radius || !box.holds(&p)
	})
	slices.SortFunc(want, func(a, b Point) int { return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(a.ID, b.ID)) })

	avoided := []float64{float64(t.random.IntN(3)), float64(t.random.IntN(6))}
	for _, index := range []string{"grid", "tree", "sieve"} {
		if index == "sieve" {
			want = slices.DeleteFunc(want, func(p Point) bool { return t.labels[p.ID][0] == avoided[0] || t.labels[p.ID][1] == avoided[1] })
		}
		first := want[:min(len(want), cmp.Or(q.Limit, len(want)))]
		ask := func(nearest bool) *Search {
			q.Nearest = nearest
			t.search.Begin(&q)
			if index == "sieve" {
				t.sieve.Search(&t.search, avoided)
			} else if index == "tree" || !t.grid.Search(&t.search) {
				t.tree.Search(&t.search)
			}
			return &t.search
		}
		if got := ask(false).Hits(); !slices.EqualFunc(got, first, func(h Hit, p Point) bool { return h.ID == p.ID }) {
			t.Fatalf("%s: %+v finds %v, want %v", index, q, got, first)
		}
		if got, want := ask(true).Nearest(), append(want, Point{})[0].ID; got != want {
			t.Fatalf("%s: %+v finds %v, want %v", index, q, got, want)
		}
	}
}

func TestIndexesMatchASort(t *testing.T) {
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			for seed, c := range []struct {
				keys  int
				scale float64
			}{{5, 1}, {60, 0x1p-130}, {400, 0x1p100}, {1500, 100}} {
				trial := &trial{T: t, random: rand.New(rand.NewPCG(uint64(seed), 0)), shape: shape, scale: c.scale, points: make([]Point, c.keys)}
				for range 40 {
					trial.change([]int{1, 10, c.keys / 4, 3 * c.keys}[trial.random.IntN(4)])
					for range trial.random.IntN(16) {
						trial.check()
					}
				}
			}
		})
	}
}

// declines puts count points in the grid, and returns how many of some searches it then declines.
func (t *trial) declines(count, searches int) (declined int) {
	for key := range count {
		u := Update{t.place(), Key(key)}
		u.ID = storage.Handle(key + 1)
		t.grid.Apply([]Update{u})
	}
	for i := range searches {
		at := t.place()
		t.search.Begin(&Query{Centre: [3]float64{at.X, at.Y, at.Z}, Radius: []float64{0.1, math.Inf(1)}[i%2], Nearest: i%2 == 1})
		declined += oneIf(!t.grid.Search(&t.search))
	}
	return declined
}

func TestTheGridComesToSuitAnEvenCrowd(t *testing.T) {
	for _, name := range []string{"xz", "xy", "yz", "volume", "line", "outliers"} {
		// The crowd begins as a pile, to which no layout can be fitted.
		crowd := &trial{random: rand.New(rand.NewPCG(1, 2)), scale: 100, shape: shapes["pile"]}
		if declined := crowd.declines(5000, 1000); declined < 900 {
			t.Errorf("the grid declined only %d of 1000 searches of a pile", declined)
		}
		crowd.shape = shapes[name]
		crowd.declines(5000, 1000)
		if declined := crowd.declines(0, 1000); declined > 10 {
			t.Errorf("%s: the grid declined %d of 1000 searches", name, declined)
		}
	}
}
