package character

import (
	"errors"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/systems/geom"
)

// A controller is the system. It moves the characters one after another, so each sees where the earlier ones have gone.
type controller struct {
	app        *framework.App
	characters *framework.Component[fields]
	bodies     bodies
	gravity    geom.Vec
	mover      mover
	queue      queue
	onBump     framework.Hook
	// events wait until all have moved.
	events  []event
	scratch state.Journal
}

func (c *controller) step(*framework.App) error {
	c.events = c.events[:0]
	c.queue.reset()
	for e, f := range c.characters.All() {
		chunk, lane := e.Place()
		if !chunk.Ticking().Has(lane) || !c.bodies.Has(e) || !has(e, c.bodies.rows[e.Type().Index()].position) {
			continue
		}
		if b := c.bodies.Get(e); b.Motion == kinematic {
			ground, exists := c.bodies.store.Lookup(f.Ground)
			c.queue.add(character{Entity: e, fields: f, body: b, rides: f.Grounded && exists && c.characters.Has(ground)})
		}
	}
	for _, next := range c.queue.inOrder() {
		if err := c.move(next); err != nil {
			return err
		}
	}
	return c.dispatch()
}

// filter lets through what can stop the character.
func (c *character) filter() physics.Filter {
	f := physics.Filter{SkipLayers: ^c.body.Mask, Layer: c.body.Layer, SkipTriggers: true, Ignore: c.Handle()}
	if c.body.Layer == 0 {
		f.SkipLayers = ^uint32(0)
	}
	return f
}

// plan leaves a character's move in the mover, and changes nothing else. It reports whether riders are to go along.
func (c *controller) plan(who *character) (withRiders bool) {
	m, f, filter := &c.mover, &who.fields, who.filter()
	own, _ := c.bodies.pose(who.Handle())
	try := func() {
		m.begin(f, &who.body, own, c.gravity)
		m.filter, m.lift = filter, who.taken.Dot(m.up)/m.dt
		m.move(f.Grounded, f.Ground, c.carried(f), f.Drop)
	}
	if len(who.riders) > 0 && len(who.riders) <= mostRiders {
		filter.Others = who
		try()
		if c.ridersCanFollow(who, m.at.Sub(own.position)) {
			return true
		}
		filter.Others = nil
	}
	try()
	return false
}

func (c *controller) move(who *character) error {
	m, e, f, b := &c.mover, who.Entity, &who.fields, &who.body
	withRiders := c.plan(who)
	if m.err != nil {
		fault, t := diag.From(m.err), c.app.Definition(e.Type())
		return diag.Errorf(t.Pos, "%s cannot move: %s", t.Name, fault.Message).WithHint(fault.Hint)
	}

	for _, met := range m.bumps {
		if !met.landing {
			if err := c.bodies.push(met, f.PushForce*m.dt); err != nil {
				return err
			}
		}
		if !met.landing || !f.Grounded || f.Ground != met.entity {
			met.point = m.centred(&met)
			c.events = append(c.events, event{e.Handle(), met})
		}
	}
	c.record(f)
	position := c.bodies.rows[e.Type().Index()].position
	from := read(e, position)
	if err := errors.Join(c.weigh(b), c.characters.Set(e, *f), write(e, position, m.at)); err != nil || !withRiders {
		return err
	}
	return c.takeRiders(who, read(e, position).Sub(from))
}

// carried returns how far the ground takes the character that is about to move. It stays upright, so it goes as its soles do.
func (c *controller) carried(f *fields) geom.Vec {
	if ground, ok := c.bodies.pose(f.Ground); ok && f.Grounded {
		return f.anchor().carries(c.mover.soles(), ground).Mul(c.mover.free)
	}
	return geom.Vec{}
}

// mostLoad is how many times its own mass a body feels of a character's. More would only throw it about.
const mostLoad = 5

// weigh presses the ground with the character's weight, which acts through its centre.
func (c *controller) weigh(b *body) error {
	m := &c.mover
	ground, ok := c.bodies.pushable(m.ground)
	if !m.grounded || !ok {
		return nil
	}
	mass := min(b.Mass, mostLoad*c.bodies.Get(ground).Mass)
	pull := float64(c.gravity.Dot(m.up) * b.GravityScale * m.dt * mass)
	if pull >= 0 {
		return nil
	}
	return m.world.ApplyImpulse(m.ground, m.soles(), m.up.Scale(pull))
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
