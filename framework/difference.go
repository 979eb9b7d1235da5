package framework

import (
	"fmt"
	"strconv"

	"github.com/tnxrun/tnx/framework/internal/graph"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/storage"
)

// A Difference is the first thing that two worlds disagree on.
type Difference struct {
	// Entity is 0, and Type nil, if the difference is not in an entity.
	Entity storage.Handle
	Type   *schema.Entity
	// What is a field such as "Transform.PosX", a path into state, or "existence".
	What string
	// Ours and Theirs are the two values, for people to read.
	Ours, Theirs string
}

// Compare returns the first difference between the simulation state of two Apps that
// have the same mods, or nil. It looks at fields, then state, then everything else.
func (a *App) Compare(other *App) *Difference {
	if d := a.compareEntities(other); d != nil {
		return d
	}
	if d := other.compareEntities(a); d != nil {
		d.Ours, d.Theirs = d.Theirs, d.Ours
		return d
	}
	if d := graph.Compare(a.timeline.root(simulation), other.timeline.root(simulation)); d != nil {
		return &Difference{What: "state " + d.Path, Ours: d.Ours, Theirs: d.Theirs}
	}
	ours, theirs := a.timeline.now, other.timeline.now
	switch {
	case ours.generators[simulation] != theirs.generators[simulation]:
		return &Difference{
			What: "the next random number",
			Ours: fmt.Sprintf("%016x", ours.generators[simulation].Uint64()), Theirs: fmt.Sprintf("%016x", theirs.generators[simulation].Uint64()),
		}
	case ours.paused != theirs.paused:
		return &Difference{What: "paused", Ours: strconv.FormatBool(ours.paused), Theirs: strconv.FormatBool(theirs.paused)}
	case a.Checksum() != other.Checksum():
		return &Difference{What: "the checksum", Ours: fmt.Sprintf("%016x", a.Checksum()), Theirs: fmt.Sprintf("%016x", other.Checksum())}
	}
	return nil
}

func (a *App) compareEntities(other *App) *Difference {
	for e := range a.store.Query(nil, nil).Entities() {
		if e.Type().Cosmetic() {
			continue
		}
		definition := a.Definition(e.Type())
		twin, ok := other.store.Lookup(e.Handle())
		if !ok || twin.Type().Index() != e.Type().Index() {
			return &Difference{e.Handle(), definition, "existence", "alive", "absent"}
		}
		for _, c := range definition.Components {
			for _, f := range c.Fields {
				if c.Tier != storage.Temporal {
					break
				}
				ours, theirs := e.Get(e.Type().Row(FieldID(f))), twin.Get(twin.Type().Row(FieldID(f)))
				if ours == theirs && f.Kind != storage.KindName {
					continue
				}
				if d := (Difference{e.Handle(), definition, f.String(), a.show(f, ours), other.show(f, theirs)}); d.Ours != d.Theirs {
					return &d
				}
			}
		}
	}
	return nil
}

func (a *App) show(f *schema.Field, v float64) string {
	switch f.Kind {
	case storage.KindName:
		return strconv.Quote(a.store.Text(storage.Name(v)))
	case storage.KindEnum:
		return strconv.Quote(f.Values[int(v)])
	case storage.KindBool:
		return strconv.FormatBool(v != 0)
	}
	return graph.Describe(heap.Number(v + 0))
}
