package scene

import (
	"math"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A tickInfo is what the renderer needs of a tick and cannot read from its frame: the time at which
// it was published, and the camera, whose fields are Cold.
type tickInfo struct {
	tick storage.Tick
	at   time.Time
	// cameraEntity is the camera's entity, or 0 if there is none.
	cameraEntity storage.Handle
	camera       Camera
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

// post hands the renderer a tickInfo. It runs on the logic goroutine after each tick.
func (s *Scene) post(app *framework.App) error {
	info := &tickInfo{tick: app.Tick(), at: time.Now()}
	info.camera, info.cameraEntity = s.findCamera()
	s.posted.Store(info)
	return nil
}

// CameraNow returns the camera as the simulation has it at this moment. Unlike the other methods,
// it is for the goroutine that ticks.
func (s *Scene) CameraNow() Camera {
	if camera, cameraEntity := s.findCamera(); cameraEntity != 0 {
		return camera
	}
	return *s.defaultView.Load()
}

// findCamera returns the first of the cameras with the highest priority.
func (s *Scene) findCamera() (camera Camera, cameraEntity storage.Handle) {
	best := math.Inf(-1)
	for _, l := range s.cameras {
		cursor := storage.NewCursor([]*storage.Type{l.stored})
		for e, ok := cursor.Next(); ok; e, ok = cursor.Next() {
			if rank := e.Get(l.cameraLayer[priority]); rank > best && e.Present(l.cameraLayer[0].Presence()) {
				best, camera, cameraEntity = rank, l.variant(e.Present).camera(e), e.Handle()
			}
		}
	}
	camera.Aspect = s.aspect
	return camera, cameraEntity
}

// camera reads an entity's camera, and clamps each field to what can be drawn.
func (l *layout) camera(e storage.Entity) Camera {
	vec := func(rows []*storage.Row) geom.Vec {
		return geom.Vec{X: e.Get(rows[0]), Y: e.Get(rows[1]), Z: e.Get(rows[2])}
	}
	c := Camera{Rotation: geom.Quat{W: 1}, Orthographic: e.Get(l.cameraLayer[projection]) == 1, Near: e.Get(l.cameraLayer[near])}
	if l.position != nil {
		c.Position = vec(l.position)
	}
	if l.rotation != nil {
		c.Rotation = geom.Quat{V: vec(l.rotation), W: e.Get(l.rotation[3])}.Unit()
	}
	const least = 1e-3
	c.Height = max(e.Get(l.cameraLayer[size])/2, least)
	if !c.Orthographic {
		c.Height, c.Near = math.Tan(min(max(e.Get(l.cameraLayer[fov]), 1), 179)*math.Pi/360), max(c.Near, least)
	}
	c.Far = max(e.Get(l.cameraLayer[far]), c.Near+least*max(math.Abs(c.Near), 1))
	return c
}
