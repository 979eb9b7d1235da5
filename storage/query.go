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

// A Query is the entity types that have some components and lack others. A
// type's components never change, so the match is made once per type.
type Query struct{ types []*Type }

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
			mismatch |= need[w]&^has | avoid[w]&has
		}
		if mismatch == 0 {
			q.types = append(q.types, t)
		}
	}
	s.queries[string(key)] = q
	return q
}

// Types returns the matching types, in order.
func (q *Query) Types() []*Type { return q.types }

// Entities yields the living entities of the matching types, as a Cursor does.
func (q *Query) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		cursor := NewCursor(q.types)
		for e, ok := cursor.Next(); ok && yield(e); {
			e, ok = cursor.Next()
		}
	}
}

// Batches yields the ticking entities of the matching types, eight lanes at a time.
func (q *Query) Batches() iter.Seq[Batch] {
	return func(yield func(Batch) bool) {
		for _, t := range q.types {
			for c := range t.Chunks() {
				if !c.batches(yield) {
					return
				}
			}
		}
	}
}
