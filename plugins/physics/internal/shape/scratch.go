package shape

import (
	"slices"

	"github.com/tnxrun/tnx/systems/geom"
)

// A Scratch is the working memory of the routines that take shapes apart into pieces. The package
// keeps none of its own, so goroutines that each have a Scratch can share shapes. What a method
// returns is good until the next call. The zero Scratch is ready to use.
type Scratch struct {
	pieces  []piece
	vectors []geom.Vec
	touches []touch
	points  []Point
	merged  []Point
	clipped [2][]geom.Vec
	patches []Patch
	// mover is what is being cast along path.
	mover piece
	path  Path
	// Visited counts the pieces that have been looked at. It is a measure of work, for the caller to reset.
	Visited int
	// Swamped is set if in the last call a shape was near MaxPieces of another at once.
	// The rest have then been left out.
	Swamped bool
}

// MaxPieces bounds the time and the memory that one pair of shapes takes.
const MaxPieces = 100_000

// Full reports whether a Form must add no more pieces.
func (s *Scratch) Full() bool {
	full := len(s.pieces) >= MaxPieces
	s.Swamped = s.Swamped || full
	return full
}

// A Region is where pieces are wanted.
type Region struct {
	geom.Bounds
	// Mask selects among pieces that have layers of their own.
	Mask uint32
}

// A mark is how much of a Scratch is in use.
type mark struct{ pieces, vectors int }

func (s *Scratch) mark() mark { return mark{len(s.pieces), len(s.vectors)} }

func (s *Scratch) restart() {
	s.release(mark{})
	s.Swamped = false
}

// release drops the pieces that have been added since a mark.
func (s *Scratch) release(m mark) { s.pieces, s.vectors = s.pieces[:m.pieces], s.vectors[:m.vectors] }

// add appends a piece, whose corners, normals and bounds the caller must fill.
func (s *Scratch) add(t *topology, corners int) *piece {
	first, end := len(s.vectors), len(s.vectors)+corners+len(t.faces)
	s.vectors = slices.Grow(s.vectors, end-first)[:end]
	s.pieces = append(s.pieces, piece{topology: t, corners: s.vectors[first : first+corners], normals: s.vectors[first+corners : end], part: 1})
	s.Visited++
	return &s.pieces[len(s.pieces)-1]
}

// gather adds the pieces of a shape that may be in a region, and returns them.
func (s *Scratch) gather(shape *Shape, in Region) []piece {
	first := len(s.pieces)
	if shape.Kind == Formed {
		shape.details.form.Gather(s, shape, in)
	} else {
		geometries[shape.Kind].core(s, shape)
	}
	return s.dress(shape, first)
}

// dress gives the pieces from some index on what they have from their whole shape, and returns them.
func (s *Scratch) dress(shape *Shape, first int) []piece {
	pieces := s.pieces[first:]
	if shape.OneWay() {
		for i := range pieces {
			pieces[i].OneWay = shape.details.oneWay
		}
	}
	return pieces
}

// addRound adds a sphere or a capsule, by the one or two ends of its core.
func (s *Scratch) addRound(radius float64, ends ...geom.Vec) {
	p := s.add([...]*topology{pointTopology, segmentTopology}[len(ends)-1], len(ends))
	copy(p.corners, ends)
	p.radius, p.bounds = radius, boundsOf(ends).Grow(radius)
}
