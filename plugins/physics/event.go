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
	// cached is nil if they have parted.
	cached *cachedContact
	// at is the part of the step before they met. A separation has -1, and so comes first: then a
	// script that tracks what it stands on ends up right.
	at            float64
	point, normal geom.Vec // from a to b
	impulse       float64
}

// An eventQueue collects a step's events, and calls the hooks once the step is over.
type eventQueue struct {
	store                 *storage.Store
	onContact, onSeparate framework.Hook
	events                []event
	scratch               state.Journal
}

func (q *eventQueue) reset() { q.events = q.events[:0] }

func (q *eventQueue) addSeparation(p pair) { q.events = append(q.events, event{pair: p, at: -1}) }

// addContact queues the event of a contact that has begun or ceased to touch.
func (q *eventQueue) addContact(c *contact, touching bool) {
	if !touching {
		q.addSeparation(c.pair)
		return
	}
	point := c.a.Centre.Add(c.Arm).Along(c.a.Move.Linear, c.At)
	q.events = append(q.events, event{c.pair, c.cached, c.At, point, c.Normal, c.Impulse})
}

const vectorType = args.VectorType

func (q *eventQueue) declareHooks(r *framework.Registry) {
	other := framework.Param{Name: "other", Type: "tnx.AnyEntity"}
	q.onContact = framework.Hook{Name: "on_contact", Doc: "two bodies have met. The normal points from the other to this one.", Params: []framework.Param{
		other, {Name: "contact", Type: "{ point: " + vectorType + ", normal: " + vectorType + ", impulse: number }"},
	}}
	q.onSeparate = framework.Hook{Name: "on_separate", Doc: "two bodies have parted, or the other has been destroyed.", Params: []framework.Param{other}}
	r.Hook(&q.onContact)
	r.Hook(&q.onSeparate)
}

// dispatch calls the hooks. They may destroy anything, and their queries may sync the mirror.
func (q *eventQueue) dispatch() error {
	slices.SortFunc(q.events, func(e, f event) int { return cmp.Or(cmp.Compare(e.at, f.at), byPair(e.pair, f.pair)) })
	for i := range q.events {
		e := &q.events[i]
		// A destroyed entity can be looked up until the tick ends.
		a, _ := q.store.Lookup(e.a.handle)
		b, _ := q.store.Lookup(e.b.handle)
		if e.cached != nil && (!a.Alive() || !b.Alive()) {
			e.cached.touching = false // Neither was told that they met, so neither will hear that they part.
			continue
		}
		if err := q.callHook(a, b, e, e.normal.Neg()); err != nil {
			return err
		}
		if err := q.callHook(b, a, e, e.normal); err != nil {
			return err
		}
	}
	return nil
}

func (q *eventQueue) callHook(self, other storage.Entity, e *event, normal geom.Vec) error {
	if e.cached == nil {
		return q.onSeparate.Call(self, state.Entity(other.Handle()))
	}
	if !q.onContact.Heard(self.Type()) {
		return nil
	}
	details := pointAndNormal(&q.scratch, e.point, normal)
	details.Set(state.String("impulse"), state.Number(e.impulse))
	return q.onContact.Call(self, state.Entity(other.Handle()), details.Value())
}

// separateFromAll calls on_separate, at once, for each body that touches b.
func (q *eventQueue) separateFromAll(b *body) error {
	var others []storage.Entity
	for _, t := range b.edges {
		if other, exists := q.store.Lookup(t.handle); exists && t.touching && q.onSeparate.Heard(other.Type()) {
			others = append(others, other)
		}
	}
	slices.SortFunc(others, storage.Compare)
	for _, other := range others {
		if err := q.onSeparate.Call(other, state.Entity(b.handle)); err != nil {
			return err
		}
	}
	return nil
}

// pointAndNormal returns a table with those two vectors.
func pointAndNormal(j *state.Journal, point, normal geom.Vec) *state.Table {
	t := j.NewTable()
	t.Set(state.String("point"), args.Vector(j, point.X, point.Y, point.Z).Value())
	t.Set(state.String("normal"), args.Vector(j, normal.X, normal.Y, normal.Z).Value())
	return t
}
