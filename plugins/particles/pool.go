package particles

import (
	"errors"
	"fmt"
	"math"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// The fields of CParticle, and of CMeshRef.
const (
	effectRow, ageRow, lifetimeRow, velocityRow        = 0, 1, 2, 3
	meshRow, textureRow, frameRow, columnsRow, rowsRow = 0, 1, 2, 3, 4
)

// A pool is the entities of EParticle.
type pool struct {
	plugin                                 *Plugin
	entity                                 *schema.Entity
	stored                                 *storage.Type
	particle, position, scale, color, mesh []*storage.Row

	chunks []*storage.Chunk
	// expired has, for each of the chunks, the lanes whose lives are over.
	expired [][]int
	// room is how many more this tick may spawn. A lane that is given up in it is not free until the next.
	room int
}

func (o *pool) open(p *Plugin) {
	e, _ := p.app.Game().Builtin.Entity("EParticle") // This plugin defines it.
	rows := func(component string) []*storage.Row { return p.app.Rows(e, component+".") }
	*o = pool{
		plugin: p, entity: e, stored: p.app.Type(e),
		particle: rows("Particle"), position: rows("VisualTransform"), scale: rows("Scale"), color: rows("Color"), mesh: rows("MeshRef"),
	}
}

// spawn starts as many of count particles as there is room for.
func (o *pool) spawn(of *effect, from origin, count int) error {
	app := o.plugin.app
	if count > o.room {
		count = max(o.room, 0)
		o.plugin.warn(fmt.Sprintf("some particles are left out, as there is room for only %d", maxParticles), "lower a rate, a count or a lifetime")
	}
	along := geom.Vec{Y: 1}
	if from.along.Len() > 0 {
		along = from.along.Unit()
	}
	random := func() float64 { return app.Random(true) }
	app.SetCosmetic(true) // Or a rollback would take them back, as spawns that the redone tick lacks.
	defer app.SetCosmetic(false)
	for range count {
		e, err := app.Spawn(o.entity, nil)
		if _, full := errors.AsType[*storage.FullError](err); full {
			o.room = 0
			o.plugin.warn("some particles are left out, as the arena is full", "raise max_renderable_entities")
			return nil
		}
		if err != nil {
			return err
		}
		o.room--
		at := from.at.Add(of.area.Mul(geom.Vec{X: random() - 0.5, Y: random() - 0.5, Z: random() - 0.5}))
		velocity := of.heading(along, random(), random()).Scale(of.speed.at(random()))
		size := float64(of.size[0])
		err = errors.Join(
			set(e, o.particle, float64(of.id), 0, of.lifetime.at(random()), velocity.X, velocity.Y, velocity.Z),
			set(e, o.position, at.X, at.Y, at.Z), set(e, o.scale, size, size, size),
			set(e, o.color, float64(of.color[0][0]), float64(of.color[1][0]), float64(of.color[2][0]), float64(of.color[3][0])),
			set(e, o.mesh, float64(of.mesh.name), float64(of.texture.name), 0, float64(of.columns), float64(of.rows)),
		)
		if err != nil {
			return err
		}
	}
	return nil
}

func set(e storage.Entity, rows []*storage.Row, values ...float64) error {
	for i, v := range values {
		if err := e.Set(rows[i], v); err != nil {
			return err
		}
	}
	return nil
}

// advance moves every particle on by a tick, and destroys those whose lives are over.
func (o *pool) advance() {
	const cost = 100
	app := o.plugin.app
	o.room, o.chunks = maxParticles-o.stored.Len(), o.chunks[:0]
	for c := range o.stored.Chunks() {
		o.chunks = append(o.chunks, c)
	}
	o.expired = append(o.expired, make([][]int, max(len(o.chunks)-len(o.expired), 0))...)
	app.Executor().Run(o.chunks, cost, o)
	for i, c := range o.chunks {
		for _, lane := range o.expired[i] {
			app.Store().Destroy(c.Entity(lane))
		}
	}
}

func write(c *storage.Chunk, rows []*storage.Row) (blocks [4][]uint32) {
	for i, row := range rows {
		blocks[i] = c.Write(row)
	}
	return blocks
}

// cell returns what stores a number, which saturates. A script may have written anything to a particle.
func cell(v float32) uint32 {
	bits := math.Float32bits(v + 0)
	if bits<<1 >= 0xff<<24 {
		return bits&(1<<31) | math.Float32bits(math.MaxFloat32)
	}
	return bits
}

// Sweep is the executor's job.
func (o *pool) Sweep(_, index int, c *storage.Chunk) {
	var (
		ids, lifetimes, ages = c.Read(o.particle[effectRow]), c.Read(o.particle[lifetimeRow]), c.Write(o.particle[ageRow])
		velocity, position   = write(c, o.particle[velocityRow:]), write(c, o.position)
		scale, color, frames = write(c, o.scale), write(c, o.color), c.Write(o.mesh[frameRow])
		dt, fixed            = float32(o.plugin.app.Delta()), o.position[0].Kind() == storage.KindFixed
		expired              = o.expired[index][:0]
		of                   *effect
		pull                 [3]float32
	)
	for from, to := range c.Ticking().Runs() {
		for lane := from; lane < to; lane++ {
			if id := storage.Name(ids[lane]); of == nil || of.id != id {
				of = o.plugin.byID[id] // A save may have an effect that has gone since.
				if of != nil {
					pull = [3]float32{float32(of.gravity.X) * dt, float32(of.gravity.Y) * dt, float32(of.gravity.Z) * dt}
				}
			}
			age, lifetime := max(math.Float32frombits(ages[lane])+dt, 0), math.Float32frombits(lifetimes[lane])
			if of == nil || age >= lifetime {
				expired = append(expired, lane)
				continue
			}
			ages[lane] = cell(age)
			life := age / lifetime
			size := cell(of.size.at(life))
			for axis := range pull {
				v := float32(math.Float32frombits(velocity[axis][lane])*of.kept) + pull[axis]
				velocity[axis][lane], scale[axis][lane] = cell(v), size
				if at := &position[axis][lane]; fixed {
					*at = uint32(storage.Fixed32(*at).Add(storage.ToFixed(float64(v * dt))))
				} else {
					*at = cell(math.Float32frombits(*at) + float32(v*dt))
				}
			}
			for i := range of.color {
				color[i][lane] = math.Float32bits(of.color[i].at(life))
			}
			frames[lane] = uint32(life * float32(of.columns*of.rows))
		}
	}
	o.expired[index] = expired
	c.MarkDirty(c.Ticking())
}
