package vorbis

// A floor is the coarse shape of a spectrum, by which the residue is multiplied. A packet has
// every channel's floor before any residue, so what is read waits in a curve.
type floor interface {
	// read reports false if the channel is silent in this block.
	read(r *reader, c *curve) bool
	apply(c *curve, spectrum []float32)
}

// A curve is one channel's floor in one block.
type curve struct {
	heights [maxPosts]int // Floor 1.

	loudness float64 // Floor 0.
	cosines  []float64
}

func (s *setup) readFloor(r *reader) (floor, error) {
	switch r.read(16) {
	case 0:
		return s.readFloor0(r)
	case 1:
		return s.readFloor1(r)
	}
	return nil, errUnknownKind
}
