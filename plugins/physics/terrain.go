package physics

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A Terrain is static geometry that another plugin keeps, such as a tile map. Physics asks for the
// part that it needs and keeps none, so the answers must depend only on the simulation's state.
//
// Each terrain belongs to an entity. That is the other of on_contact and the Entity of a Hit, and the
// terrain comes and goes with it. The methods are called one at a time, though not always on one
// goroutine, and must not call the Plugin.
type Terrain interface {
	// Bounds returns finite bounds that hold all of an entity's polygons. Z is ignored. It must be quick.
	Bounds(e storage.Entity) geom.Bounds
	// Polygons appends those that meet some bounds, which are within Bounds, and whose Layer shares a bit
	// with a mask, in an order that depends on nothing else. It may add others that are near, and should
	// stop once it has more than MaxPolygons. Z is ignored.
	Polygons(found []Polygon, e storage.Entity, within geom.Bounds, mask uint32) []Polygon
}

// MaxPolygons is the most that one body or one query may cover.
const MaxPolygons = 100_000

// MaxCorners is the most that a Polygon may have.
const MaxCorners = 32

// Package shape must take that many corners, and must notice that many polygons.
var (
	_ [shape.MaxPolygon - MaxCorners]struct{}
	_ [MaxPolygons - shape.MaxPieces]struct{}
)

// A Polygon is a convex piece of terrain in XY, which has no end along Z.
type Polygon struct {
	// Corners go either way round, from Origin, so that equal tiles can share them. Two make a wall
	// with no thickness. Z is ignored in both, and physics does not change or keep the slice.
	Origin  geom.Vec
	Corners []geom.Vec
	// Inner has bit i set if the edge from corner i to the next is wholly covered by polygons of the same
	// layer that are solid from every side. Nothing is pushed out through it, or hits it. It is right to
	// leave a doubtful edge unmarked: a body on the surface does not catch on that either.
	Inner uint32
	// Layer, Friction and Restitution are as in JoltBody. Nothing meets a polygon with no Layer.
	Layer                 uint32
	Friction, Restitution float64
	// OneWay is zero, or points to the only side from which the polygon is solid.
	OneWay geom.Vec
}

// AddTerrain makes each entity of a type a static body, whose shape a Terrain gives in world space.
// Call it from a function given to OnLoad, before or after that of physics has run. The type must
// be part of the simulation and have no JoltBody, and needs no position.
func (p *Plugin) AddTerrain(app *framework.App, of *storage.Type, t Terrain) {
	p.load(app)
	k := &bodyType{Entity: app.Definition(of), stored: of, real: storage.KindFloat, terrain: &terrainSource{Terrain: t}}
	if p.w.bodies.typeOf(of) != nil {
		panic(fmt.Sprintf("physics: %s is a body already, and cannot be terrain", k.Name))
	}
	p.w.bodies.addType(k)
	p.activate()
}

// TerrainChanged says that polygons have been added, removed or changed, in bounds that hold the
// whole of each. Z is ignored. Call it with every change that a tick makes, a redone one too. A
// rollback, a load and a reload need no call.
//
// A sleeper wakes in the next step if the polygons at it are not those that it fell asleep with. This
// only says which sleepers to look at, so to say too much changes no result.
func (p *Plugin) TerrainChanged(within geom.Bounds) {
	within = within.Grow(2 * terrainReach)
	within.Lo.Z, within.Hi.Z = -endless, endless
	p.w.bodies.recheck(&within)
}

const (
	// endless stands in for infinity in bounds, whose areas must be finite.
	endless = 1e15
	// terrainReach is how far from a body at rest a polygon can matter to it.
	terrainReach = marginSlops * maxSlop
	// terrainStride is how much of a cast's path is asked for at once.
	terrainStride = 3
	// areaPerPiece is how much empty terrain is searched in the time that one piece takes. A terrain
	// of more than mostArea is not kept as a grid of units, so no more is counted.
	areaPerPiece, mostArea = 16, 1 << 26
)

var everywhere = geom.Around(geom.Vec{}, geom.Splat(endless))

// terrainCells are the fields that a terrain's body is given.
var terrainCells = [slots]uint32{slotMotion: uint32(broad.Static), slotLayer: math.MaxUint32, slotMask: math.MaxUint32}

// A terrainSource takes turns at a Terrain.
type terrainSource struct {
	Terrain
	sync.Mutex
	found []Polygon
}

// A terrainForm is the shape of one entity's terrain.
type terrainForm struct{ of *body }

func (terrainForm) Outline() shape.Outline {
	return shape.Outline{Concavity: shape.Surface, Radius: endless}
}

func (f terrainForm) Bounds(*shape.Shape) geom.Bounds {
	source := f.of.typ.terrain
	source.Lock()
	defer source.Unlock()
	bounds := source.Bounds(f.of.entity())
	bounds.Lo.Z, bounds.Hi.Z = -endless, endless
	return bounds
}

// each visits the polygons of some layers that may be in a region, and returns the area that it has searched.
func (f terrainForm) each(in shape.Region, visit func(*Polygon)) (area float64) {
	all := f.Bounds(nil)
	if !all.Overlaps(&in.Bounds) {
		return 0
	}
	within := geom.Bounds{Lo: in.Lo.Max(all.Lo), Hi: in.Hi.Min(all.Hi)}
	source := f.of.typ.terrain
	source.Lock()
	defer source.Unlock()
	source.found = source.Polygons(source.found[:0], f.of.entity(), within, in.Mask)
	for i := range source.found {
		p := &source.found[i]
		if len(p.Corners) > MaxCorners {
			panic(fmt.Sprintf("physics: a polygon of %s has %d corners, and may have %d", f.of.typ.Name, len(p.Corners), MaxCorners))
		}
		if p.Layer&in.Mask != 0 {
			visit(p)
		}
	}
	size := within.Hi.Sub(within.Lo)
	return size.X * size.Y
}

func (f terrainForm) Gather(to *shape.Scratch, _ *shape.Shape, in shape.Region) {
	area := f.each(in, func(p *Polygon) {
		if to.Full() {
			return
		}
		to.AddPrism(p.Origin, p.Corners, p.Inner, shape.Material{Friction: p.Friction, Restitution: p.Restitution, OneWay: p.OneWay.Unit()}, in)
	})
	if !to.Swamped { // Or else the search has ended early.
		to.Visited += int(min(area, mostArea) / areaPerPiece)
	}
}

func (f terrainForm) Follow(s *shape.Scratch, at *shape.Shape, path *shape.Path) {
	// A path along Z meets nothing that it does not start at.
	if across := (geom.Vec{X: path.Dir.X, Y: path.Dir.Y}).Len(); across > 1e-6 {
		s.March(at, path, f.Bounds(at), terrainStride/across)
	}
}

// terrainAt returns a hash of the polygons that are at a body, or 0 if there are none.
func (m *mirror) terrainAt(b *body) (sum uint64) {
	for _, t := range m.terrains {
		if !b.Collides(t.Filter) {
			continue
		}
		near := b.Bounds().Grow(terrainReach)
		terrainForm{t}.each(shape.Region{Bounds: near, Mask: b.Mask}, func(p *Polygon) {
			var buffer [8 * (2*MaxCorners + 4)]byte
			data, bounds := buffer[:0], geom.Bounds{Lo: geom.Splat(endless), Hi: geom.Splat(-endless)}
			for _, c := range p.Corners {
				c = c.Add(p.Origin)
				c.Z = near.Lo.Z
				data, bounds = appendFloats(data, c.X, c.Y), geom.Bounds{Lo: bounds.Lo.Min(c), Hi: bounds.Hi.Max(c)}
			}
			if bounds.Overlaps(&near) {
				sum += xxhash.Sum64(appendFloats(data, p.Friction, p.Restitution, p.OneWay.X, p.OneWay.Y))
			}
		})
	}
	return sum
}

// appendNear adds all that a body's contacts with the terrain can depend on in this step.
func (f terrainForm) appendNear(data []byte, b *body) []byte {
	f.each(shape.Region{Bounds: b.Swept.Grow(b.Radius() + terrainReach), Mask: b.Mask}, func(p *Polygon) {
		data = le.AppendUint32(append(data, byte(len(p.Corners))), p.Inner)
		data = appendFloats(data, p.Origin.X, p.Origin.Y, p.Friction, p.Restitution, p.OneWay.X, p.OneWay.Y, p.OneWay.Z)
		for _, c := range p.Corners {
			data = appendFloats(data, c.X, c.Y)
		}
	})
	return data
}

// noteTerrain records that a terrain has come or gone.
func (m *mirror) noteTerrain(t *body, present bool) {
	m.terrains = slices.DeleteFunc(m.terrains, func(other *body) bool { return other == t })
	if present {
		m.terrains = append(m.terrains, t)
	}
	m.recheck(&everywhere)
}

// recheck has the next step compare the fingerprints of the sleepers in some bounds.
func (m *mirror) recheck(within *geom.Bounds) {
	for _, found := range m.broad.Search(within, math.MaxUint32, func(c broad.Class) bool { return c.Motion != broad.Static || c.Trigger }) {
		m.queue(found.Body)
	}
}
