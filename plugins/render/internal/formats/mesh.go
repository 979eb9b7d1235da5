// Package formats decodes the files that drawing uses, meshes and images, and makes the built-in meshes.
//
// A mesh goes through three steps, of which the last knows nothing of the file's format:
//
//	obj.go, mtl.go ─ faces, materials ─▶ shading.go ─ vertices ─▶ builder.go ─▶ scene.Mesh
//
// A glTF file is read by package gltf, and gltf_mesh.go gives its primitives to the same builder.
package formats

import (
	"math"

	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// builtin has the meshes that need no file. Each is one unit across.
var builtin = map[string]*scene.Mesh{"cube": cube(), "sphere": sphere(), "quad": quad()}

// Cube returns the built-in cube.
func Cube() *scene.Mesh { return builtin["cube"] }

// addGrid adds plain cells of two triangles to a convex mesh. Its surface runs rightwards with u, and downwards with v.
func addGrid(m *scene.Mesh, columns, rows int, surface func(u, v float64) (position, normal geom.Vec)) {
	for row := range rows + 1 {
		for column := range columns + 1 {
			u, v := float64(column)/float64(columns), float64(row)/float64(rows)
			position, normal := surface(u, v)
			here, width := uint32(len(m.Vertices)), uint32(columns+1)
			m.Vertices = append(m.Vertices, scene.Vertex{Position: narrow(position), Normal: packNormal(normal), U: float32(u), V: float32(v)})
			if row < rows && column < columns {
				m.Indices = append(m.Indices, here, here+width, here+1, here+1, here+width, here+width+1)
			}
		}
	}
	m.Parts, m.SingleLayer = []scene.Part{{Span: scene.Span{End: len(m.Indices)}}}, true
}

func addSquare(m *scene.Mesh, centre, normal, up geom.Vec) {
	addGrid(m, 1, 1, func(u, v float64) (position, _ geom.Vec) {
		return centre.Along(up.Cross(normal), u-0.5).Along(up, 0.5-v), normal
	})
}

func quad() *scene.Mesh {
	m := &scene.Mesh{Bounds: geom.Around(geom.Vec{}, geom.Vec{X: 0.5, Y: 0.5}), Unlit: true}
	addSquare(m, geom.Vec{}, geom.Vec{Z: 1}, geom.Vec{Y: 1})
	return m
}

func cube() *scene.Mesh {
	m := &scene.Mesh{Bounds: geom.Around(geom.Vec{}, geom.Splat(0.5)), Solid: true}
	for axis := range 3 {
		for _, normal := range []geom.Vec{geom.Axis(axis), geom.Axis(axis).Neg()} {
			addSquare(m, normal.Scale(0.5), normal, geom.Vec{Y: 1 - math.Abs(normal.Y), Z: -normal.Y})
		}
	}
	return m
}

func sphere() *scene.Mesh {
	m := &scene.Mesh{Bounds: geom.Around(geom.Vec{}, geom.Splat(0.5)), Solid: true}
	addGrid(m, 20, 12, func(u, v float64) (position, normal geom.Vec) {
		x, z := math.Sincos(2 * math.Pi * (u - 0.5))
		radius, y := math.Sincos(math.Pi * v)
		normal = geom.Vec{X: x * radius, Y: y, Z: z * radius}
		return normal.Scale(0.5), normal
	})
	return m
}
