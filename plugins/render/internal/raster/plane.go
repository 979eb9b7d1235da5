package raster

import (
	"image"

	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// drawPlane draws the quads of a layer.
func (p *pass) drawPlane(plane *scene.Plane) {
	projection := plane.Projection(p.camera)
	call := drawCall{pass: p, paint: unpack(plane.Tint), color: tint(unpack(plane.Tint)), blended: true}
	var corners [4]vertex
	for _, run := range plane.Runs {
		call.Surface = scene.Surface{Unlit: true, Sampler: scene.Sampler{Texture: run.Image, Scale: run.Repeats, Wrap: run.Wrap}}
		for _, q := range run.Quads.List[run.First:run.End] {
			call.base = regionOf(image.Rect(int(q.Pixels[0]), int(q.Pixels[1]), int(q.Pixels[2]), int(q.Pixels[3])))
			for i := range corners {
				corners[i].setCorner(&q, i&1, i>>1, plane, &projection)
			}
			call.clip([3]*vertex{&corners[0], &corners[2], &corners[1]})
			call.clip([3]*vertex{&corners[1], &corners[2], &corners[3]})
		}
	}
}

// setCorner does the work of the vertex shader. Right and down are 0 or 1.
func (out *vertex) setCorner(q *scene.Quad, right, down int, plane *scene.Plane, projection *scene.Projection) {
	point := geom.Vec{X: float64([...]float32{q.Left, q.Right}[right]), Y: float64([...]float32{q.Top, q.Bottom}[down])}
	out.place(plane.Origin.Along(plane.Right, point.X).Along(geom.Axis(2).Cross(plane.Right), point.Y), projection.Apply(point))
	u, v := float64(right), float64(down)
	if q.Flips&scene.FlipX != 0 {
		u = 1 - u
	}
	if q.Flips&scene.FlipY != 0 {
		v = 1 - v
	}
	if q.Flips&scene.FlipDiagonal != 0 {
		u, v = v, u
	}
	out[cu], out[cv] = u, v
}
