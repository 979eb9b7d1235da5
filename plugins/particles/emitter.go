package particles

import (
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

const placeHint = "give its type CTransform, or CVisualTransform if it is cosmetic"

// A place is where a type keeps the pose at which it is drawn. Each list is nil if it lacks the component.
type place struct{ visual, position, visualRotation, rotation []*storage.Row }

func placeOf(app *framework.App, e *schema.Entity) place {
	return place{app.Rows(e, "VisualTransform."), app.Position(e), app.VisualRotation(e), app.Rotation(e)}
}

// An origin is where particles start, and the middle of their spread.
type origin struct{ at, along geom.Vec }

// origin turns an effect's offset and direction with an entity. It reports whether that has a position.
func (pl *place) origin(e storage.Entity, of *effect) (origin, bool) {
	first := func(choices ...[]*storage.Row) []*storage.Row {
		for _, rows := range choices {
			if rows != nil && e.Present(rows[0].Presence()) {
				return rows
			}
		}
		return nil
	}
	vec := func(rows []*storage.Row) geom.Vec {
		return geom.Vec{X: e.Get(rows[0]), Y: e.Get(rows[1]), Z: e.Get(rows[2])}
	}
	position := first(pl.visual, pl.position)
	if position == nil {
		return origin{}, false
	}
	offset, along := of.offset, of.direction
	if rows := first(pl.visualRotation, pl.rotation); rows != nil {
		axes := geom.Quat{V: vec(rows), W: e.Get(rows[3])}.Unit().Axes()
		offset, along = axes.Apply(offset), axes.Apply(along)
	}
	return origin{vec(position).Add(offset), along}, true
}

// An emitterType is an entity type with CEmitter.
type emitterType struct {
	entity       *schema.Entity
	stored       *storage.Type
	effect, rate *storage.Row
	place        place
	// found has nil for a name that is no effect's.
	found map[storage.Name]*effect
}

func (p *Plugin) findEmitters() {
	for _, t := range p.app.Store().Types() {
		e := p.app.Definition(t)
		if rows := p.app.Rows(e, "Emitter."); rows != nil {
			p.emitters = append(p.emitters, &emitterType{e, t, rows[0], rows[1], placeOf(p.app, e), map[storage.Name]*effect{0: nil}})
		}
	}
}

func (p *Plugin) effectOf(t *emitterType, name storage.Name) *effect {
	e, known := t.found[name]
	if !known {
		var err error
		e, err = p.find(p.app.Store().Text(name), t.entity.Mod)
		if err != nil {
			d := diag.From(err)
			p.warn(t.entity.Name+" emits nothing: "+d.Message, d.Hint)
		}
		t.found[name] = e
	}
	return e
}

func (p *Plugin) emit(t *emitterType) error {
	cursor, now := storage.NewCursor([]*storage.Type{t.stored}), float64(p.app.Elapsed())
	for e, ok := cursor.Next(); ok; e, ok = cursor.Next() {
		of := p.effectOf(t, storage.Name(e.Get(t.effect)))
		if of == nil || !e.Present(t.effect.Presence()) {
			continue
		}
		// An emitter carries no fraction from tick to tick: it emits as a count since time began passes whole
		// numbers. Each has its own start, or all would emit together.
		each := min(max(of.rate*e.Get(t.rate)*p.app.Delta(), 0), maxParticles)
		total := float64(each*now) + float64(float64(e.Handle().Index())*math.Phi)
		count := int(math.Floor(total) - math.Floor(total-each))
		if count == 0 {
			continue
		}
		if from, placed := t.place.origin(e, of); placed {
			if err := p.pool.spawn(of, from, count); err != nil {
				return err
			}
		}
	}
	return nil
}
