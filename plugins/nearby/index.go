package nearby

import (
	"github.com/tnxrun/tnx/plugins/nearby/internal/tree"
	"github.com/tnxrun/tnx/storage"
)

// An index keeps a tree in step with the entities of one type.
type index struct {
	typ      *storage.Type
	position position
	mirrors  []mirror // by ordinal
	tree     tree.Tree
}

// A mirror is what the tree has been told of one chunk.
type mirror struct {
	// chunk is nil if version cannot be relied on. A new chunk may take over an ordinal,
	// and counts its versions from the start.
	chunk   *storage.Chunk
	version uint64
	lanes   []sighting
}

// A sighting is the living entity in a lane. Its id is 0 if there is none.
type sighting struct {
	id      storage.Handle
	x, y, z uint32
}

// distrust makes the next refresh look at every lane. The tree is kept, since a rewind
// leaves most entities about where they were.
func (x *index) distrust() {
	for i := range x.mirrors {
		x.mirrors[i].chunk = nil
	}
}

func (x *index) refresh() {
	next := 0
	for c := range x.typ.Chunks() {
		ordinal := c.Ordinal()
		for len(x.mirrors) <= ordinal {
			x.mirrors = append(x.mirrors, mirror{})
		}
		x.vacate(next, ordinal)
		next = ordinal + 1
		if m, version := &x.mirrors[ordinal], c.Version(); m.chunk != c || m.version != version {
			m.chunk, m.version = c, version
			x.compare(m)
		}
	}
	x.vacate(next, len(x.mirrors))
}

// compare tells the tree how a chunk differs from its mirror.
func (x *index) compare(m *mirror) {
	c, kind := m.chunk, x.position.kind()
	if m.lanes == nil {
		m.lanes = make([]sighting, x.typ.EntitiesPerChunk())
	}
	now, first := x.position.read(c), x.firstKey(c.Ordinal())
	for lane, id := range c.Handles() {
		if !c.Entity(lane).Alive() {
			id = 0
		}
		seen, key := &m.lanes[lane], first+tree.Key(lane)
		if id == seen.id && (id == 0 || now.x[lane] == seen.x && now.y[lane] == seen.y && now.z[lane] == seen.z) {
			continue
		}
		var at [3]float64
		at[0], at[1], at[2] = now.decode(lane, kind)
		if id == seen.id {
			x.tree.Move(key, &at)
		} else {
			if seen.id != 0 {
				x.tree.Remove(key)
			}
			if id != 0 {
				x.tree.Add(key, id, &at)
			}
		}
		*seen = sighting{id, now.x[lane], now.y[lane], now.z[lane]}
	}
}

// vacate forgets a range of ordinals whose chunks are empty or gone.
func (x *index) vacate(from, to int) {
	for ordinal := from; ordinal < to; ordinal++ {
		for lane, seen := range x.mirrors[ordinal].lanes {
			if seen.id != 0 {
				x.tree.Remove(x.firstKey(ordinal) + tree.Key(lane))
			}
		}
		x.mirrors[ordinal] = mirror{}
	}
}

func (x *index) firstKey(ordinal int) tree.Key { return tree.Key(ordinal * x.typ.EntitiesPerChunk()) }
