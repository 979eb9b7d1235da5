package raster

import (
	"image"

	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// plane draws the quads of a layer.
func (c *Canvas) plane(p *scene.Plane, camera scene.Camera) {
	projection := p.Projection(camera)
	call := drawCall{Canvas: c, color: tint(unpack(p.Tint)), blended: true}
	var corners [4]vertex
	for _, run := range p.Runs {
		call.Surface = scene.Surface{Texture: run.Image, Scale: run.Repeats, Wrap: run.Wrap}
		for _, q := range run.Quads.List[run.First:run.End] {
			call.cell = image.Rect(int(q.Pixels[0]), int(q.Pixels[1]), int(q.Pixels[2]), int(q.Pixels[3]))
			call.origin = [2]float64{float64(call.cell.Min.X), float64(call.cell.Min.Y)}
			call.size = [2]float64{float64(call.cell.Dx()), float64(call.cell.Dy())}
			for i := range corners {
				corners[i] = corner(&q, i&1, i>>1, &projection)
			}
			call.clip([3]*vertex{&corners[0], &corners[2], &corners[1]})
			call.clip([3]*vertex{&corners[1], &corners[2], &corners[3]})
		}
	}
}

// corner does the work of the vertex shader. Right and down are 0 or 1.
func corner(q *scene.Quad, right, down int, projection *scene.Projection) vertex {
	clip := projection.Apply(geom.Vec{X: float64([...]float32{q.Left, q.Right}[right]), Y: float64([...]float32{q.Top, q.Bottom}[down])})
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
	return vertex{cx: clip[0], cy: clip[1], cz: clip[2], cw: clip[3], frontShade: 1, backShade: 1, cu: u, cv: v}
}
