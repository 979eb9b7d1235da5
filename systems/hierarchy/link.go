package hierarchy

import (
	"math/bits"

	"github.com/tnxrun/tnx/storage"
)

// A group is the links of one chunk.
type group struct {
	typ     *entityType
	chunk   *storage.Chunk
	links   []link // by lane
	batches []*batch
	// seats has, by lane, where the batches expect a child and its parent.
	seats []seat
	// changed has the lanes whose links the batches have yet to take in. The group is in the forest's
	// unplanned while there are any.
	changed []uint16
}

// A link is what is known of the entity in one lane. It means nothing while parent is 0.
type link struct {
	group        *group
	self, parent storage.Handle
	// at is where the parent was last found. If it is still there, the link is listed among its children.
	at         storage.Entity
	prev, next *link
	// depth counts the ancestors that are children in this forest too.
	depth  int32
	lane   uint16
	listed bool
}

func (l *link) entity() storage.Entity { return l.group.chunk.Entity(int(l.lane)) }

// crossesSides reports whether the simulation would depend on a cosmetic entity.
func (l *link) crossesSides() bool { return l.parent.Cosmetic() && !l.self.Cosmetic() }

// refresh brings the links up to date with the store.
func (f *Forest) refresh() {
	for _, t := range f.children {
		for change, ok := t.watch.Next(); ok; change, ok = t.watch.Next() {
			g := t.group(change.Position / t.stored.EntitiesPerChunk())
			for rest := change.Dead; rest != 0 && g.links != nil; rest &= rest - 1 {
				f.detach(&g.links[change.Lane+bits.TrailingZeros64(rest)])
			}
			if change.Alive != 0 {
				f.read(g, change)
			}
		}
	}
}

func (t *entityType) group(ordinal int) *group {
	for len(t.groups) <= ordinal {
		t.groups = append(t.groups, &group{typ: t})
	}
	return t.groups[ordinal]
}

// read compares the links of some living entities with their fields.
func (f *Forest) read(g *group, change storage.Change) {
	c, rows := change.Chunk, g.typ.linkRows
	// Waking tells no watch, so a chunk can sleep on only if its links are the same whenever it wakes.
	if c.Asleep() && c.Wrote(rows) {
		c.Wake()
	}
	g.chunk = c
	low, high, handles := c.Peek(rows[0]), c.Peek(rows[1]), c.Handles()
	for rest := change.Alive; rest != 0; rest &= rest - 1 {
		lane := change.Lane + bits.TrailingZeros64(rest)
		parent := storage.Handle(high[lane])<<32 | storage.Handle(low[lane])
		if g.links == nil && parent == 0 {
			continue
		}
		if g.links == nil {
			g.links = make([]link, len(handles))
		}
		l := &g.links[lane]
		same := l.self == handles[lane] && l.parent == parent
		if same && l.listed && c.Asleep() {
			continue
		}
		at, found := f.store.Lookup(parent)
		if same && l.listed && at == l.at {
			continue
		}
		// A redo may give the parent's handle to another entity, and a cosmetic child keeps it. If that
		// one has the same type, it is most likely the same spawn.
		usurped := same && l.self.Cosmetic() && found && l.at != storage.Entity{} && at.Type() != l.at.Type()
		f.detach(l)
		if parent != 0 {
			l.group, l.lane, l.self, l.parent = g, uint16(lane), handles[lane], parent
			if !usurped {
				l.at = at
			}
			f.attach(l, found && !usurped)
		}
	}
}

// attach takes in a link whose handles have been set.
func (f *Forest) attach(l *link, found bool) {
	f.attached, f.reparented = append(f.attached, l), append(f.reparented, l.self)
	f.unrank(l)
	if !found || l.crossesSides() {
		return
	}
	l.listed, l.next, f.first[l.parent] = true, f.first[l.parent], l
	if l.next != nil {
		l.next.prev = l
	}
}

func (f *Forest) detach(l *link) {
	if l.parent == 0 {
		return
	}
	f.reparented = append(f.reparented, l.self)
	f.unplan(l)
	switch {
	case !l.listed:
	case l.prev != nil:
		l.prev.next = l.next
	case l.next != nil:
		f.first[l.parent] = l.next
	default:
		delete(f.first, l.parent)
	}
	if l.next != nil {
		l.next.prev = l.prev
	}
	l.parent, l.prev, l.next, l.listed = 0, nil, nil, false
}

// above returns the link of a child's parent, or nil if that is not a child itself.
func (f *Forest) above(l *link) *link {
	if !l.listed {
		return nil
	}
	c, lane := l.at.Place()
	if groups := f.types.of(l.at).groups; c.Ordinal() < len(groups) {
		if links := groups[c.Ordinal()].links; links != nil && links[lane].parent != 0 {
			return &links[lane]
		}
	}
	return nil
}
