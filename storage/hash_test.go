package storage_test

import (
	"math"
	"testing"

	"github.com/tnxrun/tnx/storage"
)

func bodyRow(e storage.Entity, kind storage.Kind) *storage.Row {
	return e.Type().Row(storage.FieldID{Component: body, Index: int(kind)})
}

// Replay files hold these values. If they change, the code is wrong.
func TestHashGolden(t *testing.T) {
	config := withSchema(storage.Config{})
	s := newStore(t, config)
	equal(t, "the hash of an empty store", s.Hash(), 12612883901365648434)
	for i, e := range append(spawn(t, s, crate, 11), spawn(t, s, trigger, 30)...) {
		n := float64(i)
		values := []float64{n / 4, -n, n / 8, -n, n, float64(i % 2), float64(i % 3), float64(s.Intern(string(rune('a' + i%5)))), n*(1<<32) + 7}
		for kind, v := range values {
			must(t, e.Set(bodyRow(e, storage.Kind(kind)), v))
		}
		if i%13 == 3 {
			s.Destroy(e)
		}
	}
	for _, e := range spawn(t, s, timer, 140)[:70] {
		s.Destroy(e)
	}
	spawn(t, s, marker, 2)
	spawn(t, s, spark, 2)
	s.Publish()
	equal(t, "the hash", s.Hash(), 6990480593861751140)
	equal(t, "the hash by its definition", hashFromScratch(s, config), s.Hash())
}

func TestHashSeesChanges(t *testing.T) {
	s := newStore(t, storage.Config{})
	s.Intern("one")
	entities := spawn(t, s, crate, 11)
	a, b := entities[9], entities[10]
	x, y := bodyRow(a, storage.KindSim), bodyRow(a, storage.KindFloat)
	set := func(e storage.Entity, r *storage.Row, v float64) { must(t, e.Set(r, v)) }
	set(a, x, 2)
	s.Publish()
	base := s.Hash()
	after := func(change func()) uint64 {
		change()
		s.Publish()
		hash := s.Hash()
		must(t, s.Rewind(0))
		equal(t, "the hash after Rewind", s.Hash(), base)
		return hash
	}
	for kind := range storage.KindEntity + 1 {
		equal(t, kind.String()+" counts", after(func() { set(a, bodyRow(a, kind), 1) }) != base, true)
	}
	equal(t, "a generation counts", after(func() { set(a, bodyRow(a, storage.KindEntity), 1<<40) }) != base, true)
	equal(t, "swapped lanes count", after(func() { set(a, x, 0); set(b, x, 2) }) != base, true)
	equal(t, "swapped rows count", after(func() { set(a, x, 0); set(a, y, 2) }) != base, true)
	equal(t, "a free handle counts", after(func() { s.Destroy(spawn(t, s, marker, 1)[0]) }) != base, true)
	equal(t, "the order of free handles counts",
		after(func() { s.Destroy(a); s.Destroy(b) }) != after(func() { s.Destroy(b); s.Destroy(a) }), true)
	equal(t, "a Volatile field counts", after(func() { set(a, a.Type().Row(lookX), 1) }) != base, false)
	equal(t, "a cosmetic entity counts", after(func() { spawn(t, s, spark, 1) }) != base, false)
}

func TestHashIgnoresTheSignOfZero(t *testing.T) {
	config := withSchema(storage.Config{})
	for _, others := range []float64{0, 1, -1, -math.SmallestNonzeroFloat32} {
		for _, holes := range []int{0, 1} {
			s := newStore(t, config)
			entities := spawn(t, s, trigger, 21)
			x := bodyRow(entities[0], storage.KindFloat)
			for i, e := range entities {
				must(t, e.Set(x, others))
				if i < holes {
					s.Destroy(e)
				}
			}
			s.Publish()
			for _, e := range entities[holes:] {
				must(t, e.Set(x, 0))
				want := s.Hash()
				must(t, e.Set(x, math.Copysign(0, -1)))
				equal(t, "the hash with a negative zero", s.Hash(), want)
				equal(t, "the hash by its definition", hashFromScratch(s, config), want)
				s.Discard()
			}
		}
	}
}

// Cells are changed behind the store's back, so that reading them would show.
func TestHashDoesNotRereadUnwrittenRows(t *testing.T) {
	s := newStore(t, storage.Config{})
	s.Reader()
	e := spawn(t, s, crate, 8)[0]
	s.Publish()
	want := s.Hash()
	c, _ := e.Place()
	c.Read(bodyRow(e, storage.KindInt))[0]++
	must(t, e.Set(bodyRow(e, storage.KindFloat), 0))
	s.Publish()
	equal(t, "the hash", s.Hash(), want)
}

func TestHashWithoutVectors(t *testing.T) {
	storage.PackPlainly(t)
	t.Run("golden", TestHashGolden)
	t.Run("zero", TestHashIgnoresTheSignOfZero)
	t.Run("model", TestHashAfterManySteps)
}
