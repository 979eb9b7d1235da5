package character

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// bodies reads and writes the fields of any body.
type bodies struct {
	*framework.Component[body]
	store *storage.Store
	// rows is by type.
	rows []bodyRows
}

// bodyRows has nil for what a type lacks.
type bodyRows struct{ position, rotation, velocity []*storage.Row }

func (b *bodies) open(app *framework.App) (err error) {
	b.store = app.Store()
	b.rows = make([]bodyRows, len(b.store.Types()))
	b.Component, err = framework.BindComponent[body](app, "JoltBody")
	if err != nil {
		return err
	}
	for _, t := range b.Types() {
		e := app.Definition(t)
		b.rows[t.Index()] = bodyRows{app.Position(e), app.Rotation(e), app.Velocity(e)}
	}
	return nil
}

func has(e storage.Entity, rows []*storage.Row) bool {
	return rows != nil && e.Present(rows[0].Presence())
}

func read(e storage.Entity, rows []*storage.Row) geom.Vec {
	return vec(e.Get(rows[0]), e.Get(rows[1]), e.Get(rows[2]))
}

// write leaves alone the fields that it would not change, so that what is at rest costs no history.
func write(e storage.Entity, rows []*storage.Row, v geom.Vec) error {
	for i, row := range rows {
		if n := row.Round(v.At(i)) + 0; n != e.Get(row) {
			if err := e.Set(row, n); err != nil {
				return err
			}
		}
	}
	return nil
}

// pose is zero for terrain. It reports false for what is not a living body.
func (b *bodies) pose(h storage.Handle) (p pose, ok bool) {
	e, exists := b.store.Lookup(h)
	if !exists || !e.Alive() {
		return p, false
	}
	rows := &b.rows[e.Type().Index()]
	if has(e, rows.position) {
		p.position = read(e, rows.position)
	}
	if has(e, rows.rotation) {
		p.rotation = geom.Quat{V: read(e, rows.rotation), W: e.Get(rows.rotation[3])}
	}
	return p, true
}

// pushable returns a dynamic body that has a velocity in its fields.
func (b *bodies) pushable(h storage.Handle) (storage.Entity, bool) {
	e, exists := b.store.Lookup(h)
	return e, exists && has(e, b.rows[e.Type().Index()].velocity) && b.Has(e) && b.Get(e).Motion == dynamic
}

// push brings a body up to the speed at which it was met, as far as an impulse can.
func (b *bodies) push(met bump, impulse float64) error {
	e, ok := b.pushable(met.entity)
	if !ok {
		return nil
	}
	rows, pushed := b.rows[e.Type().Index()].velocity, b.Get(e)
	velocity := read(e, rows)
	gain := min(met.speed+velocity.Dot(met.normal), impulse/pushed.Mass)
	if gain > 0 {
		return write(e, rows, velocity.Along(met.normal.Mul(pushed.free()), -gain))
	}
	return nil
}
