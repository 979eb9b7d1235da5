package scene

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/plugins/render/shading"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A Shadow is one cascade: a map of the depths that the sun sees, of a part of the view.
//
// Its edges would crawl if its texels slid over the world. So it is fitted to a sphere, whose size does
// not change as the camera turns, and moves only by whole texels.
type Shadow struct {
	Camera Camera
	// Batches has what casts it, whether or not the picture's camera sees that.
	Batches []Batch
}

// castShadows fits the cascades to the view, and lists their casters.
func (s *Scene) castShadows() {
	p, l := &s.Picture, &s.now.lighting
	p.Shadows = p.Shadows[:0]
	if !(l.ShadowDistance > 0) || l.ShadowSize <= 0 || l.SunColor == (geom.Vec{}) {
		return
	}
	spheres := s.shadowSpheres(l.ShadowDistance)
	if len(spheres) == 0 {
		return
	}
	tilt, turn := -math.Asin(min(max(l.Sun.Y, -1), 1))/2, math.Atan2(l.Sun.X, l.Sun.Z)/2
	rotation := geom.Quat{V: geom.Vec{X: math.Sin(tilt)}, W: math.Cos(tilt)}.Then(geom.Quat{V: geom.Vec{Y: math.Sin(turn)}, W: math.Cos(turn)})
	axes, light := rotation.Axes(), &p.Light
	const casterReach = 12 // in radii of the largest cascade
	light.Cascades, light.SunRight, light.SunUp, light.MapSize = len(spheres), axes[0], axes[1], float64(l.ShadowSize)
	light.Reach = casterReach * spheres[len(spheres)-1].radius
	p.Shadows = slices.Grow(p.Shadows, len(spheres))[:len(spheres)]
	for i, sphere := range spheres {
		texel, centre := 2*sphere.radius/light.MapSize, axes.Local(sphere.centre)
		centre.X, centre.Y = math.Round(centre.X/texel)*texel, math.Round(centre.Y/texel)*texel
		light.Centres[i], light.Radii[i] = centre, sphere.radius
		camera := Camera{
			Position: axes.Apply(centre).Along(axes[2], light.Reach), Rotation: rotation,
			Orthographic: true, Height: sphere.radius, Aspect: 1, Far: light.Reach + sphere.radius,
		}
		p.Shadows[i] = Shadow{camera, s.casters(p.Shadows[i].Batches[:0], viewID(1+i), &camera)}
	}
}

func (s *Scene) casters(batches []Batch, id viewID, camera *Camera) []Batch {
	f := frustumOf(camera)
	for _, b := range s.sequence {
		if m := &s.Materials[b.Material]; len(m.opaque) > 0 {
			seen, whole := s.cull(b, id, &f)
			batches = s.addSeen(batches, b.Batch, m.casting(), seen, whole)
		}
	}
	return batches
}

// shadowSpheres returns what each cascade must cover. A view with perspective needs finer shadows close by, and has
// several. Any other has one, as has the default camera, which keeps its distance from everything.
func (s *Scene) shadowSpheres(distance float64) []sphere {
	c := &s.Picture.Camera
	if !c.Orthographic && s.now.cameraEntity != 0 {
		const ratio = 3
		spheres, far := make([]sphere, shading.MaxCascades), min(distance, c.Far)
		for i := range slices.Backward(spheres) {
			spheres[i] = c.sphere(0, far)
			far /= ratio
		}
		return spheres
	}
	all := s.extent.measure(s)
	if !(all.Lo.X <= all.Hi.X) {
		return nil
	}
	fit := sphere{all.Lo.Add(all.Hi).Scale(0.5), all.Hi.Sub(all.Lo).Len() / 2}
	if c.Orthographic {
		near, far := c.depthsOf(all)
		if part := c.sphere(near, min(far, near+max(distance, 8*c.Height))); part.radius < fit.radius {
			fit = part
		}
	}
	// It has room to fade at its edge, and grows in steps, so that its texels seldom change size.
	const room, steps = 1.2, 3
	fit.radius = math.Exp2(math.Ceil(math.Log2(max(fit.radius, 1e-6)*room)*steps) / steps)
	return []sphere{fit}
}

// sphere returns one around the part of the view between two distances.
func (c *Camera) sphere(near, far float64) sphere {
	middle, corner := (near+far)/2, c.Height*math.Hypot(1, c.Aspect)
	if !c.Orthographic {
		middle, corner = min(middle*(1+corner*corner), far), corner*far
	}
	return sphere{c.Position.Along(c.Rotation.Axes()[2], -middle), math.Hypot(far-middle, corner)}
}

// depthsOf returns distances between which an orthographic camera sees all that it can of a box.
func (c *Camera) depthsOf(b geom.Bounds) (near, far float64) {
	near, far = c.Near, c.Far
	ahead, window := c.Rotation.Axes()[2].Neg(), noBounds
	for _, corner := range c.corners(0, 0) {
		window = window.Union(&geom.Bounds{Lo: corner, Hi: corner})
	}
	for axis := range 3 {
		if speed := ahead.At(axis); speed != 0 {
			enter, leave := (b.Lo.At(axis)-window.Hi.At(axis))/speed, (b.Hi.At(axis)-window.Lo.At(axis))/speed
			near, far = max(near, min(enter, leave)), min(far, max(enter, leave))
		}
	}
	return near, max(near, far)
}

// An extent is the bounds of all the entities that are drawn. Finding it visits each, so it may be a little old.
type extent struct {
	bounds geom.Bounds
	// sync and tick are when it was found.
	sync int
	tick storage.Tick
}

func (e *extent) measure(s *Scene) geom.Bounds {
	const every, few = 0.25, 1 << 12 // In seconds, and in entities.
	columns, stale := 0, s.lastChange > e.sync
	for _, c := range s.drawn {
		columns += int(c.columns.End - c.columns.Start)
	}
	if e.sync == 0 || stale && (columns <= few || math.Abs(float64(s.now.tick-e.tick)) >= every*s.rate) {
		*e = extent{union(s.eachBounds), s.syncs, s.now.tick}
	}
	return e.bounds
}
