package character

import (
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
	// events wait until all have moved.
	events  []event
	scratch state.Journal
}

type event struct {
	character storage.Handle
	bump
}

func (c *controller) step(*framework.App) error {
	c.events = c.events[:0]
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
	var carried geom.Vec
	if ground, ok := c.bodies.pose(f.Ground); ok && f.Grounded {
		carried = f.anchor().carries(own.position, ground).Mul(m.free)
	}
	m.move(f.Grounded, carried, f.Drop)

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
	if err := c.characters.Set(e, *f); err != nil {
		return err
	}
	return write(e, c.bodies.rows[e.Type().Index()].position, m.at)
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
