package scene

import (
	"math"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A layout is where a type keeps what is drawn. Each list is nil if it lacks the component.
type layout struct {
	*schema.Entity
	stored                                       *storage.Type
	position, rotation, scale, color, mesh, lens []*storage.Row
}

func newLayout(app *framework.App, t *storage.Type) *layout {
	e := app.Definition(t)
	l := &layout{
		Entity: e, stored: t, position: app.Rows(e, "VisualTransform."), rotation: app.Rotation(e),
		scale: app.Rows(e, "Scale."), color: app.Rows(e, "Color."), mesh: app.Rows(e, "MeshRef."), lens: app.Rows(e, "CameraLayer."),
	}
	if l.position == nil {
		l.position = app.Position(e)
	}
	return l
}

func (l *layout) drawn() bool {
	return l.position != nil && (l.mesh != nil || l.color != nil || l.scale != nil)
}

// A bulletin is what a pinned frame lacks: its time, and the camera, whose fields are Cold.
type bulletin struct {
	tick storage.Tick
	at   time.Time
	// eye is the camera's entity, or 0 if there is none.
	eye    storage.Handle
	camera Camera
}

// The fields of CCameraLayer.
const (
	projection = iota
	fov
	size
	near
	far
	priority
)

// Post is called on the logic goroutine after each tick.
func (s *Scene) Post(tick storage.Tick) {
	b := &bulletin{tick: tick, at: time.Now()}
	b.camera, b.eye = s.findCamera()
	s.posted.Store(b)
}

// CameraNow returns the camera as the open frame has it, for the logic goroutine.
func (s *Scene) CameraNow() Camera {
	if camera, eye := s.findCamera(); eye != 0 {
		return camera
	}
	return *s.framed.Load()
}

// findCamera returns the first of those with the highest priority.
func (s *Scene) findCamera() (camera Camera, eye storage.Handle) {
	best := math.Inf(-1)
	for _, l := range s.cameras {
		cursor := storage.NewCursor([]*storage.Type{l.stored})
		for e, ok := cursor.Next(); ok; e, ok = cursor.Next() {
			if rank := e.Get(l.lens[priority]); rank > best {
				best, camera, eye = rank, l.camera(e), e.Handle()
			}
		}
	}
	camera.Aspect = s.aspect
	return camera, eye
}

// camera brings each field within what can be drawn.
func (l *layout) camera(e storage.Entity) Camera {
	vec := func(rows []*storage.Row) geom.Vec {
		return geom.Vec{X: e.Get(rows[0]), Y: e.Get(rows[1]), Z: e.Get(rows[2])}
	}
	c := Camera{Rotation: geom.Quat{W: 1}, Orthographic: e.Get(l.lens[projection]) == 1, Near: e.Get(l.lens[near])}
	if l.position != nil {
		c.Position = vec(l.position)
	}
	if l.rotation != nil {
		c.Rotation = geom.Quat{V: vec(l.rotation), W: e.Get(l.rotation[3])}.Unit()
	}
	const least = 1e-3
	c.Height = max(e.Get(l.lens[size])/2, least)
	if !c.Orthographic {
		c.Height, c.Near = math.Tan(min(max(e.Get(l.lens[fov]), 1), 179)*math.Pi/360), max(c.Near, least)
	}
	c.Far = max(e.Get(l.lens[far]), c.Near+least*max(math.Abs(c.Near), 1))
	return c
}
