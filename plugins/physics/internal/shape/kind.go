package shape

import "github.com/tnxrun/tnx/systems/geom"

// A Kind is a value of JoltBody.Shape.
type Kind uint8

// The kinds, in the order of that field's values.
const (
	Box Kind = iota
	Sphere
	kinds
)

var geometries = [kinds]geometry{Box: &box{}, Sphere: &sphere{}}

// colliders has an entry for each pair of kinds without a sphere, in one order or the other.
var colliders = [kinds][kinds]collider{
	Box: {Box: collideBoxes},
}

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
}

// A collider sets every field of an empty Manifold, or leaves it with no points if the shapes stay
// more than the margin apart. However deep an overlap is, its normal must be the shortest way out.
// A rounded shape can pass a sphere of its own to collideSphere, and then correct Apart, but that
// is the shortest way only while the sphere's centre is outside the other shape.
type collider func(m *Manifold, a, b *Shape, how Approach)

// Dimensions returns how many of the extents X, Y and Z give the kind its size.
func (k Kind) Dimensions() int { return geometries[k].dimensions() }
