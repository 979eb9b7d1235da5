package physics

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

const oneWayComponent = `
# Makes a body solid only from the side that this direction in the world points to.
[component.COneWay]
group = "phys"
[component.COneWay.fields]
DirX = "simfloat"
DirY = { type = "simfloat", default = 1 }
DirZ = "simfloat"
`

// A fitting is what a body has from components other than JoltBody. Most have none.
type fitting struct {
	oneWay geom.Vec
	// colliderName is Collider.Shape. collider is nil if that names none.
	colliderName string
	collider     *collider
}

// fittingRows are a type's rows for those components, or nil.
type fittingRows struct {
	oneWay                 []*storage.Row
	collider               *storage.Row
	hasOneWay, hasCollider storage.Filter
	colliders              *colliderSet
	mod                    *schema.Mod
	store                  *storage.Store
}

func findFittingRows(app *framework.App, k *bodyType, colliders *colliderSet) *fittingRows {
	r := &fittingRows{colliders: colliders, mod: k.Mod, store: app.Store()}
	if rows := app.Rows(k.Entity, "OneWay.Dir"); colliders.oneWay && rows != nil {
		r.oneWay, r.hasOneWay = rows, storage.Requiring(rows[0])
	}
	if colliders.field != nil {
		r.collider = k.stored.Row(framework.FieldID(colliders.field))
	}
	if r.collider != nil {
		r.hasCollider = storage.Requiring(r.collider)
	} else if r.oneWay == nil {
		return nil
	}
	return r
}

func (r *fittingRows) read(e storage.Entity) (f fitting) {
	if r.oneWay != nil && r.hasOneWay.Passes(e) {
		f.oneWay = geom.Vec{X: e.Get(r.oneWay[0]) + 0, Y: e.Get(r.oneWay[1]) + 0, Z: e.Get(r.oneWay[2]) + 0}
	}
	if r.collider != nil && r.hasCollider.Passes(e) {
		f.colliderName = r.store.Text(storage.Name(e.Get(r.collider)))
		f.collider = r.colliders.find(f.colliderName, r.mod)
	}
	return f
}

// refit reads a body's fitting, and reports whether it has changed.
func (b *body) refit(e storage.Entity) (changed bool) {
	if b.typ.fittings == nil {
		return false
	}
	now, before := b.typ.fittings.read(e), fitting{}
	if b.fitting != nil {
		before = *b.fitting
	}
	if now == before {
		return false
	}
	b.fitting = nil
	if now != (fitting{}) {
		b.fitting = new(now)
	}
	return true
}

// appendTo adds the fitting to a fingerprint.
func (f *fitting) appendTo(data []byte) []byte {
	if f.collider != nil {
		data = le.AppendUint64(data, f.collider.hash)
	}
	return appendFloats(data, f.oneWay.X, f.oneWay.Y, f.oneWay.Z)
}
