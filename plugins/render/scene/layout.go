package scene

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// A layout is where a type keeps what is drawn. Each list is nil if it lacks the component.
type layout struct {
	*schema.Entity
	stored                                              *storage.Type
	position, rotation, scale, color, mesh, cameraLayer []*storage.Row
}

func newLayout(app *framework.App, t *storage.Type) *layout {
	e := app.Definition(t)
	l := &layout{
		Entity: e, stored: t, position: app.Rows(e, "VisualTransform."), rotation: app.Rotation(e),
		scale: app.Rows(e, "Scale."), color: app.Rows(e, "Color."), mesh: app.Rows(e, "MeshRef."), cameraLayer: app.Rows(e, "CameraLayer."),
	}
	if l.position == nil {
		l.position = app.Position(e)
	}
	return l
}

func (l *layout) drawn() bool {
	return l.position != nil && (l.mesh != nil || l.color != nil || l.scale != nil)
}
