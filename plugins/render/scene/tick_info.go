package scene

import (
	"math"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A tickInfo is what the renderer needs of a tick and cannot read from its frame: the time at which
// it was published, the camera, whose fields are Cold, and all that is not an entity.
type tickInfo struct {
	tick storage.Tick
	at   time.Time
	// cameraEntity is the camera's entity, or 0 if there is none. A view has a handle that names nothing, and changes at a cut.
	cameraEntity storage.Handle
	camera       Camera
	// isView is set if it is from SetView, whose zoom is interpolated too.
	isView bool
	// time is the seconds of game time.
	time     float64
	lighting Lighting
	layers   []postedLayer
	cuts     cutLog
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
	info := &tickInfo{tick: app.Tick(), at: time.Now(), isView: s.view != nil, time: app.Time(), layers: s.postLayers(), cuts: s.cutLog}
	info.camera, info.cameraEntity = s.findCamera()
	info.lighting = DefaultLighting()
	if s.lighting != nil {
		info.lighting = s.lighting()
	}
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

// SetView gives a camera to use in place of any entity's, or with nil takes it away. The picture moves
// smoothly from the last view to this one, unless it is to cut. It is for the goroutine that ticks.
func (s *Scene) SetView(view *Camera, cut bool) {
	if cut || view == nil {
		s.cuts++
	}
	s.view = view
}

// findCamera returns the view, or else the first of the cameras with the highest priority.
func (s *Scene) findCamera() (camera Camera, cameraEntity storage.Handle) {
	if s.view != nil {
		camera = *s.view
		camera.Aspect = s.aspect
		return camera, storage.NeverIssued(s.cuts)
	}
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

// camera reads an entity's camera.
func (l *layout) camera(e storage.Entity) Camera {
	vec := func(rows []*storage.Row) geom.Vec {
		return geom.Vec{X: e.Get(rows[0]), Y: e.Get(rows[1]), Z: e.Get(rows[2])}
	}
	c := Camera{Rotation: geom.Quat{W: 1}}
	if l.position != nil {
		c.Position = vec(l.position)
	}
	if l.rotation != nil {
		c.Rotation = geom.Quat{V: vec(l.rotation), W: e.Get(l.rotation[3])}.Unit()
	}
	field := func(i int) float64 { return e.Get(l.cameraLayer[i]) }
	return c.With(Lens{Orthographic: field(projection) == 1, Fov: field(fov), Size: field(size), Near: field(near), Far: field(far)})
}
