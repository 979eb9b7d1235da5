package heap

import "testing"

func TestTheDigestHasTheOrderOfNewKeys(t *testing.T) {
	inserting := func(first, second any) uint64 {
		return digestAfter(func(w *world) {
			w.set(0, first, true)
			w.set(0, second, true)
		})
	}
	for _, keys := range [][2]any{{spelt[0], spelt[1]}, {spelt[0], "unspelt"}, {50.0, 60.0}} {
		if inserting(keys[0], keys[1]) == inserting(keys[1], keys[0]) {
			t.Errorf("the order of %v does not matter", keys)
		}
	}
}

func TestTheDigestOfANewTableHasItsOrder(t *testing.T) {
	if digestAfter(storing(2, "a", "b")) == digestAfter(storing(2, "b", "a")) {
		t.Error("the order of the keys does not matter")
	}
	holed := func(w *world) {
		storing(2, 1.0, 2.0, 3.0)(w)
		w.set(2, 2.0, nil)
	}
	if digestAfter(holed) == digestAfter(storing(2, 1.0, 3.0)) {
		t.Error("the length does not matter")
	}
}

// Whether a name has a slot depends on what has been compiled, so it must never show.
func TestARemovedKeyKeepsItsPlaceWhenItsTableIsOrdered(t *testing.T) {
	for _, interned := range [][]string{nil, {"a", "b"}} {
		w := newWorld(interned)
		w.start(true)
		w.create(2, Unordered)
		w.set(2, "a", true)
		w.set(2, "b", true)
		w.set(2, "a", nil)
		w.set(0, "new", ref(2))
		w.set(2, "a", true)
		if got := w.items(2); got[0].key != "a" {
			t.Errorf("with %v interned the table has %v", interned, got)
		}
	}
}

func TestLoadMovesTheLastKeyThatLoadingLeft(t *testing.T) {
	w := newWorld(nil)
	w.set(0, "last", true)
	w.start(true)
	w.tables[0].Load(String("last"), Bool(true), true)
	if !w.tables[0].Moved(String("last")) {
		t.Error("the next save would not have the key as moved")
	}
}

func TestARemovedKeyKeepsItsPlaceWhenOthersJoinTheList(t *testing.T) {
	w := newWorld(nil)
	w.start(true)
	w.set(0, 1000.0, true)
	w.set(0, "after", true)
	w.set(0, 1000.0, nil)
	for i := range leastFar {
		w.set(0, float64(i+2), true)
	}
	w.set(0, 1000.0, true)
	if got := w.items(0)[w.tables[0].Len()-1:]; len(got) != 2 || got[0].key != 1000.0 {
		t.Errorf("after the list come %v", got)
	}
}
