package character

import (
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// An event is a bump that scripts are to hear of.
type event struct {
	character storage.Handle
	bump
}

// A bump is a body that has stopped the character, which was closing on it at some speed.
type bump struct {
	entity        storage.Handle
	point, normal geom.Vec
	speed         float64
	// landing is set if the body has become the ground.
	landing bool
	// at is where the character was.
	at geom.Vec
}

// noteBump keeps the first for each side of a body.
func (m *mover) noteBump(hit *physics.Hit, landing bool) {
	for _, b := range m.bumps {
		if b.entity == hit.Entity && b.normal.Dot(hit.Normal) > 0.5 {
			return
		}
	}
	m.bumps = append(m.bumps, bump{hit.Entity, hit.Point, hit.Normal, max(-m.velocity().Dot(hit.Normal), 0), landing, m.at})
}

// dispatch tells both parties of each bump, unless one has been destroyed.
func (c *controller) dispatch() error {
	for _, e := range c.events {
		self, _ := c.bodies.store.Lookup(e.character)
		other, _ := c.bodies.store.Lookup(e.entity)
		if !self.Alive() || !other.Alive() {
			continue
		}
		if err := c.tell(self, other, e.bump, e.normal); err != nil {
			return err
		}
		if err := c.tell(other, self, e.bump, e.normal.Neg()); err != nil {
			return err
		}
	}
	return nil
}

func (c *controller) tell(self, other storage.Entity, met bump, normal geom.Vec) error {
	if !c.onBump.Heard(self.Type()) {
		return nil
	}
	details := c.scratch.NewTable()
	details.Set(state.String("point"), args.Vector(&c.scratch, met.point.X, met.point.Y, met.point.Z).Value())
	details.Set(state.String("normal"), args.Vector(&c.scratch, normal.X, normal.Y, normal.Z).Value())
	details.Set(state.String("speed"), state.Number(met.speed))
	return c.onBump.Call(self, state.Entity(other.Handle()), details.Value())
}
