package nearby

import (
	"math/bits"

	"github.com/tnxrun/tnx/plugins/nearby/internal/spatial"
	"github.com/tnxrun/tnx/storage"
)

// scansPerUpdate is how often a type can be scanned in the time that updating every entity takes.
const scansPerUpdate = 6

// A feed keeps a spatial index in step with the entities of a type, if that is worth it.
//
// Call the time between two moves of most of the entities a round. An update at the start of
// one is repaid only if several calls follow, and the last round is taken as a guide to that.
type feed struct {
	typ      *storage.Type
	position position
	apply    func([]spatial.Update)

	watch *storage.Watch // nil until the first call
	// behind is set if changes have been taken from the watch and not applied.
	behind bool
	// calls counts those of this round, and callsBefore those of the last.
	calls, callsBefore int
	updates            [64]spatial.Update
}

// catchUp brings the index up to date for a call, or returns false if the call had better scan.
func (f *feed) catchUp() bool {
	if f.watch == nil {
		f.watch = f.typ.Watch(f.position[:]...)
	}
	changed := f.watch.Len()
	if changed > f.typ.Len()/2+len(f.updates) {
		f.calls, f.callsBefore = 0, f.calls
		f.behind = f.behind || f.callsBefore <= scansPerUpdate
	}
	f.calls++
	switch {
	case f.behind && f.calls <= scansPerUpdate:
		for more := true; more; {
			_, more = f.watch.Next()
		}
		return false
	case f.behind:
		f.watch.Invalidate()
		f.behind = false
	case changed == 0:
		return true
	}
	for change, ok := f.watch.Next(); ok; change, ok = f.watch.Next() {
		f.apply(f.read(&change))
	}
	return true
}

func (f *feed) read(c *storage.Change) []spatial.Update {
	n := 0
	for lanes := c.Dead; lanes != 0; lanes &= lanes - 1 {
		f.updates[n] = spatial.Update{Key: spatial.Key(c.Position + bits.TrailingZeros64(lanes))}
		n++
	}
	if c.Alive == 0 {
		return f.updates[:n]
	}
	at, kind := f.position.read(c.Chunk), f.position.kind()
	ids := c.Chunk.Handles()[c.Lane:]
	xs, ys, zs := at.x[c.Lane:][:len(ids)], at.y[c.Lane:][:len(ids)], at.z[c.Lane:][:len(ids)]
	first := spatial.Key(c.Position)
	for lanes := c.Alive; lanes != 0; lanes &= lanes - 1 {
		i, u := bits.TrailingZeros64(lanes), &f.updates[n]
		u.ID, u.Key = ids[i], first+spatial.Key(i)
		u.X, u.Y, u.Z = coordinate(xs[i], kind), coordinate(ys[i], kind), coordinate(zs[i], kind)
		n++
	}
	return f.updates[:n]
}
