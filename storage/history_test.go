package storage_test

import (
	"testing"

	"github.com/tnxrun/tnx/storage"
)

// The pinned, newest, restored and open frames each need their own slot.
func TestWriteAfterUndoingADestroyUnderAPin(t *testing.T) {
	s := newStore(t, storage.Config{})
	reader, typ := s.Reader(), s.Types()[crate]
	victim := spawn(t, s, crate, 2)[0]
	must(t, victim.Init(typ.Row(shapeX), 5))
	h := victim.Handle()
	s.Publish()
	pinned := reader.Pin().Chunks()[0]
	s.Destroy(victim)
	spawn(t, s, crate, 1)
	s.Publish()

	must(t, s.Rewind(0))
	revived, ok := s.Lookup(h)
	equal(t, "found", ok, true)
	must(t, revived.Set(typ.Row(lookX), 9))
	spawn(t, s, crate, 1)
	s.Discard()
	equal(t, "the Volatile field", revived.Get(typ.Row(lookX)), 0)
	equal(t, "the Static field", revived.Get(typ.Row(shapeX)), 5)
	equal(t, "the pinned cell", pinned.Read(typ.Row(lookX))[0], 0)
}

func TestInitWritesStaticFieldsOnlyInTheFrameOfTheSpawn(t *testing.T) {
	s := newStore(t, storage.Config{})
	row, old := s.Types()[crate].Row(shapeX), spawn(t, s, crate, 1)[0]
	s.Publish()
	equal(t, "on a living entity", old.Init(row, 1), storage.ErrStatic)
	s.Destroy(old)
	equal(t, "on a destroyed entity", old.Init(row, 1), storage.ErrStatic)
	young := spawn(t, s, crate, 1)[0]
	s.Destroy(young)
	must(t, young.Init(row, 1))
}

func TestUndoneSpawnsGiveTheirColumnsBackAtTheNextPublish(t *testing.T) {
	s := newStore(t, storage.Config{})
	s.Publish()
	spawn(t, s, crate, 1)
	s.Publish()
	spawn(t, s, trigger, 1)
	must(t, s.Rewind(0))
	s.Publish()
	equal(t, "columns in use", s.PhysicsRange().Len(), 0)
}

func TestAnEmptiedChunkIsKeptExactlyAsLongAsAFrameNamesIt(t *testing.T) {
	s := newStore(t, storage.Config{})
	e := spawn(t, s, crate, 1)[0]
	s.Publish()
	s.Destroy(e)
	for oldest := storage.Tick(0); oldest == 0; oldest, _ = s.Window() {
		equal(t, "columns while frame 0 is kept", s.PhysicsRange().Len(), 8)
		s.Publish()
	}
	equal(t, "columns afterwards", s.PhysicsRange().Len(), 0)
}
