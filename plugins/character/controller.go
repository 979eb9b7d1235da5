package character

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A controller is the system. It moves the characters one after another, so each sees where the earlier ones have gone.
type controller struct {
	characters *framework.Component[fields]
	bodies     bodies
	gravity    geom.Vec
	mover      mover
	onBump     framework.Hook
	// moved waits to be written. Each write has physics read a whole chunk of bodies again, so
	// it is put off until a character that is near enough to care is about to move.
	moved []moved
	// events wait until all have moved.
	events  []event
	scratch state.Journal
}

// A moved is a character's new fields, and bounds that hold it before and after its move.
type moved struct {
	entity storage.Entity
	fields fields
	at     geom.Vec
	swept  geom.Bounds
}

// mostMoved bounds the time to look through those that wait.
const mostMoved = 64

type event struct {
	character storage.Handle
	bump
}

func (c *controller) step(*framework.App) error {
	c.events, c.moved = c.events[:0], c.moved[:0]
	for e, f := range c.characters.All() {
		chunk, lane := e.Place()
		if !chunk.Ticking().Has(lane) || !c.bodies.Has(e) || !has(e, c.bodies.rows[e.Type().Index()].position) {
			continue
		}
		if b := c.bodies.Get(e); b.Motion == kinematic {
			if err := c.move(e, &f, &b); err != nil {
				return err
			}
		}
	}
	if err := c.flush(); err != nil {
		return err
	}
	return c.dispatch()
}

func (c *controller) move(e storage.Entity, f *fields, b *body) error {
	m := &c.mover
	own, _ := c.bodies.pose(e.Handle())
	m.begin(f, b, own, c.gravity)
	m.filter = physics.Filter{SkipLayers: ^b.Mask, Layer: b.Layer, SkipTriggers: true, Ignore: e.Handle()}
	if b.Layer == 0 {
		m.filter.SkipLayers = ^uint32(0)
	}
	region := m.bounds().Grow(m.farthest() + c.carried(f).Len())
	if len(c.moved) == mostMoved || slices.ContainsFunc(c.moved, func(other moved) bool { return other.swept.Overlaps(&region) }) {
		if err := c.flush(); err != nil {
			return err
		}
	}
	before := m.bounds()
	m.move(f.Grounded, c.carried(f), f.Drop)

	for _, met := range m.bumps {
		if !met.landing {
			if err := c.bodies.push(met, f.PushForce*m.dt); err != nil {
				return err
			}
		}
		if !met.landing || !f.Grounded || f.Ground != met.entity {
			c.events = append(c.events, event{e.Handle(), met})
		}
	}
	c.record(f)
	c.moved = append(c.moved, moved{e, *f, m.at, before.Sweep(m.at.Sub(own.position))})
	return nil
}

// carried returns how far the ground takes the character that is about to move.
func (c *controller) carried(f *fields) geom.Vec {
	if ground, ok := c.bodies.pose(f.Ground); ok && f.Grounded {
		return f.anchor().carries(c.mover.at, ground).Mul(c.mover.free)
	}
	return geom.Vec{}
}

func (c *controller) flush() error {
	for i := range c.moved {
		m := &c.moved[i]
		if err := c.characters.Set(m.entity, m.fields); err != nil {
			return err
		}
		if err := write(m.entity, c.bodies.rows[m.entity.Type().Index()].position, m.at); err != nil {
			return err
		}
	}
	c.moved = c.moved[:0]
	return nil
}

// record puts the outcome of a move in the fields.
func (c *controller) record(f *fields) {
	m := &c.mover
	f.VelX, f.VelY, f.VelZ = parts(m.velocity())
	f.Grounded, f.Ground, f.OnWall, f.OnCeiling, f.Crushed, f.Drop = m.grounded, m.ground, m.onWall, m.onCeiling, m.crushed, false
	f.GroundX, f.GroundY, f.GroundZ = parts(m.groundNormal)
	f.WallX, f.WallY, f.WallZ = parts(m.wallNormal)
	f.AirTime += m.dt
	if m.grounded || m.up == (geom.Vec{}) {
		f.AirTime = 0
	}
	ground, _ := c.bodies.pose(m.ground)
	f.setAnchor(ground)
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
