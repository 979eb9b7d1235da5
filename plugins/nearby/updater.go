package nearby

import (
	"math/bits"
	"slices"

	"github.com/tnxrun/tnx/plugins/nearby/internal/spatial"
	"github.com/tnxrun/tnx/storage"
)

// scansPerUpdate is how often a type can be scanned in the time that updating every entity takes.
const scansPerUpdate = 6

// An updater keeps a spatial index in step with the entities of a type, if that is worth it.
//
// Call the time between two moves of most of the entities a round. An update at the start of
// one is repaid only if several calls follow, and the last round is taken as a guide to that.
type updater struct {
	typ      *storage.Type
	position position
	// others is the rows besides those whose changes apply is told of.
	others []*storage.Row
	apply  func(storage.Change, []spatial.Update)

	watch *storage.Watch // nil until the first call
	// behind is set if changes have been taken from the watch and not applied.
	behind bool
	// calls counts those of this round, and callsBefore those of the last.
	calls, callsBefore int
	updates            [64]spatial.Update
}

// catchUp brings the index up to date for a call, or returns false if the call had better scan.
func (u *updater) catchUp() bool {
	if u.watch == nil {
		u.watch = u.typ.Watch(slices.Concat(u.position[:], u.others)...)
	}
	changed := u.watch.Len()
	if changed > u.typ.Len()/2+len(u.updates) {
		u.calls, u.callsBefore = 0, u.calls
		u.behind = u.behind || u.callsBefore <= scansPerUpdate
	}
	u.calls++
	switch {
	case u.behind && u.calls <= scansPerUpdate:
		for more := true; more; {
			_, more = u.watch.Next()
		}
		return false
	case u.behind:
		u.watch.Invalidate()
		u.behind = false
	case changed == 0:
		return true
	}
	for change, ok := u.watch.Next(); ok; change, ok = u.watch.Next() {
		u.apply(change, u.read(&change))
	}
	return true
}

func (u *updater) read(c *storage.Change) []spatial.Update {
	n := 0
	for lanes := c.Dead; lanes != 0; lanes &= lanes - 1 {
		u.updates[n] = spatial.Update{Key: spatial.Key(c.Position + bits.TrailingZeros64(lanes))}
		n++
	}
	if c.Alive == 0 {
		return u.updates[:n]
	}
	at, kind := u.position.read(c.Chunk), u.position.kind()
	ids := c.Chunk.Handles()[c.Lane:]
	xs, ys, zs := at.x[c.Lane:][:len(ids)], at.y[c.Lane:][:len(ids)], at.z[c.Lane:][:len(ids)]
	first := spatial.Key(c.Position)
	for lanes := c.Alive; lanes != 0; lanes &= lanes - 1 {
		i, to := bits.TrailingZeros64(lanes), &u.updates[n]
		to.ID, to.Key = ids[i], first+spatial.Key(i)
		to.X, to.Y, to.Z = coordinate(xs[i], kind), coordinate(ys[i], kind), coordinate(zs[i], kind)
		n++
	}
	return u.updates[:n]
}
