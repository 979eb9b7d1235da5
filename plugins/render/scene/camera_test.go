package scene

import (
	"math"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/systems/geom"
)

func yaw(angle float64) geom.Quat {
	return geom.Quat{V: geom.Vec{Y: math.Sin(angle / 2)}, W: math.Cos(angle / 2)}
}

func TestARayProjectsToWhereItWasCast(t *testing.T) {
	for _, orthographic := range []bool{false, true} {
		c := Camera{Position: geom.Vec{X: 1, Y: 2, Z: 3}, Rotation: yaw(0.7), Orthographic: orthographic, Height: 0.6, Near: 0.1, Far: 100, Aspect: 1.5}
		p := c.Projection()
		origin, dir := c.Ray(0.2, 0.9)
		if x, y, ok := p.Project(origin.Along(dir, 7)); !ok || math.Hypot(x-0.2, y-0.9) > 1e-9 {
			t.Errorf("orthographic %v: it is seen at %v, %v, %v", orthographic, x, y, ok)
		}
		if _, _, ok := p.Project(origin.Along(dir, -7)); ok {
			t.Errorf("orthographic %v: a point behind the camera is seen", orthographic)
		}
	}
}

func TestACameraTurnsTheShortWay(t *testing.T) {
	from, to := Camera{Rotation: yaw(0.1)}, Camera{Position: geom.Vec{X: 4}, Rotation: yaw(2*math.Pi - 0.1)}
	if half := to.between(from, 0.5); half.Position.X != 2 || half.Rotation.Axes()[2].Z < 0.999 {
		t.Errorf("halfway is %+v", half)
	}
}

func TestTheDefaultCameraJustSeesEverything(t *testing.T) {
	for _, depth := range []float64{0, 20} {
		points := []geom.Vec{{X: -30, Y: 2}, {X: 10, Y: 9, Z: depth}, {X: 4, Y: -7, Z: -depth}}
		var bounds []geom.Bounds
		for _, p := range points {
			bounds = append(bounds, geom.Bounds{Lo: p, Hi: p.Add(geom.Splat(1))})
		}
		c := cameraAround(slices.Values(bounds), 2)
		projection, furthest := c.Projection(), 0.0
		for _, p := range points {
			for corner := range 8 {
				x, y, _ := projection.Project(p.Add(geom.Vec{X: float64(corner & 1), Y: float64(corner >> 1 & 1), Z: float64(corner >> 2)}))
				furthest = max(furthest, math.Abs(x-0.5), math.Abs(y-0.5))
			}
		}
		if fromFront := c.Rotation == (geom.Quat{W: 1}); !(furthest > 0.45 && furthest < 0.5) || fromFront != (depth == 0) {
			t.Errorf("with a depth of %v, %+v has a point %v from the middle", depth, c, furthest)
		}
	}
}
