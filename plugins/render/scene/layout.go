package scene

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// A layout is where a type keeps what is drawn. Each list is nil if it lacks the component.
type layout struct {
	*schema.Entity
	stored                                                    *storage.Type
	position, rotation, scale, color, mesh, cameraLayer, lamp []*storage.Row

	// optional has the presence rows of those components that are optional. variants then has a layout for
	// each set of them that may be absent, with a bit for each.
	optional []*storage.Row
	variants []*layout
}

func newLayout(app *framework.App, t *storage.Type, lamps bool) *layout {
	e := app.Definition(t)
	groups := [][]*storage.Row{
		app.Rows(e, "VisualTransform."), app.Position(e), app.Rotation(e),
		app.Rows(e, "Scale."), app.Rows(e, "Color."), app.Rows(e, "MeshRef."), app.Rows(e, "CameraLayer."), app.VisualRotation(e), nil,
	}
	if lamps {
		groups[8] = app.Rows(e, "PointLight.")
	}
	var optional []*storage.Row
	for _, condition := range storage.Requiring(slices.Concat(groups...)...) {
		optional = append(optional, condition.Presence)
	}
	variants := make([]*layout, 1<<len(optional))
	for absent := range variants {
		g := slices.Clone(groups)
		for i, rows := range g {
			if rows != nil && rows[0].Presence() != nil && absent>>slices.Index(optional, rows[0].Presence())&1 != 0 {
				g[i] = nil
			}
		}
		if g[0] == nil {
			g[0] = g[1]
		}
		if g[7] != nil {
			g[2] = g[7]
		}
		variants[absent] = &layout{
			Entity: e, stored: t, position: g[0], rotation: g[2], scale: g[3], color: g[4], mesh: g[5], cameraLayer: g[6], lamp: g[8],
			optional: optional, variants: variants,
		}
	}
	return variants[0]
}

// variant returns the layout of one entity, given which presence rows it has set.
func (l *layout) variant(present func(presence *storage.Row) bool) *layout {
	absent := 0
	for i, row := range l.optional {
		if !present(row) {
			absent |= 1 << i
		}
	}
	return l.variants[absent]
}

func (l *layout) drawn() bool {
	return l.position != nil && (l.mesh != nil || l.color != nil || l.scale != nil)
}
