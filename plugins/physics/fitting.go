package physics

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

const components = `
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
}

// fittingRows are a type's rows for those components, or nil.
type fittingRows struct {
	oneWay    []*storage.Row
	hasOneWay storage.Filter
}

func findFittingRows(app *framework.App, k *bodyType) *fittingRows {
	oneWay := app.Rows(k.Entity, "OneWay.Dir")
	if len(oneWay) != 3 {
		return nil
	}
	return &fittingRows{oneWay: oneWay, hasOneWay: storage.Requiring(oneWay[0])}
}

func (r *fittingRows) read(e storage.Entity) (f fitting) {
	if r.oneWay != nil && r.hasOneWay.Passes(e) {
		f.oneWay = geom.Vec{X: e.Get(r.oneWay[0]) + 0, Y: e.Get(r.oneWay[1]) + 0, Z: e.Get(r.oneWay[2]) + 0}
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
	return appendFloats(data, f.oneWay.X, f.oneWay.Y, f.oneWay.Z)
}
