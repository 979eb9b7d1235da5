// Package raster draws a scene and a HUD in software, as the window does on the GPU.
package raster

import (
	"image"
	"image/color"
	"math"

	"github.com/tnxrun/tnx/plugins/render/hud"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// An rgba runs from 0 to 1, and is multiplied by its alpha.
type rgba [4]float64

func tint(c color.NRGBA) rgba {
	a := float64(c.A) / 255
	return rgba{float64(c.R) / 255 * a, float64(c.G) / 255 * a, float64(c.B) / 255 * a, a}
}

func unpack(c scene.Bytes4) color.NRGBA { return color.NRGBA{c.At(0), c.At(1), c.At(2), c.At(3)} }

func (c rgba) times(d rgba) rgba { return rgba{c[0] * d[0], c[1] * d[1], c[2] * d[2], c[3] * d[3]} }

// A Canvas is an opaque picture, with a depth for each pixel.
type Canvas struct {
	*image.RGBA
	// Smooth blends between the pixels of a texture.
	Smooth bool
	depth  []float32
}

// New returns a canvas of one colour.
func New(size image.Point, background color.NRGBA) *Canvas {
	c := &Canvas{RGBA: image.NewRGBA(image.Rectangle{Max: size}), depth: make([]float32, size.X*size.Y)}
	for i := range c.depth {
		c.depth[i] = 1
		copy(c.Pix[4*i:], []uint8{background.R, background.G, background.B, 255})
	}
	return c
}

func (c *Canvas) blend(x, y int, over rgba) {
	pixel := c.Pix[c.PixOffset(x, y):][:3]
	for i, under := range pixel {
		pixel[i] = uint8(min(over[i]*255+float64(under)*(1-over[3]), 255) + 0.5)
	}
}

// sample reads an image at a point that is in its pixels. It reads nothing outside the cell.
func (c *Canvas) sample(img *image.RGBA, cell image.Rectangle, x, y float64, wrap [2]scene.Wrap) (sum rgba) {
	add := func(x, y int, weight float64) {
		p := cell.Min.Add(image.Pt(wrapped(x-cell.Min.X, cell.Dx(), wrap[0]), wrapped(y-cell.Min.Y, cell.Dy(), wrap[1])))
		for i, v := range img.Pix[img.PixOffset(p.X, p.Y):][:4] {
			sum[i] += float64(v) * weight / 255
		}
	}
	if !c.Smooth || cell.Dx()*cell.Dy() == 1 {
		add(int(math.Floor(x)), int(math.Floor(y)), 1)
		return sum
	}
	left, top := math.Floor(x-0.5), math.Floor(y-0.5)
	right, down := x-0.5-left, y-0.5-top
	add(int(left), int(top), (1-right)*(1-down))
	add(int(left)+1, int(top), right*(1-down))
	add(int(left), int(top)+1, (1-right)*down)
	add(int(left)+1, int(top)+1, right*down)
	return sum
}

// wrapped brings a column or a row into a cell of some size.
func wrapped(at, size int, wrap scene.Wrap) int {
	switch wrap {
	case scene.Repeat:
		return (at%size + size) % size
	case scene.Mirror:
		at = wrapped(at, 2*size, scene.Repeat)
		return min(at, 2*size-1-at)
	default:
		return min(max(at, 0), size-1)
	}
}

// HUD draws a list whose virtual pixels are the canvas's.
func (c *Canvas) HUD(list hud.List) {
	new(hud.Painter).Paint(list, c.Rect, 1, func(s hud.Sprite) {
		color, shown := tint(s.Color), s.To.Intersect(s.Clip)
		across, down := float64(s.From.Dx())/float64(s.To.Dx()), float64(s.From.Dy())/float64(s.To.Dy())
		for y := shown.Min.Y; y < shown.Max.Y; y++ {
			for x := shown.Min.X; x < shown.Max.X; x++ {
				u, v := float64(s.From.Min.X)+(float64(x-s.To.Min.X)+0.5)*across, float64(s.From.Min.Y)+(float64(y-s.To.Min.Y)+0.5)*down
				c.blend(x, y, c.sample(s.Image, s.From, u, v, [2]scene.Wrap{}).times(color))
			}
		}
	})
}

// Scene draws each entity in its latest pose.
func (c *Canvas) Scene(s *scene.Scene) {
	projection := s.Camera(1).Projection()
	var vertices []vertex
	for _, batch := range s.Batches {
		if batch.Plane != nil {
			c.plane(batch.Plane, s.Camera(1))
			continue
		}
		mesh := s.Materials[batch.Material].Mesh
		call, indices := drawCall{Canvas: c, sheet: s.Materials[batch.Material].Sheet, blended: batch.Blended}, mesh.Indices
		if batch.Sorted {
			indices = s.Sorted
		}
		s.Each(batch, func(_ int, i *scene.Instance) {
			vertices = appendVertices(vertices[:0], mesh, i, &projection)
			call.mirrored = !mesh.Solid && (i.Scale[0] < 0) != (i.Scale[1] < 0) != (i.Scale[2] < 0)
			for _, part := range batch.Parts {
				call.setSurface(part.Surface, i)
				for k := indices[part.First:part.End]; len(k) > 0; k = k[3:] {
					call.oneSided = mesh.Solid || mesh.Vertices[k[0]].OneSided
					call.clip([3]*vertex{&vertices[k[0]], &vertices[k[1]], &vertices[k[2]]})
				}
			}
		})
	}
}

// appendVertices does the work of the vertex shader.
func appendVertices(vertices []vertex, mesh *scene.Mesh, i *scene.Instance, projection *scene.Projection) []vertex {
	axes, position, scale, inverse := i.Axes(), i.Position.Vec(), i.Scale.Vec(), i.InverseScale()
	if mesh.Solid {
		scale, inverse = scale.Abs(), inverse.Abs()
	}
	for _, v := range mesh.Vertices {
		clip, front, back := projection.Apply(position.Add(axes.Apply(v.Position.Vec().Mul(scale)))), 1.0, 1.0
		if !mesh.Unlit {
			normal := axes.Apply(v.Normal.Vec().Mul(inverse)).Unit()
			front, back = light(normal), light(normal.Neg())
		}
		c := tint(unpack(v.Color))
		vertices = append(vertices, vertex{clip[0], clip[1], clip[2], clip[3], front, back, float64(v.U), float64(v.V), c[0], c[1], c[2], c[3]})
	}
	return vertices
}

var sun = scene.Sun()

// light returns the brightness of a surface with a unit normal.
func light(normal geom.Vec) float64 {
	return min(scene.Ambient+scene.Sky*normal.Y+scene.Direct*max(normal.Dot(sun), 0), 1)
}
