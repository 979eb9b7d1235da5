package shape

import "github.com/tnxrun/tnx/systems/geom"

// A Kind is a value of JoltBody.Shape.
type Kind uint8

// The kinds, in the order of that field's values.
const (
	Box Kind = iota
	Sphere
	Capsule
	// Formed is no value of the field. It is the kind of a shape that has a Form.
	Formed
)

var geometries = [Formed]geometry{Box: &box{}, Sphere: &sphere{}, Capsule: &capsule{}}

// A geometry is what one Kind does in its own way. Most methods are those of Shape, with
// points taken from the shape's centre and along the world's axes.
type geometry interface {
	// dimensions is how many of the extents X, Y and Z the kind reads, and half makes Shape.Half of them.
	dimensions() int
	half(extents geom.Vec) geom.Vec
	radius(s *Shape) float64
	// extent must be the same in opposite directions, since Bounds is centred.
	extent(s *Shape, along geom.Vec) float64
	distance(s *Shape, p, free geom.Vec) (distance float64, outward geom.Vec)
	cast(s *Shape, origin, dir geom.Vec) (distance float64, normal geom.Vec, hit bool)
	inverseInertia(s *Shape, mass float64, free geom.Vec) geom.Mat
	// core adds the shape as a piece.
	core(to *Scratch, s *Shape)
}

// Dimensions returns how many of the extents X, Y and Z give the kind its size.
func (k Kind) Dimensions() int { return geometries[k].dimensions() }
