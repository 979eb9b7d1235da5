package storage

// A Handle names an entity for as long as it exists, and never names another.
// It is an index and a generation, and says nothing of where the entity is
// stored. The zero Handle is no entity.
type Handle uint64

// A handle has at most 14 decimal digits, so that Lua prints it exactly.
const (
	indexBits      = 25
	cosmeticBit    = 1 << indexBits
	generationStep = cosmeticBit << 1
	handleLimit    = generationStep << 20
)

// NeverIssued returns the n'th of about a million handles of the simulation that name no entity in any store.
func NeverIssued(n int) Handle { return (Handle(n)*generationStep + cosmeticBit - 1) % handleLimit }

// Cosmetic reports whether the handle is that of a cosmetic entity.
func (h Handle) Cosmetic() bool { return h&cosmeticBit != 0 }

// Index returns a small number that no other existing entity shares, for
// keeping things beside entities in a slice.
func (h Handle) Index() int { return h.number()<<1 | h.pool() }

func (h Handle) number() int { return int(h & (cosmeticBit - 1)) }
func (h Handle) pool() int   { return int(h >> indexBits & 1) }

// successor returns the next handle with the same number, unless its
// generations are used up.
func (h Handle) successor() (Handle, bool) {
	return h + generationStep, h+generationStep < handleLimit
}

// An idPool issues handles and maps them to entities. Every step can be undone
// exactly, in reverse order, because the pool is simulation state.
type idPool struct {
	tag      Handle
	entities []Entity // by number, less one
	free     []Handle // a stack of handles ready to be issued
	// lowWater is the shortest that free has been since Store.Hash last read it.
	lowWater int
}

func (p *idPool) issue(e Entity) Handle {
	if last := len(p.free) - 1; last >= 0 {
		h := p.free[last]
		p.free, p.entities[h.number()-1] = p.free[:last], e
		p.lowWater = min(p.lowWater, last)
		return h
	}
	p.entities = append(p.entities, e)
	return Handle(len(p.entities)) | p.tag
}

func (p *idPool) undoIssue(h Handle) {
	p.entities[h.number()-1] = Entity{}
	if h < generationStep {
		p.entities = p.entities[:len(p.entities)-1]
	} else {
		p.free = append(p.free, h)
	}
}

func (p *idPool) retire(h Handle) {
	p.entities[h.number()-1] = Entity{}
	if next, ok := h.successor(); ok {
		p.free = append(p.free, next)
	}
}

func (p *idPool) undoRetire(h Handle, e Entity) {
	p.entities[h.number()-1] = e
	if _, ok := h.successor(); ok {
		p.free = p.free[:len(p.free)-1]
		p.lowWater = min(p.lowWater, len(p.free))
	}
}

// Lookup returns the entity that a handle names, or false if the handle is
// stale. A destroyed entity can be looked up until its frame is published.
func (s *Store) Lookup(h Handle) (Entity, bool) {
	entities := s.ids[h.pool()].entities
	if i := h.number() - 1; i >= 0 && i < len(entities) {
		if e := entities[i]; e.chunk != nil && e.Handle() == h {
			return e, true
		}
	}
	return Entity{}, false
}
