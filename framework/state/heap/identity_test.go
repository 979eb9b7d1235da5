package heap

import "testing"

func TestTablesThatPassThroughOnePlaceAreToldApart(t *testing.T) {
	passing := func(tables ...ref) func(*world) {
		return func(w *world) {
			for _, r := range tables {
				storing(r)(w)
				if r < 5 { // The others are garbage.
					w.set(1, float64(r), r)
				}
			}
			w.set(0, "new", nil)
		}
	}
	seen := map[uint64]bool{}
	for r := ref(2); r < 5; r++ {
		write := func(w *world) { w.set(r, "a", true) }
		digest := digestAfter(passing(2, 3, 4), write)
		if seen[digest] {
			t.Errorf("a write to table %d has the digest of a write to another", r)
		}
		seen[digest] = true
		if digestAfter(passing(5, 2, 6, 3, 4, 7), write) != digest {
			t.Errorf("garbage has changed the digest of a write to table %d", r)
		}
		// A game that hashes nothing must save the same ids.
		if digestAfter(func(w *world) { passing(2, 3, 4)(w); w.journal.Mark() }, write) != digest {
			t.Errorf("the id of table %d depends on whether its tick was hashed", r)
		}
	}
}
