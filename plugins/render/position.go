package render

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// An entity may have a true position, a visual one, or both. It is drawn at the visual one, and moved by the true one.

// hasPosition reports whether a type can have either.
func hasPosition(app *framework.App, e *schema.Entity) bool {
	return app.Position(e) != nil || app.Rows(e, "VisualTransform.") != nil
}

// present returns the rows of one component, or nil if the entity lacks it.
func present(e storage.Entity, rows []*storage.Row) []*storage.Row {
	if rows == nil || !e.Present(rows[0].Presence()) {
		return nil
	}
	return rows
}

func trueRows(app *framework.App, e storage.Entity) []*storage.Row {
	return present(e, app.Position(app.Definition(e.Type())))
}

func visualRows(app *framework.App, e storage.Entity) []*storage.Row {
	return present(e, app.Rows(app.Definition(e.Type()), "VisualTransform."))
}

// placeRows returns the rows of an entity's true position, or else of its visual one, or nil.
func placeRows(app *framework.App, e storage.Entity) []*storage.Row {
	if rows := trueRows(app, e); rows != nil {
		return rows
	}
	return visualRows(app, e)
}

// drawnAt returns an entity's position in the picture, if it has one.
func drawnAt(app *framework.App, e storage.Entity) (geom.Vec, bool) {
	rows := visualRows(app, e)
	if rows == nil {
		rows = trueRows(app, e)
	}
	if rows == nil {
		return geom.Vec{}, false
	}
	return geom.Vec{X: e.Get(rows[0]), Y: e.Get(rows[1]), Z: e.Get(rows[2])}, true
}
