package world

import (
	"fmt"
	"strconv"

	"github.com/tnxrun/tnx/framework/internal/graph"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/storage"
)

// A Difference is framework.Difference.
type Difference struct {
	Entity             storage.Handle
	Type               *schema.Entity
	What, Ours, Theirs string
}

// Compare returns the first difference in the simulation, or nil.
func (w *World) Compare(other *World) *Difference {
	if d := w.compareEntities(other); d != nil {
		return d
	}
	if d := other.compareEntities(w); d != nil {
		d.Ours, d.Theirs = d.Theirs, d.Ours
		return d
	}
	if d := graph.Compare(w.Roots()[simulation], other.Roots()[simulation]); d != nil {
		return &Difference{What: "state " + d.Path, Ours: d.Ours, Theirs: d.Theirs}
	}
	ours, theirs := w.Now, other.Now
	switch {
	case ours.Generators[simulation] != theirs.Generators[simulation]:
		return &Difference{
			What: "the next random number",
			Ours: fmt.Sprintf("%016x", ours.Generators[simulation].Uint64()), Theirs: fmt.Sprintf("%016x", theirs.Generators[simulation].Uint64()),
		}
	case ours.Paused != theirs.Paused:
		return &Difference{What: "paused", Ours: strconv.FormatBool(ours.Paused), Theirs: strconv.FormatBool(theirs.Paused)}
	case ours.Seats != theirs.Seats:
		return &Difference{What: "the seats", Ours: fmt.Sprintf("%b", ours.Seats), Theirs: fmt.Sprintf("%b", theirs.Seats)}
	case w.Checksum() != other.Checksum():
		return &Difference{What: "the checksum", Ours: fmt.Sprintf("%016x", w.Checksum()), Theirs: fmt.Sprintf("%016x", other.Checksum())}
	}
	return nil
}

func (w *World) compareEntities(other *World) *Difference {
	for e := range w.Store.Query(nil, nil).Entities() {
		if e.Type().Cosmetic() {
			continue
		}
		definition := w.Definition(e.Type())
		twin, ok := other.Store.Lookup(e.Handle())
		if !ok || twin.Type().Index() != e.Type().Index() {
			return &Difference{e.Handle(), definition, "existence", "alive", "absent"}
		}
		for _, c := range definition.Components {
			for _, f := range definition.StoredFields(c) {
				if c.Tier != storage.Temporal && f != c.Presence {
					break
				}
				ours, theirs := e.Get(e.Type().Row(FieldID(f))), twin.Get(twin.Type().Row(FieldID(f)))
				if ours == theirs && f.Kind != storage.KindName {
					continue
				}
				if d := (Difference{e.Handle(), definition, f.String(), w.show(f, ours), other.show(f, theirs)}); d.Ours != d.Theirs {
					return &d
				}
			}
		}
	}
	return nil
}

func (w *World) show(f *schema.Field, v float64) string {
	switch f.Kind {
	case storage.KindName:
		return fmt.Sprintf("%.80q", w.Store.Text(storage.Name(v)))
	case storage.KindEnum:
		return strconv.Quote(f.Values[int(v)])
	case storage.KindBool:
		return strconv.FormatBool(v != 0)
	}
	return graph.Describe(heap.Number(v + 0))
}
