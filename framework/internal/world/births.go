package world

import (
	"maps"
	"slices"

	"github.com/tnxrun/tnx/storage"
)

// births follows, online, the entities of the simulation through a rollback. Ids are simulation state, so a
// redone tick may give one to another entity. An entity is the same one in both timelines if it
// is spawned in the same tick, and has the same type and numbers when that ends.
type births struct {
	// open has the spawns of the running tick, and recent those of the kept ones, in order.
	open   []storage.Entity
	recent []birth
	// undone has the handle that each spawn had before the redo in progress, and undoneAfter is where that began.
	undone      map[identity]storage.Handle
	undoneAfter storage.Tick
	// cosmetic has the cosmetic entities that it has spawned.
	cosmetic map[storage.Handle]bool
	// dead counts the spawns that have been undone for good.
	dead int
}

type birth struct {
	identity
	handle storage.Handle
}

type identity struct {
	tick storage.Tick
	// nth tells apart those that have the same sum.
	sum uint64
	nth int
}

// note records the spawns of the tick that is about to be published.
func (b *births) note(w *World) {
	var seen map[uint64]int
	if len(b.open) > 1 {
		seen = make(map[uint64]int, len(b.open))
	}
	for _, e := range b.open {
		id := identity{tick: w.Store.Tick(), sum: uint64(e.Type().Index())}
		for _, row := range w.Types[e.Type().Index()].numbers {
			id.sum = mix(id.sum, uint64(*e.Cell(row)))
		}
		if seen != nil {
			id.nth = seen[id.sum]
			seen[id.sum]++
		}
		b.recent = append(b.recent, birth{id, e.Handle()})
	}
	b.open = b.open[:0]
}

// after returns the index of the first recent spawn that is later than a tick.
func (b *births) after(tick storage.Tick) int {
	i, _ := slices.BinarySearchFunc(b.recent, tick+1, func(x birth, tick storage.Tick) int { return int(x.tick - tick) })
	return i
}

func (b *births) rewound(last storage.Tick) {
	first, end := b.after(last), len(b.recent)
	if b.undone == nil {
		b.undone, b.undoneAfter, b.cosmetic = map[identity]storage.Handle{}, last, map[storage.Handle]bool{}
	} else { // The later ones are from a redo that never ended, and nothing outside has seen them.
		end, b.undoneAfter = max(first, b.after(b.undoneAfter)), min(b.undoneAfter, last)
	}
	for _, undone := range b.recent[first:end] {
		b.undone[undone.identity] = undone.handle
	}
	b.recent, b.open = b.recent[:first], b.open[:0]
}

// settle ends a redo, and returns the handles that have changed their meaning.
func (b *births) settle() (renamed map[storage.Handle]storage.Handle) {
	renamed = map[storage.Handle]storage.Handle{}
	for _, again := range b.recent[b.after(b.undoneAfter):] {
		if was, ok := b.undone[again.identity]; ok && was != again.handle {
			renamed[was] = again.handle
		}
		delete(b.undone, again.identity)
	}
	for _, was := range slices.Sorted(maps.Values(b.undone)) {
		renamed[was] = storage.NeverIssued(b.dead)
		b.dead++
	}
	b.undone = nil
	return renamed
}

// BornAfter reports whether an entity was spawned after a tick that is kept. It knows that only online.
func (w *World) BornAfter(h storage.Handle, tick storage.Tick) bool {
	b := &w.births
	return slices.ContainsFunc(b.recent[b.after(tick):], func(x birth) bool { return x.handle == h }) ||
		slices.ContainsFunc(b.open, func(e storage.Entity) bool { return e.Handle() == h })
}
