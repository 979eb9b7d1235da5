package physics

import (
	"cmp"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// An event is two bodies that have met, or else parted.
type event struct {
	pair
	// bond is nil if they have parted.
	bond *bond
	// at is the part of the step before they met. A parting has -1, and so comes first: then a
	// script that tracks what it stands on ends up right.
	at            float64
	point, normal geom.Vec // from a to b
	impulse       float64
}

func parting(p pair) event { return event{pair: p, at: -1} }

func newEvent(c *contact, met bool) event {
	if !met {
		return parting(c.pair)
	}
	point := c.a.Centre.Add(c.Arm).Along(c.a.Move.Linear, c.At)
	return event{c.pair, c.bond, c.At, point, c.Normal, c.Impulse}
}

const vectorType = args.VectorType

func (w *world) declareHooks(r *framework.Registry) {
	other := framework.Param{Name: "other", Type: "tnx.AnyEntity"}
	w.onContact = framework.Hook{Name: "on_contact", Doc: "two bodies have met. The normal points from the other to this one.", Params: []framework.Param{
		other, {Name: "contact", Type: "{ point: " + vectorType + ", normal: " + vectorType + ", impulse: number }"},
	}}
	w.onSeparate = framework.Hook{Name: "on_separate", Doc: "two bodies have parted, or the other has been destroyed.", Params: []framework.Param{other}}
	r.Hook(&w.onContact)
	r.Hook(&w.onSeparate)
}

// announce calls the hooks. They may destroy anything, and their queries may gather.
func (w *world) announce() error {
	slices.SortFunc(w.events, func(e, f event) int { return cmp.Or(cmp.Compare(e.at, f.at), byPair(e.pair, f.pair)) })
	for i := range w.events {
		e := &w.events[i]
		// A destroyed entity can be looked up until the tick ends.
		a, _ := w.app.Store().Lookup(e.a.handle)
		b, _ := w.app.Store().Lookup(e.b.handle)
		if e.bond != nil && (!a.Alive() || !b.Alive()) {
			e.bond.touching = false // Neither was told that they met, so neither will hear that they part.
			continue
		}
		if err := w.tell(a, b, e, e.normal.Neg()); err != nil {
			return err
		}
		if err := w.tell(b, a, e, e.normal); err != nil {
			return err
		}
	}
	return nil
}

func (w *world) tell(self, other storage.Entity, e *event, normal geom.Vec) error {
	if e.bond == nil {
		return w.onSeparate.Call(self, state.Entity(other.Handle()))
	}
	if !w.onContact.Heard(self.Type()) {
		return nil
	}
	details := place(&w.scratch, e.point, normal)
	details.Set(state.String("impulse"), state.Number(e.impulse))
	return w.onContact.Call(self, state.Entity(other.Handle()), details.Value())
}

// partFrom tells those that touch a destroyed entity, while they can still look at it.
func (w *world) partFrom(e storage.Entity) error {
	if w.kindOf(e.Type()) == nil {
		return nil
	}
	if err := w.recall(); err != nil {
		return err
	}
	b := w.remembered(e.Handle())
	if b == nil {
		return nil
	}
	var others []storage.Entity
	for _, t := range b.ties {
		if other, exists := w.app.Store().Lookup(t.handle); exists && t.touching && w.onSeparate.Heard(other.Type()) {
			others = append(others, other)
		}
	}
	slices.SortFunc(others, storage.Compare)
	for _, other := range others {
		if err := w.onSeparate.Call(other, state.Entity(e.Handle())); err != nil {
			return err
		}
	}
	return nil
}

// place returns a table with a point and a normal.
func place(j *state.Journal, point, normal geom.Vec) *state.Table {
	t := j.NewTable()
	t.Set(state.String("point"), args.Vector(j, point.X, point.Y, point.Z).Value())
	t.Set(state.String("normal"), args.Vector(j, normal.X, normal.Y, normal.Z).Value())
	return t
}
