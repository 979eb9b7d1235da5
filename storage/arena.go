package storage

import (
	"fmt"
	"slices"
)

// A Column is an entity's EntityCacheIndex: its place in every row of every tier.
type Column int

// A Range is the columns from Start up to, but not including, End.
type Range struct{ Start, End Column }

// Len returns the number of columns.
func (r Range) Len() int { return int(r.End - r.Start) }

// A FullError reports a spawn for which there is no room.
type FullError struct {
	Type      *Type
	Partition Partition
	// Limit is the size of the arena, or of the partition's budget if Budget is set.
	Limit  int
	Budget bool
}

func (e *FullError) Error() string {
	if e.Budget {
		return fmt.Sprintf("the %s partition has reached its budget of %d entities", e.Partition, e.Limit)
	}
	return fmt.Sprintf("the arena of the %s partition is full: its %d columns have no room for another chunk of %d",
		e.Partition, e.Limit, e.Type.capacity)
}

// A bucket hands out the columns of one partition. It measures them as distances
// from its own end of the arena, so that one allocator serves both directions.
type bucket struct {
	arena      Range
	descending bool
	opposite   *bucket
	frontier   int
	holes      []hole // sorted, and never touching each other or the frontier

	// changed is set by a claim or a return, until room has been checked.
	changed bool

	budget, taken int
}

type hole struct{ at, size int }

func (s *Store) layOutArenas() {
	c, b := &s.config, &s.buckets
	renderable, cached := Range{0, Column(c.MaxRenderable)}, Range{Column(c.MaxRenderable), Column(c.MaxCached)}
	b[Render] = bucket{arena: renderable, opposite: &b[Dual], budget: c.RenderBudget}
	b[Dual] = bucket{arena: renderable, opposite: &b[Render], budget: c.DualBudget, descending: true}
	b[Phys] = bucket{arena: cached, opposite: &b[Logic], budget: c.PhysBudget}
	b[Logic] = bucket{arena: cached, opposite: &b[Phys], descending: true}
}

// Range returns the columns that a partition has grown over.
func (s *Store) Range(p Partition) Range { return s.buckets[p].columns(0, s.buckets[p].frontier) }

// PhysicsRange returns the one span that holds DUAL and PHYS, and nothing else.
func (s *Store) PhysicsRange() Range { return Range{s.Range(Dual).Start, s.Range(Phys).End} }

func (b *bucket) columns(at, size int) Range {
	if b.descending {
		return Range{b.arena.End - Column(at+size), b.arena.End - Column(at)}
	}
	return Range{b.arena.Start + Column(at), b.arena.Start + Column(at+size)}
}

func (b *bucket) distance(r Range) int {
	if b.descending {
		return int(b.arena.End - r.End)
	}
	return int(r.Start - b.arena.Start)
}

func (b *bucket) hasHole(size, before int) bool {
	return slices.ContainsFunc(b.holes, func(h hole) bool { return h.size >= size && h.at < before })
}

func (b *bucket) holeColumns() (columns int) {
	for _, h := range b.holes {
		columns += h.size
	}
	return columns
}

// claim takes the free run of columns that is nearest to the bucket's end.
func (b *bucket) claim(size int) (Range, bool) {
	b.changed = true
	for i, h := range b.holes {
		if h.size < size {
			continue
		}
		b.holes[i] = (hole{h.at + size, h.size - size})
		if h.size == size {
			b.holes = slices.Delete(b.holes, i, i+1)
		}
		return b.columns(h.at, size), true
	}
	if b.frontier+size+b.opposite.frontier > b.arena.Len() {
		return Range{}, false
	}
	b.frontier += size
	return b.columns(b.frontier-size, size), true
}

func (b *bucket) giveBack(r Range) {
	b.changed = true
	freed := hole{b.distance(r), r.Len()}
	from, _ := slices.BinarySearchFunc(b.holes, freed.at, func(h hole, at int) int { return h.at - at })
	to := from
	if to < len(b.holes) && b.holes[to].at == freed.at+freed.size {
		freed.size += b.holes[to].size
		to++
	}
	if from > 0 && b.holes[from-1].at+b.holes[from-1].size == freed.at {
		from--
		freed = hole{b.holes[from].at, b.holes[from].size + freed.size}
	}
	if freed.at+freed.size == b.frontier {
		b.frontier, b.holes = freed.at, b.holes[:from]
		return
	}
	b.holes = slices.Replace(b.holes, from, to, freed)
}
