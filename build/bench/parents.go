package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tnxrun/tnx/storage"
)

const childCount = 100_000

// parentComparisons times only the following, of parents that move and turn in every tick.
func parentComparisons(w workshop) (all []comparison) {
	for _, c := range []struct {
		name, title string
		parents     int
		order       string
	}{
		{"few", "1,000 children each", 100, "together"},
		{"dealt", "1,000 children each, dealt in turn", 100, "dealt"},
		{"each", "one child each", childCount, "together"},
		{"shuffled", "100,000 parents, chosen at random", childCount, "shuffled"},
	} {
		set := []string{fmt.Sprint("bench_parents.parents=", c.parents), "bench_parents.order=" + c.order}
		ours := w.following(c.title, set...)
		all = append(all,
			comparison{"parents/" + c.name, ours, w.followingInGo("Go loop with a ring, "+c.title, 8, set...), timesAsFast},
			comparison{"parents/" + c.name + "-no-ring", ours, w.followingInGo("Go loop, "+c.title, 0, set...), timesAsFast})
	}
	each := all[4].subject
	return append(all,
		comparison{"parents/at-rest", w.following("one child each, at rest", "bench_parents.parents=100000", "bench_parents.moving=false"), each, timesAsFast},
		comparison{"parents/replaced", w.following("one child each, 100 families replaced in each tick", "bench_parents.parents=100000", "bench_parents.replaced=100"), each, timesAsLong},
		comparison{"parents/fixed", w.following("one child each, Fixed32", "bench_parents.parents=100000", "numeric=fixed"), each, timesAsLong})
}

// A follower is a world whose ticks count only for the time of the zone in which children follow.
type follower struct{ world }

func (w workshop) following(name string, set ...string) *contestant {
	return &contestant{name: "tnx, " + name, entities: childCount, warmUp: shortWarmUp, start: func() (simulation, error) {
		started, err := w.world("bench_parents", set...)
		if err != nil {
			return nil, err
		}
		started.MeasureZones()
		return follower{started}, nil
	}}
}

func (f follower) spent() (total time.Duration) {
	for _, z := range f.Stats().Zones {
		if z.Name == "parents" {
			total += z.Total
		}
	}
	return total
}

func (f follower) advance(ticks int) (times []time.Duration, err error) {
	for range ticks {
		before := f.spent()
		err = errors.Join(err, f.Step())
		times = append(times, f.spent()-before)
	}
	return times, err
}

// A goFamily is parents and children in plain Go. A child names its parent by index.
type goFamily struct {
	goLoop
	parents, offsets []transform
	parentOf         []int32
}

// followingInGo starts from the state of the mod, and is checked against it.
func (w workshop) followingInGo(name string, frames int, set ...string) *contestant {
	return &contestant{name: name, entities: childCount, warmUp: shortWarmUp, start: func() (_ simulation, err error) {
		source, err := w.world("bench_parents", set...)
		if err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, source.Close()) }()
		if _, err := source.advance(shortWarmUp); err != nil {
			return nil, err
		}
		g, want := source.goFamily()
		for range frames {
			g.ring = append(g.ring, components{transforms: make([]transform, len(want))})
		}
		g.follow()
		near := func(a, b transform) bool {
			return math.Abs(float64(a.x-b.x))+math.Abs(float64(a.y-b.y))+math.Abs(float64(a.z-b.z))+math.Abs(float64(a.rotation[0]-b.rotation[0])) < 1e-4
		}
		if !slices.EqualFunc(g.now.transforms, want, near) {
			return nil, errors.New("its children are not where tnx has them")
		}
		return g, nil
	}}
}

// goFamily returns a copy whose children have yet to be placed, and where the world has them.
func (w world) goFamily() (g *goFamily, placed []transform) {
	read := func(e storage.Entity, rows []*storage.Row) transform {
		at := func(i int) float32 { return float32(e.Get(rows[i])) }
		return transform{at(0), at(1), at(2), [4]float32{at(3), at(4), at(5), at(6)}}
	}
	g, indexes := &goFamily{}, map[storage.Entity]int32{}
	for _, t := range w.Store().Types() {
		pose, link := w.Rows(w.Definition(t), "Transform."), w.Rows(w.Definition(t), "Parent.")
		cursor := storage.NewCursor([]*storage.Type{t})
		for e, ok := cursor.Next(); ok; e, ok = cursor.Next() {
			if parent, isChild := w.Parent(e); isChild {
				placed, g.offsets, g.parentOf = append(placed, read(e, pose)), append(g.offsets, read(e, link[1:])), append(g.parentOf, indexes[parent])
			} else {
				indexes[e], g.parents = int32(len(g.parents)), append(g.parents, read(e, pose))
			}
		}
	}
	g.now.transforms = make([]transform, len(placed))
	g.rule = func(now, frame *components, _ float32) {
		g.follow()
		if frame != nil {
			copy(frame.transforms, now.transforms)
		}
	}
	return g, placed
}

func (g *goFamily) follow() {
	children := g.now.transforms
	offsets, parentOf := g.offsets[:len(children)], g.parentOf[:len(children)]
	for i := range children {
		c, o, p := &children[i], &offsets[i], &g.parents[parentOf[i]]
		x, y, z, w := p.rotation[0], p.rotation[1], p.rotation[2], p.rotation[3]
		scale := 2 / (x*x + y*y + z*z + w*w)
		tx, ty, tz := (y*o.z-z*o.y)*scale, (z*o.x-x*o.z)*scale, (x*o.y-y*o.x)*scale
		c.x = p.x + o.x + w*tx + y*tz - z*ty
		c.y = p.y + o.y + w*ty + z*tx - x*tz
		c.z = p.z + o.z + w*tz + x*ty - y*tx
		rx, ry, rz, rw := o.rotation[0], o.rotation[1], o.rotation[2], o.rotation[3]
		c.rotation[0] = w*rx + x*rw + y*rz - z*ry
		c.rotation[1] = w*ry + y*rw + z*rx - x*rz
		c.rotation[2] = w*rz + z*rw + x*ry - y*rx
		c.rotation[3] = w*rw - x*rx - y*ry - z*rz
	}
}
