package asset

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A Vertex is laid out as the GPU takes it. V runs from the top of a texture down.
type Vertex struct {
	Position, Normal [3]float32
	U, V             float32
}

// A Mesh is triangles, which wind anticlockwise as seen from the front.
type Mesh struct {
	Vertices []Vertex
	Indices  []uint32
	Bounds   geom.Bounds
	// Solid meshes are closed and symmetric, so their backs need not be drawn.
	Solid bool
	// Unlit meshes show their colour exactly.
	Unlit bool
	// Tiled meshes have texture coordinates outside 0 to 1, and repeat the texture.
	Tiled bool
}

// Builtin has the meshes that need no file. Each is one unit across.
var Builtin = map[string]*Mesh{"cube": cube(), "sphere": sphere(), "quad": quad()}

func narrow(v geom.Vec) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// Widen returns a vertex's position or normal as a vector.
func Widen(v [3]float32) geom.Vec {
	return geom.Vec{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

// addGrid adds cells of two triangles. Its surface runs rightwards with u, and downwards with v.
func (m *Mesh) addGrid(columns, rows int, surface func(u, v float64) (position, normal geom.Vec)) {
	for row := range rows + 1 {
		for column := range columns + 1 {
			u, v := float64(column)/float64(columns), float64(row)/float64(rows)
			position, normal := surface(u, v)
			here, width := uint32(len(m.Vertices)), uint32(columns+1)
			m.Vertices = append(m.Vertices, Vertex{narrow(position), narrow(normal), float32(u), float32(v)})
			if row < rows && column < columns {
				m.Indices = append(m.Indices, here, here+width, here+1, here+1, here+width, here+width+1)
			}
		}
	}
}

func (m *Mesh) addSquare(centre, normal, up geom.Vec) {
	m.addGrid(1, 1, func(u, v float64) (position, _ geom.Vec) {
		return centre.Along(up.Cross(normal), u-0.5).Along(up, 0.5-v), normal
	})
}

func quad() *Mesh {
	m := &Mesh{Bounds: geom.Around(geom.Vec{}, geom.Vec{X: 0.5, Y: 0.5}), Unlit: true}
	m.addSquare(geom.Vec{}, geom.Vec{Z: 1}, geom.Vec{Y: 1})
	return m
}

func cube() *Mesh {
	m := &Mesh{Bounds: geom.Around(geom.Vec{}, geom.Splat(0.5)), Solid: true}
	for axis := range 3 {
		for _, normal := range []geom.Vec{geom.Axis(axis), geom.Axis(axis).Neg()} {
			m.addSquare(normal.Scale(0.5), normal, geom.Vec{Y: 1 - math.Abs(normal.Y), Z: -normal.Y})
		}
	}
	return m
}

func sphere() *Mesh {
	m := &Mesh{Bounds: geom.Around(geom.Vec{}, geom.Splat(0.5)), Solid: true}
	m.addGrid(20, 12, func(u, v float64) (position, normal geom.Vec) {
		x, z := math.Sincos(2 * math.Pi * (u - 0.5))
		radius, y := math.Sincos(math.Pi * v)
		normal = geom.Vec{X: x * radius, Y: y, Z: z * radius}
		return normal.Scale(0.5), normal
	})
	return m
}
