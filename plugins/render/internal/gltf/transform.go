package gltf

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
	"github.com/tnxrun/tnx/systems/portable"
)

// An Affine takes a point from a node's space to another.
type Affine struct {
	Axes   geom.Mat
	Origin geom.Vec
}

// Identity changes nothing.
var Identity = Affine{Axes: geom.Mat{{X: 1}, {Y: 1}, {Z: 1}}}

// affine takes a 4 × 4 matrix, by columns.
func affine[T float32 | float64](m []T) Affine {
	return Affine{geom.Mat{vec(m), vec(m[4:]), vec(m[8:])}, vec(m[12:])}
}

func vec[T float32 | float64](v []T) geom.Vec {
	return geom.Vec{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

func quat[T float32 | float64](v []T) geom.Quat { return geom.Quat{V: vec(v), W: float64(v[3])} }

// Apply returns where a point goes.
func (a *Affine) Apply(p geom.Vec) geom.Vec { return a.Axes.Apply(p).Add(a.Origin) }

// After returns the transform by b, and then by a.
func (a *Affine) After(b *Affine) Affine {
	return Affine{geom.Mat{a.Axes.Apply(b.Axes[0]), a.Axes.Apply(b.Axes[1]), a.Axes.Apply(b.Axes[2])}, a.Apply(b.Origin)}
}

// cofactors is the inverse's transpose, times the determinant.
func (a *Affine) cofactors() geom.Mat {
	m := &a.Axes
	return geom.Mat{m[1].Cross(m[2]), m[2].Cross(m[0]), m[0].Cross(m[1])}
}

func (a *Affine) determinant() float64 { return a.Axes[0].Dot(a.Axes[1].Cross(a.Axes[2])) }

// Mirrors reports whether it turns a triangle's front to its back.
func (a *Affine) Mirrors() bool { return a.determinant() < 0 }

// Normal returns where a surface's normal goes, as a unit vector.
func (a *Affine) Normal(n geom.Vec) geom.Vec {
	c := a.cofactors()
	if a.Mirrors() {
		n = n.Neg()
	}
	return c.Apply(n).Unit()
}

// inverse fails for a transform that flattens space, or shrinks it so far that a float32 would lose its shapes.
func (a *Affine) inverse() (inverse Affine, ok bool) {
	c, d := a.cofactors(), a.determinant()
	widest := max(c[0].Len(), c[1].Len(), c[2].Len())
	if !(math.Abs(d) > widest*1e-5*a.Origin.Len() && math.Abs(d) > widest*1e-9) {
		return Identity, false
	}
	for i := range inverse.Axes {
		inverse.Axes[i] = c.Local(geom.Axis(i)).Scale(1 / d)
	}
	inverse.Origin = inverse.Axes.Apply(a.Origin).Neg()
	return inverse, true
}

// maxCoordinate keeps what is worked out from a model finite in a float32.
const maxCoordinate = 1e15

func bounded(v geom.Vec) bool { return v.Dot(v) < maxCoordinate*maxCoordinate }

// Bounded is false if a file's scales have multiplied to a number that is of no use, or to none.
func (a *Affine) Bounded() bool {
	return bounded(a.Origin) && bounded(a.Axes[0]) && bounded(a.Axes[1]) && bounded(a.Axes[2])
}

// Rotation returns how it turns its Y axis, along which a bone lies, and the others about that. A mirror counts as one of X.
func (a *Affine) Rotation() geom.Quat {
	y := a.Axes[1].Unit()
	x := y.Cross(a.Axes[2]).Unit()
	z := x.Cross(y)
	// Each of these is the quaternion times four times one of its parts, and the largest is the most exact.
	best, most := geom.Quat{W: 1}, 1.0
	for i, q := range [...]geom.Quat{
		{V: geom.Vec{X: 1 + x.X - y.Y - z.Z, Y: x.Y + y.X, Z: z.X + x.Z}, W: y.Z - z.Y},
		{V: geom.Vec{X: x.Y + y.X, Y: 1 - x.X + y.Y - z.Z, Z: y.Z + z.Y}, W: z.X - x.Z},
		{V: geom.Vec{X: z.X + x.Z, Y: y.Z + z.Y, Z: 1 - x.X - y.Y + z.Z}, W: x.Y - y.X},
		{V: geom.Vec{X: y.Z - z.Y, Y: z.X - x.Z, Z: x.Y - y.X}, W: 1 + x.X + y.Y + z.Z},
	} {
		if part := [...]float64{q.V.X, q.V.Y, q.V.Z, q.W}[i]; part >= most {
			best, most = q, part
		}
	}
	return best.Unit()
}

// A placement is a node's transform in the parts that clips change.
type placement struct {
	translation geom.Vec
	rotation    geom.Quat
	scale       geom.Vec
}

func (p *placement) affine() Affine {
	axes := p.rotation.Axes()
	return Affine{geom.Mat{axes[0].Scale(p.scale.X), axes[1].Scale(p.scale.Y), axes[2].Scale(p.scale.Z)}, p.translation}
}

func (a *Affine) placement() placement {
	p := placement{a.Origin, a.Rotation(), geom.Vec{X: a.Axes[0].Len(), Y: a.Axes[1].Len(), Z: a.Axes[2].Len()}}
	if a.Mirrors() {
		p.scale.X = -p.scale.X
	}
	return p
}

func (p *placement) towards(q *placement, part float64) placement {
	return placement{lerp(p.translation, q.translation, part), slerp(p.rotation, q.rotation, part), lerp(p.scale, q.scale, part)}
}

func lerp(a, b geom.Vec, part float64) geom.Vec { return a.Along(b.Sub(a), part) }

// slerp turns at a steady rate from one unit quaternion to another, the short way round.
func slerp(a, b geom.Quat, part float64) geom.Quat {
	const nearlyStraight = 0.9995
	dot, from, to := a.V.Dot(b.V)+float64(a.W*b.W), 1-part, part
	if math.Abs(dot) < nearlyStraight {
		angle := portable.Acos(math.Abs(dot))
		from, to = portable.Sin(float64(from*angle)), portable.Sin(float64(to*angle))
	}
	if dot < 0 {
		to = -to
	}
	return geom.Quat{V: a.V.Scale(from).Along(b.V, to), W: float64(a.W*from) + float64(b.W*to)}.Unit()
}
