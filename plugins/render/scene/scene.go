package scene

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// Options configures a Scene.
type Options struct {
	// Aspect is the view's width over its height.
	Aspect float64
	// Watched takes the store's one Reader. Without it there are no frames, and only CameraNow is of use.
	Watched bool
	// Assets returns what an entity type means by the names in its MeshRef, or a nil mesh to hide
	// the entity. Sync calls it, once for each combination of those, of a Sheet and of being translucent.
	Assets func(e *schema.Entity, mesh, texture string) (*Mesh, *Image)
	// Lighting is asked after each tick, on the goroutine that ticks. A game that has it must have CPointLight too. It
	// may be nil, for DefaultLighting and no lamps.
	Lighting func() Lighting
}

// A Scene is what there is to draw of one App. Apart from CameraNow, SetView, AddLayers and Cut, it belongs to the one
// goroutine that draws. Sync writes the fields, and a renderer only reads them.
type Scene struct {
	// Instances has one for each column of the renderable arena, whether or not an entity is there.
	Instances []Instance
	// Materials is indexed by MaterialID, and only grows. The first is a placeholder.
	Materials []Material
	// Changed has the instances that the last Sync rewrote.
	Changed []Span
	// Stamp counts the frames that Sync has seen.
	Stamp   uint32
	Picture Picture
	// Batches has what is in view, in the order to draw: the opaque ones, and then the blended.
	Batches []Batch
	// Order has the columns of the batches that are Listed. Reordered says that the last Sync changed it.
	Order     []uint32
	Reordered bool
	// Sorted has the triangles of see-through meshes from back to front, as indices into their Vertices.
	Sorted []uint32
	// Poses has one for each instance of the batches whose meshes have skins.
	Poses []Pose
	// Joints has those of all the poses. The first JointsKept are as they were before the last Sync.
	Joints     []Joint
	JointsKept int

	// These do not change.
	layouts, cameras []*layout
	findAssets       func(e *schema.Entity, mesh, texture string) (*Mesh, *Image)
	aspect, rate     float64
	lighting         func() Lighting
	animator         func(Actor) Animation

	// mutex keeps the store from being closed under a Sync. No tick takes it.
	mutex       sync.Mutex
	reader      *storage.Reader
	posted      atomic.Pointer[tickInfo]
	defaultView atomic.Pointer[Camera]

	// view is nil unless SetView has given one, and cuts counts its jumps. They belong to the goroutine that ticks.
	view *Camera
	cuts int
	// These belong to it too.
	cutLog       cutLog
	layerSources []func() []Layer

	// now and before describe the last two frames.
	now, before   tickInfo
	defaultCamera defaultCamera
	handles       []storage.Handle // by column
	chunks        map[storage.Column]*chunkState
	drawn         []*chunkState
	// syncs counts them, and lastChange is the last that rewrote an instance.
	syncs, lastChange int
	sequence          []*chunkBatch
	lastOrder         []uint32
	extent            extent
	lamps             []lamp
	byKey             map[materialKey]MaterialID
	materials         map[appearance]MaterialID
	sorters           map[sorterKey]*sorter
	lastSorted        map[MaterialID][]Part
	depths            []depth
	planes            []*Plane
	// cut has the entities that jump in this Sync.
	cut map[storage.Handle]bool
	// actorOf has an index into actors for each column with a skin, and sampled counts the Joints that clips has.
	actors  []actor
	actorOf []int32
	clips   map[*Mesh]*clipSamples
	sampled int
}

// New returns a Scene that follows an App. Call it from OnLoad, and only in a plugin that takes the
// place of render: a window uses that plugin's Scene.
func New(r *framework.Registry, app *framework.App, o Options) *Scene {
	engine := app.Game().Engine
	s := &Scene{
		Materials: make([]Material, 1), findAssets: o.Assets, aspect: o.Aspect, rate: float64(engine.TickRate),
		chunks: map[storage.Column]*chunkState{}, byKey: map[materialKey]MaterialID{}, materials: map[appearance]MaterialID{},
		sorters: map[sorterKey]*sorter{}, lastSorted: map[MaterialID][]Part{}, clips: map[*Mesh]*clipSamples{}, lighting: o.Lighting,
	}
	for _, t := range app.Store().Types() {
		l := newLayout(app, t, o.Lighting != nil)
		s.layouts = append(s.layouts, l)
		if l.cameraLayer != nil {
			s.cameras = append(s.cameras, l)
		}
	}
	s.defaultView.Store(new(cameraAround(slices.Values([]geom.Bounds{geom.Around(geom.Vec{}, geom.Splat(1))}), o.Aspect)))
	if o.Watched {
		columns := engine.MaxRenderableEntities
		s.reader, s.Instances, s.handles = app.Store().Reader(), make([]Instance, columns), make([]storage.Handle, columns)
		r.OnPublish(s.post)
		r.OnClose(s.close)
	}
	return s
}

// close lets go of the store. The Scene can still be drawn, as it last was.
func (s *Scene) close() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.reader = nil
	return nil
}

// Sync catches up with the newest frame, and reports whether there has ever been one. It prepares a picture of that frame exactly.
func (s *Scene) Sync() bool { return s.sync(func() float64 { return 1 }) }

// SyncAt is Sync for a picture that is to be shown at a time, and so lies between the last two frames. See Progress.
func (s *Scene) SyncAt(now time.Time) bool { return s.sync(func() float64 { return s.Progress(now) }) }

func (s *Scene) sync(progress func() float64) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.Changed, s.Reordered, s.JointsKept = s.Changed[:0], false, len(s.Joints)
	frame, info := s.pin()
	if frame == nil {
		return s.Stamp > 0
	}
	defer s.reader.Unpin()
	// Only a step forwards in time is a movement.
	stamp, sameTick := uint32(0), s.Stamp > 0 && info.tick == s.now.tick
	if !sameTick {
		s.before, s.Stamp = s.now, s.Stamp+1
		if s.Stamp > 1 && info.tick > s.now.tick {
			stamp = s.Stamp
		}
	}
	var known bool
	s.cut, known = info.cuts.since(&s.now.cuts)
	if !known {
		stamp = 0
	}
	if !known || s.cut[info.cameraEntity] {
		s.before.camera = info.camera
	}
	layersChanged := !slices.EqualFunc(s.now.layers, info.layers, func(a, b postedLayer) bool { return a.equal(&b) })
	s.now = *info
	s.update(frame, stamp)
	if s.lighting != nil {
		s.readLamps(frame, sameTick, stamp != 0)
	}
	s.reader.Acknowledge()
	if s.now.cameraEntity == 0 {
		s.defaultView.Store(new(s.defaultCamera.follow(s, layersChanged || len(s.Changed) > 0)))
	}
	s.compose(frame, progress())
	return true
}

// compose prepares the Picture, and all that is drawn in it.
func (s *Scene) compose(frame *storage.Frame, progress float64) {
	s.Picture.Progress, s.Picture.Camera = progress, s.Camera(progress)
	s.Order, s.lastOrder, s.Poses = s.lastOrder[:0], s.Order, s.Poses[:0]
	s.arrange()
	s.findActors(frame)
	s.batch()
	s.light()
	s.listPoses(s.Batches)
	for _, shadow := range s.Picture.Shadows {
		s.listPoses(shadow.Batches)
	}
	s.Reordered = !slices.Equal(s.Order, s.lastOrder)
}

// pin returns the newest frame with its tickInfo. That is posted a moment after the frame, so
// it looks again if their ticks differ, and at worst uses the camera of a neighbouring tick.
func (s *Scene) pin() (frame *storage.Frame, info *tickInfo) {
	if s.reader == nil || s.posted.Load() == nil {
		return nil, nil
	}
	for range 3 {
		frame, info = s.reader.Pin(), s.posted.Load()
		if frame == nil || frame.Tick() == info.tick {
			break
		}
		runtime.Gosched()
	}
	return frame, info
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

// Camera returns the camera to draw with, interpolated by a Progress.
func (s *Scene) Camera(progress float64) Camera {
	switch s.now.cameraEntity {
	case 0:
		return *s.defaultView.Load()
	case s.before.cameraEntity:
		c, from := s.now.camera.between(s.before.camera, progress), s.before.camera
		if s.now.isView && c.Orthographic == from.Orthographic {
			c.Height = from.Height + (c.Height-from.Height)*progress
		}
		return c
	}
	return s.now.camera
}
