package shape

import "github.com/tnxrun/tnx/systems/geom"

// A Form is a shape that is made of pieces. It is not changed by use, so many Shapes can share one.
type Form interface {
	Outline() Outline
	// Bounds returns bounds that hold the form, as a shape places it.
	Bounds(at *Shape) geom.Bounds
	// Gather adds the pieces that may be in a region, in an order that depends on nothing else.
	Gather(to *Scratch, at *Shape, in Region)
	// Follow casts along a path against the pieces near it.
	Follow(s *Scratch, at *Shape, path *Path)
}

// An Outline is what is known of a Form as a whole.
type Outline struct {
	Concavity Concavity
	// Half is half of its size along its own axes, and Radius and Core are those of Shape.
	Half         geom.Vec
	Radius, Core float64
}

// A Concavity ranks shapes. Of two, the higher is searched for the pieces that are near the other's.
type Concavity uint8

const (
	// Convex is one piece.
	Convex Concavity = iota
	// Assembled is a few solid pieces.
	Assembled
	// Surface is any number of pieces, with no mass.
	Surface
)

// details is what few shapes have.
type details struct {
	form Form
	Outline
	oneWay geom.Vec
}

// SetForm makes the shape a Formed one. Orient must follow.
func (s *Shape) SetForm(f Form) {
	outline := f.Outline()
	s.Set(Box, outline.Half)
	s.Kind, s.details = Formed, &details{form: f, Outline: outline}
}

// SetOneWay makes the shape solid only from the side that a direction in the world points to.
// It must follow Set or SetForm.
func (s *Shape) SetOneWay(direction geom.Vec) {
	if s.details == nil {
		s.details = &details{}
	}
	s.details.oneWay = direction.Unit()
}

// OneWay reports whether the whole shape is solid from one side only.
func (s *Shape) OneWay() bool { return s.details != nil && s.details.oneWay != geom.Vec{} }

// Plain reports whether the shape has no Form and is solid from every side.
func (s *Shape) Plain() bool { return s.details == nil }

// Basic reports whether the shape is a Plain box or sphere.
func (s *Shape) Basic() bool { return s.Kind <= Sphere && s.details == nil }

func (s *Shape) concavity() Concavity {
	if s.details == nil {
		return Convex
	}
	return s.details.Concavity
}

// Convex reports whether the shape is one piece.
func (s *Shape) Convex() bool { return s.concavity() == Convex }

// Core returns the radius of a ball about the centre that the shape holds.
func (s *Shape) Core() float64 {
	if s.Kind == Formed {
		return s.details.Core
	}
	return min(s.Half.X, s.Half.Y, s.Half.Z)
}
