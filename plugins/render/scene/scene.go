package scene

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A Wardrobe returns the assets that a type's fields name. The mesh is nil for an entity that is hidden.
type Wardrobe func(e *schema.Entity, mesh, texture string) (*asset.Mesh, *asset.Image)

// A Scene follows one App. New, Post, CameraNow and Close are for the logic goroutine, and the
// rest is for the renderer's.
type Scene struct {
	// Instances is by column.
	Instances []Instance
	// Materials only grows. The first stands for nothing.
	Materials []Material
	// Changed has the instances that the last Sync rewrote.
	Changed []Span
	// Stamp changes with each new frame.
	Stamp uint32
	// Batches has the opaque, and then the blended.
	Batches []Batch
	// Order has the columns that are blended, furthest first. Reordered says that the last Sync changed it.
	Order     []uint32
	Reordered bool

	// These do not change.
	layouts, cameras []*layout
	wardrobe         Wardrobe
	aspect, rate     float64

	// mutex keeps the store from being closed under a Sync. No tick takes it.
	mutex  sync.Mutex
	reader *storage.Reader
	posted atomic.Pointer[bulletin]
	framed atomic.Pointer[Camera]

	// now and before go with the last two frames.
	now, before bulletin
	director    director
	handles     []storage.Handle // by column
	tracts      map[storage.Column]*tract
	listed      []*tract
	syncs       int
	outfits     map[outfit]MaterialID
	materials   map[Material]MaterialID
	depths      []depth
}

// New returns a Scene that knows the cameras, and has no frames until Attach.
func New(app *framework.App, aspect float64, wardrobe Wardrobe) *Scene {
	engine := app.Game().Engine
	s := &Scene{
		Materials: make([]Material, 1), wardrobe: wardrobe, aspect: aspect, rate: float64(engine.TickRate),
		tracts: map[storage.Column]*tract{}, outfits: map[outfit]MaterialID{}, materials: map[Material]MaterialID{},
	}
	for _, t := range app.Store().Types() {
		l := newLayout(app, t)
		s.layouts = append(s.layouts, l)
		if l.lens != nil {
			s.cameras = append(s.cameras, l)
		}
	}
	s.framed.Store(new(framing(slices.Values([]geom.Bounds{geom.Around(geom.Vec{}, geom.Splat(1))}), aspect)))
	return s
}

// Attach takes the App's one reader, which is offered frames from the next tick on.
func (s *Scene) Attach(app *framework.App) {
	columns := app.Game().Engine.MaxRenderableEntities
	s.reader, s.Instances, s.handles = app.Store().Reader(), make([]Instance, columns), make([]storage.Handle, columns)
}

// Close lets go of the store. The Scene can still be drawn, as it last was.
func (s *Scene) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.reader = nil
}

// Sync catches up with the newest frame, and reports whether there has ever been one.
func (s *Scene) Sync() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.Changed, s.Reordered = s.Changed[:0], false
	frame, b := s.pin()
	if frame == nil {
		return s.Stamp > 0
	}
	defer s.reader.Unpin()
	// Only a step forwards in time is a movement.
	stamp := uint32(0)
	if s.Stamp == 0 || b.tick != s.now.tick {
		s.before, s.Stamp = s.now, s.Stamp+1
		if s.Stamp > 1 && b.tick > s.now.tick {
			stamp = s.Stamp
		}
	}
	s.now = *b
	s.absorb(frame, stamp)
	s.reader.Acknowledge()
	if s.now.eye == 0 {
		s.framed.Store(new(s.director.follow(s)))
	}
	s.batch()
	return true
}

// pin returns the newest frame with its bulletin. That is posted a moment after the frame, so
// it looks again if they differ, and at worst uses the camera of a neighbouring tick.
func (s *Scene) pin() (frame *storage.Frame, b *bulletin) {
	if s.reader == nil || s.posted.Load() == nil {
		return nil, nil
	}
	for range 3 {
		frame, b = s.reader.Pin(), s.posted.Load()
		if frame == nil || frame.Tick() == b.tick {
			break
		}
		runtime.Gosched()
	}
	return frame, b
}

// Progress says how far to draw entities from their earlier pose to their latest, from 0 to 1.
// What is shown runs one tick behind the clock, so that there is always a frame on each side.
func (s *Scene) Progress(now time.Time) float64 {
	gap := float64(s.now.tick - s.before.tick)
	if gap <= 0 {
		return 1
	}
	return min(max((gap-1+now.Sub(s.now.at).Seconds()*s.rate)/gap, 0), 1)
}

// Camera returns the one to draw with, at a Progress.
func (s *Scene) Camera(progress float64) Camera {
	switch s.now.eye {
	case 0:
		return *s.framed.Load()
	case s.before.eye:
		return s.now.camera.between(s.before.camera, progress)
	}
	return s.now.camera
}
