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
	// Box holds the form, in its own axes.
	Box geom.Bounds
	// Centre is that of its mass, and the rest are about that. Inertia is for a unit of mass.
	Centre       geom.Vec
	Inertia      geom.Mat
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
	// pivot is where the shape's Centre is, in the form's axes.
	pivot  geom.Vec
	oneWay geom.Vec
}

// SetForm makes the shape a Formed one. Orient must follow. Its Centre is the form's centre of mass
// if it is free, and so turns about that, and otherwise the form's origin.
func (s *Shape) SetForm(f Form, free bool) {
	d := &details{form: f, Outline: f.Outline()}
	if free {
		d.pivot = d.Centre
	} else {
		d.Radius, d.Core = d.Radius+d.Centre.Len(), 0
	}
	s.Set(Box, d.Box.Hi.Sub(d.Box.Lo).Scale(0.5))
	s.Kind, s.details = Formed, d
}

// Pivot returns the Centre in the axes of the shape's Form, or zero if it has none.
func (s *Shape) Pivot() geom.Vec {
	if s.details == nil {
		return geom.Vec{}
	}
	return s.details.pivot
}

// Origin returns where the origin of a Formed shape's axes is.
func (s *Shape) Origin() geom.Vec { return s.Centre.Sub(s.axes.Apply(s.details.pivot)) }

// MoveOrigin puts a Formed shape's origin at a place, once it is oriented.
func (s *Shape) MoveOrigin(to geom.Vec) { s.Centre = to.Add(s.axes.Apply(s.details.pivot)) }

// toWorld returns bounds that hold a box that is given in a Formed shape's axes, and toLocal does the reverse.
func (s *Shape) toWorld(b *geom.Bounds) geom.Bounds {
	reach := geom.Mat{s.axes[0].Abs(), s.axes[1].Abs(), s.axes[2].Abs()}
	return geom.Around(s.Origin().Add(s.axes.Apply(b.Lo.Add(b.Hi).Scale(0.5))), reach.Apply(b.Hi.Sub(b.Lo).Scale(0.5)))
}

func (s *Shape) toLocal(b *geom.Bounds) geom.Bounds {
	reach := geom.Mat{s.axes[0].Abs(), s.axes[1].Abs(), s.axes[2].Abs()}
	return geom.Around(s.axes.Local(b.Lo.Add(b.Hi).Scale(0.5).Sub(s.Origin())), reach.Local(b.Hi.Sub(b.Lo).Scale(0.5)))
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
