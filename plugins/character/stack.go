package character

import (
	"slices"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// Characters can stand on each other. If its riders have room to follow, one moves as if they were not
// there, and takes them along. They make their own moves next. Otherwise a rider would be a ceiling,
// under which it could not jump, climb a slope or rise with a lift.

// mostRiders bounds the work of looking for that room. A taller stack is in the way.
const mostRiders = 16

// A character is one that moves in this step, with copies of its components.
type character struct {
	storage.Entity
	fields fields
	body   body
	// rides is set if it stands on another character, and queued once it has its turn.
	rides, queued bool
	// riders has all that stand on it, or on those.
	riders []*character
	// taken is how far those below have taken it in this step.
	taken geom.Vec
}

// Skips has a query leave out the character and its riders.
func (c *character) Skips(body storage.Handle) bool {
	return body == c.Handle() || slices.ContainsFunc(c.riders, func(r *character) bool { return r.Handle() == body })
}

// A queue decides the order of one step's moves.
type queue struct {
	all []character
	// standingOn has, for a character, the places in all of those that stand on it.
	standingOn map[storage.Handle][]int
	order      []*character
}

func (q *queue) reset() { q.all, q.order, q.standingOn = q.all[:0], q.order[:0], nil }

func (q *queue) add(c character) {
	if c.rides {
		if q.standingOn == nil {
			q.standingOn = map[storage.Handle][]int{}
		}
		q.standingOn[c.fields.Ground] = append(q.standingOn[c.fields.Ground], len(q.all))
	}
	q.all = append(q.all, c)
}

// inOrder returns the characters as they were added, except that riders follow what they stand on.
func (q *queue) inOrder() []*character {
	// The second pass is for riders whose ground does not move in this step.
	for _, rides := range [...]bool{false, true} {
		for i := range q.all {
			if q.all[i].rides == rides {
				q.enqueue(&q.all[i])
			}
		}
	}
	return q.order
}

func (q *queue) enqueue(c *character) {
	if c.queued {
		return
	}
	c.queued, q.order = true, append(q.order, c)
	first := len(q.order)
	for _, i := range q.standingOn[c.Handle()] {
		q.enqueue(&q.all[i])
	}
	c.riders = q.order[first:]
}

// ridersCanFollow reports whether nothing would stop them going as far as their carrier.
func (c *controller) ridersCanFollow(carrier *character, by geom.Vec) bool {
	if by == (geom.Vec{}) {
		return true
	}
	p := probe{world: c.mover.world}
	for _, rider := range carrier.riders {
		own, _ := c.bodies.pose(rider.Handle())
		p.set(&rider.body, own.rotation)
		p.filter = rider.filter()
		if by.Mul(p.free) != by || !p.isNear(own.position, rider.fields.Ground) { // It is locked to a plane, or has been teleported.
			return false
		}
		p.filter.Others = carrier
		if _, _, stopped := p.sweep(own.position, by.Unit(), by.Len()); stopped {
			return false
		}
	}
	return true
}

// takeRiders moves their anchors too, or they would be carried a second time.
func (c *controller) takeRiders(carrier *character, by geom.Vec) error {
	for _, rider := range carrier.riders {
		rows, anchor := c.bodies.rows[rider.Type().Index()].position, rider.fields.anchor()
		anchor.position, rider.taken = anchor.position.Add(by), rider.taken.Add(by)
		rider.fields.setAnchor(anchor)
		if err := write(rider.Entity, rows, read(rider.Entity, rows).Add(by)); err != nil {
			return err
		}
	}
	return nil
}
