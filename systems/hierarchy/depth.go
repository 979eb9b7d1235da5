package hierarchy

import (
	"slices"

	"github.com/tnxrun/tnx/storage"
)

// The depths of a link that has none yet.
const (
	unknown = -1
	onTrail = -2
)

// A Fault is an arrangement that cannot be followed. One of its fields is set.
type Fault struct {
	// Cycle lists entities that are each a child of the next, and the last of the first. It starts
	// with the least by storage.Compare.
	Cycle []storage.Entity
	// Dependent is an entity of the simulation whose parent is cosmetic.
	Dependent *storage.Entity
}

func (f *Forest) unrank(l *link) {
	f.unplan(l)
	if l.depth != unknown {
		l.depth, f.unranked = unknown, append(f.unranked, l)
	}
}

// rank finds the depths of the links that have changed, and of all below them. It visits each of those
// once, however long a chain is. After a fault, they are still to be found.
func (f *Forest) rank() *Fault {
	for i := 0; i < len(f.reparented); i++ {
		for l := f.first[f.reparented[i]]; l != nil; l = l.next {
			if l.depth != unknown {
				f.unrank(l)
				f.reparented = append(f.reparented, l.self)
			}
		}
	}
	f.reparented = f.reparented[:0]

	var trail []*link
	for _, l := range f.unranked {
		if l.crossesSides() {
			return &Fault{Dependent: new(l.entity())}
		}
		for trail = trail[:0]; l != nil && l.depth == unknown; l = f.above(l) {
			l.depth, trail = onTrail, append(trail, l)
		}
		if l != nil && l.depth == onTrail {
			return cycle(trail, l)
		}
		depth := int32(0)
		if l != nil {
			depth = l.depth + 1
		}
		for _, below := range slices.Backward(trail) {
			below.depth = depth
			depth++
		}
	}
	f.unranked = f.unranked[:0]
	return nil
}

// cycle abandons a trail that has come back to one of its links.
func cycle(trail []*link, again *link) *Fault {
	var members []storage.Entity
	for _, l := range trail {
		l.depth = unknown
		if l == again || members != nil {
			members = append(members, l.entity())
		}
	}
	least := slices.Index(members, slices.MinFunc(members, storage.Compare))
	return &Fault{Cycle: slices.Concat(members[least:], members[:least])}
}
