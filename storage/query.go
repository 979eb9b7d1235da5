package storage

import (
	"encoding/binary"
	"iter"
)

// A signature has one bit per component. Its length is settled when the store
// is made, so there is no ceiling on the number of components.
type signature = Bitplane

func (s *Store) signatureOf(components []ComponentID) signature {
	sig := make(signature, wordsFor(len(s.config.Components)))
	for _, id := range components {
		sig.set(int(id))
	}
	return sig
}

// A Query is the entities that have some components and lack others. Signatures decide
// once which types can match, and a Filter for each deals with its optional components.
type Query struct {
	types []*Type
	// filters is by Type.Index, and nil if no type needs one.
	filters []Filter
}

// Query returns the query for the given components. Equal queries are shared.
func (s *Store) Query(with, without []ComponentID) *Query {
	need, avoid := s.signatureOf(with), s.signatureOf(without)
	var key []byte
	for w := range need {
		key = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(key, need[w]), avoid[w])
	}
	if q := s.queries[string(key)]; q != nil {
		return q
	}
	q := &Query{}
	for _, t := range s.types {
		var mismatch uint64
		for w, has := range t.signature {
			mismatch |= need[w]&^has | avoid[w]&t.required[w]
		}
		if mismatch == 0 {
			q.types = append(q.types, t)
			q.addConditions(t, need, true)
			q.addConditions(t, avoid, false)
		}
	}
	s.queries[string(key)] = q
	return q
}

func (q *Query) addConditions(t *Type, components signature, present bool) {
	for id := range components.Lanes() {
		if row := t.Presence(ComponentID(id)); row != nil {
			if q.filters == nil {
				q.filters = make([]Filter, len(t.store.types))
			}
			q.filters[t.index] = append(q.filters[t.index], Condition{row, present})
		}
	}
}

// Types returns the types whose entities can match, in order.
func (q *Query) Types() []*Type { return q.types }

// Filter returns what an entity of one of those must also pass. It is nil unless the query names
// a component that is optional there. The nil *Query has none.
func (q *Query) Filter(t *Type) Filter {
	if q == nil || q.filters == nil {
		return nil
	}
	return q.filters[t.index]
}

// Cursor returns one over the matching entities of some of the query's types.
func (q *Query) Cursor(types []*Type) *Cursor {
	cur := NewCursor(types)
	cur.query = q
	return cur
}

// Entities yields the living entities that match, as a Cursor does.
func (q *Query) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		cursor := q.Cursor(q.types)
		for e, ok := cursor.Next(); ok && yield(e); {
			e, ok = cursor.Next()
		}
	}
}

// Batches yields the ticking entities that match, eight lanes at a time.
func (q *Query) Batches() iter.Seq[Batch] {
	return func(yield func(Batch) bool) {
		for _, t := range q.types {
			for c := range t.Chunks() {
				if !c.batches(q.Filter(t), yield) {
					return
				}
			}
		}
	}
}
