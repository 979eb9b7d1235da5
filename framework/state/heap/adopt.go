package heap

import "github.com/tnxrun/tnx/storage"

// Adopt prepares for holder[key] = v, where the journal has the holder. It takes on every object
// that v reaches and that state does not refer to yet, so that state never refers to a free one.
// The holder of a cell is the cell itself.
//
// It returns how many objects, other than cells, that was. Or else it changes nothing, and
// returns the first value that belongs to another side of the world.
func (j *Journal) Adopt(holder, key, v Value) (count int, foreign Value) {
	return j.adopt(holder, key, v, j.Base != nil)
}

// Attach is Adopt for plain data that the table's journal has made. It only gives ids, and refuses nothing.
func (t *Table) Attach(key Value, inner *Table) {
	if t.id != 0 && inner.id == 0 {
		t.Journal().adopt(t.Value(), key, inner.Value(), true)
	}
}

func (j *Journal) adopt(holder, key, v Value, cosmetic bool) (count int, foreign Value) {
	found := j.adopting[:0]
	meet := func(v Value) bool {
		h := v.header()
		switch {
		case h == nil:
			return cosmetic || !storage.Handle(v.Payload()).Cosmetic()
		case h.Keeper() != nil && h.Keeper() != j:
			return h.Keeper() == j.Base
		case h.id == 0:
			h.id, found = 1, append(found, v.Object())
			if v.Is(KindFunction) && j.Language() != nil {
				j.Language().Settle(v)
			}
		}
		return true
	}
	if v.Kind() >= KindEntity && !meet(v) {
		return 0, v
	}
	for i := 0; i < len(found) && foreign.IsNil(); i++ {
		for inner := range found[i].Refs {
			if !meet(inner) {
				foreign = inner
				break
			}
		}
	}
	if len(found) == 0 {
		return 0, foreign
	}
	id := mix(mix(holder.header().id, uint64(j.Clock)), placeDigest(holder, key))
	if foreign.IsNil() && j.Base == nil { // Cosmetic state is never hashed.
		j.arrivals.add(id, found)
	}
	for _, object := range found {
		object.header().id = 0
		if foreign.IsNil() {
			id = mix(id, 0) | 1
			j.take(object, id, holder)
			if !object.Is(KindCell) {
				count++
			}
		}
	}
	clear(found)
	j.adopting = found
	return count, foreign
}

// placeDigest stands for a key. One that is an object may have no id yet.
func placeDigest(holder, key Value) uint64 {
	if t := holder.Table(); t != nil && key.header() != nil {
		return uint64(t.Size())
	}
	return scalarDigest(key)
}

func (j *Journal) take(object Value, id uint64, holder Value) {
	h, t := object.header(), object.Table()
	h.id = id
	switch {
	case h.guard == nil:
		j.keep(h)
		if t != nil {
			t.Restyle(Ordinary)
			t.rest.freshen(j.epoch)
		}
	case h.guard.journal == nil:
		h.guard, h.stamp = &Guard{why: h.guard.why, keeper: j}, j.epoch+1
	case t != nil && holder.Table() != nil && holder.Table().Ordered() && !t.Ordered():
		t.Restyle(Ordered)
	}
}

// Holds reports whether state can have a value with no need of Adopt.
func (j *Journal) Holds(v Value) bool {
	if h := v.header(); h != nil {
		return h.id != 0 && h.Keeper() == j
	}
	return v.Kind() < KindEntity || !storage.Handle(v.Payload()).Cosmetic()
}

// Restore takes on a free object that comes from a save. With a reason, it is frozen.
func (j *Journal) Restore(object Value, id uint64, whyFrozen string) {
	h := object.header()
	j.keep(h)
	h.id = id
	if whyFrozen != "" {
		h.guard = &Guard{why: whyFrozen, keeper: j}
	}
}
