package physics

import (
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/systems/geom"
)

// The broad phase gives each body more room than it needs, and a list of those whose room
// meets its own. Only a body that leaves its room searches the tree.
const (
	// Room is this part of the body's size all round, and this many steps ahead.
	roomShare, stepsAhead = 0.2, 40
	// A step may have this many contacts, and contactsPerBody more for each body.
	spareContacts, contactsPerBody = 200_000, 16
	linksPerContact                = 16
)

func (w *world) contactLimit() int { return spareContacts + contactsPerBody*w.bodies }

// place makes sure that a body's room holds its reach.
func (w *world) place(b *body) {
	if b.leaf != 0 && b.room.Contains(&b.reach) {
		return
	}
	size := min(b.Half.X, min(b.Half.Y, b.Half.Z))
	b.room = b.reach
	if b.motion != static {
		// A bullet's path would meet far more than it is worth looking at in every step.
		ahead := b.Move.Linear.Scale(stepsAhead).Min(geom.Splat(8 * size)).Max(geom.Splat(-8 * size))
		b.room = b.room.Grow(float64(roomShare * size)).Sweep(ahead)
	}
	if w.links > linksPerContact*w.contactLimit() {
		w.jammed = b // The step fails, and a heap of coincident bodies takes no more memory first.
	} else {
		w.link(b) // First, since a search is the quickest way to bring the nodes into the cache.
	}
	g := w.groveOf(b)
	if b.leaf != 0 {
		g.Remove(b.leaf)
	}
	b.leaf, g.layers = g.Insert(b.room, b.proxy), g.layers|b.layer
}

func (w *world) link(b *body) {
	w.search(&b.room, b.mask, b.nature.meets)
	w.found = slices.DeleteFunc(w.found, func(other *proxy) bool { return other == b.proxy || !b.meets(other.body) })
	slices.SortFunc(w.found, proxiesByRank)
	w.relink(b, w.found)
}

// uproot takes a body out of the broad phase.
func (w *world) uproot(b *body) {
	if b.leaf != 0 {
		w.groveOf(b).Remove(b.leaf)
		w.relink(b, nil)
		b.leaf = 0
	}
}

// relink gives a body new neighbours, and tells those that it gains and loses.
func (w *world) relink(b *body, neighbours []*proxy) {
	for old, now := b.neighbours, neighbours; len(old) > 0 || len(now) > 0; {
		switch {
		case len(old) > 0 && len(now) > 0 && old[0] == now[0]:
			old, now = old[1:], now[1:]
		case len(now) == 0 || len(old) > 0 && old[0].rank <= now[0].rank:
			list := old[0].body.neighbours
			i, _ := slices.BinarySearchFunc(list, b.proxy, proxiesByRank)
			old[0].body.neighbours, old = slices.Delete(list, i, i+1), old[1:]
		default:
			list := now[0].body.neighbours
			i, _ := slices.BinarySearchFunc(list, b.proxy, proxiesByRank)
			now[0].body.neighbours, now = slices.Insert(list, i, b.proxy), now[1:]
		}
	}
	w.links += 2 * (len(neighbours) - len(b.neighbours))
	if len(neighbours) <= len(b.few) {
		b.neighbours = b.few[:0]
	}
	b.neighbours = append(b.neighbours[:0], neighbours...)
}

// replant drops the whole cache, whose lists of neighbours a jam has left incomplete.
func (w *world) replant() {
	for _, k := range w.kinds {
		k.blocks = nil
	}
	w.groves, w.bodies, w.links, w.changed, w.jammed = nil, 0, 0, nil, nil
	w.forget()
}

func (w *world) crowded(b *body) error {
	return w.blame(b, diag.Errorf(diag.Pos{}, "too many bodies overlap: %d bodies may have %d contacts", w.bodies, w.contactLimit()).
		WithHint("spread them out as they spawn, with a range such as PosX = { min = -20, max = 20 }"))
}
