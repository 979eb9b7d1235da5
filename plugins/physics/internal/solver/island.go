package solver

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// An Island is bodies, with all their contacts and joints.
type Island struct {
	// Bodies has the Movable ones first, and then those that they lean on.
	Bodies   []Body
	Movable  int
	Contacts []*Contact
	Joints   []*Joint
}

// refinement multiplies the substeps. A spring is as stiff as the lighter of its bodies allows, so
// a light one under a heavy load needs shorter substeps, and so do a tall tower and a chain.
func (is *Island) refinement() int {
	const affordable = 2048 // constraints, times the refinement
	lightest, heaviest := 0.0, math.MaxFloat64
	for i := range is.Bodies[:is.Movable] {
		inverse := is.Bodies[i].lightness()
		lightest, heaviest = max(lightest, inverse), min(heaviest, inverse)
	}
	wanted := 1
	switch height := is.height(); {
	case lightest > 40*heaviest || height > 32:
		wanted = 4
	case lightest > 8*heaviest || height > 20:
		wanted = 2
	}
	wanted = min(wanted, max(affordable/(len(is.Contacts)+len(is.Joints)), 1))
	if len(is.Joints) > 0 {
		return max(wanted, 2)
	}
	return wanted
}

// lightness returns the inverse mass. A Plane locks only one axis.
func (b *Body) lightness() float64 { return max(b.InverseMass.X, b.InverseMass.Y) }

// jointPasses returns how many the joints need. Those on one light body undo each other's work.
func (is *Island) jointPasses() int {
	for i := range is.Bodies {
		is.Bodies[i].shares = 0
	}
	most := 1.0
	for _, j := range is.Joints {
		if a, b := j.A.lightness(), j.B.lightness(); a+b > 0 {
			j.A.shares, j.B.shares = j.A.shares+a/(a+b), j.B.shares+b/(a+b)
			most = max(most, j.A.shares, j.B.shares)
		}
	}
	return min(int(most)+1, maxPasses)
}

// height returns how many bodies there are for each contact with the ground, or 0 if there is none.
func (is *Island) height() int {
	feet := 0
	for _, c := range is.Contacts {
		if c.A.InverseMass == (geom.Vec{}) || c.B.InverseMass == (geom.Vec{}) {
			feet++
		}
	}
	if feet == 0 {
		return 0
	}
	return is.Movable / feet
}

// onlyOverlaps reports whether bodies are inside each other with nothing pressing them there, as
// after a spawn. Springs would leave them drifting, where split impulses part them with no speed.
func (is *Island) onlyOverlaps() (overlap bool) {
	for _, c := range is.Contacts {
		if c.WarmStart[0] != 0 {
			return false
		}
		overlap = overlap || c.Gap() < -c.Slop/2
	}
	return overlap && len(is.Joints) == 0
}
