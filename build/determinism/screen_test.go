package determinism

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
)

// A screen is a renderer's copy of the world, which it updates only from what is Dirty.
type screen struct {
	world
	reader *storage.Reader
	shown  map[storage.Handle]shown
}

type shown struct {
	column storage.Column
	cells  []uint32
}

func watch(w world) *screen {
	return &screen{world: w, reader: w.Store().Reader(), shown: map[storage.Handle]shown{}}
}

// refresh fails if a change was not Dirty. It returns how many entities were Dirty, and
// how many had changed.
func (s *screen) refresh() (dirty, changed int) {
	s.tb.Helper()
	frame, now := s.reader.Pin(), map[storage.Handle]shown{}
	if frame.Tick() != s.Tick() {
		s.tb.Fatalf("the reader is offered tick %d at tick %d", frame.Tick(), s.Tick())
	}
	for _, chunk := range frame.Chunks() {
		for lane := range chunk.Active().Lanes() {
			h, seen := chunk.Handle(lane), shown{column: chunk.Columns().Start + storage.Column(lane)}
			for _, c := range s.Definition(chunk.Type()).Components {
				for _, f := range c.Fields {
					if cells := chunk.Read(chunk.Type().Row(framework.FieldID(f))); cells != nil {
						seen.cells = append(seen.cells, cells[lane])
					}
				}
			}
			before, known := s.shown[h]
			differs := !known || before.column != seen.column || !slices.Equal(before.cells, seen.cells)
			now[h] = seen
			if chunk.Dirty().Has(lane) {
				dirty++
			} else if differs {
				s.tb.Fatalf("at tick %d, entity %d changed and is not Dirty", s.Tick(), h)
			}
			if differs {
				changed++
			}
		}
	}
	s.shown = now
	s.reader.Acknowledge()
	return dirty, changed
}
