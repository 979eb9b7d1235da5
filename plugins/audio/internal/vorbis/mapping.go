package vorbis

import "errors"

// A mode is what a packet chooses first: the size of its block, and a mapping.
type mode struct {
	long    int // An index into setup.sizes.
	mapping *mapping
}

// A mapping gives each channel a floor and a residue, and says which channels are coded as pairs.
type mapping struct {
	couplings []coupling
	submapOf  []int // By channel.
	submaps   []submap
}

type coupling struct{ magnitude, angle int }

type submap struct {
	floor   floor
	residue *residue
}

func (s *setup) defineMode(r *reader) (m mode, err error) {
	m.long = r.read(1)
	if r.word(32) != 0 { // Vorbis I has one window and one transform.
		return m, errUnknownKind
	}
	m.mapping, err = pick(s.mappings, r.read(8), "mapping")
	return m, err
}

// readMode reads the start of an audio packet.
func (s *setup) readMode(r *reader) (mode, bool) {
	header, i := r.flag(), r.read(width(len(s.modes)-1))
	if header || i >= len(s.modes) {
		return mode{}, false
	}
	// A long block also tells the sizes of its neighbours, but it is safer to go by what they are.
	r.at += 2 * s.modes[i].long
	return s.modes[i], true
}

func (s *setup) readMapping(r *reader) (*mapping, error) {
	if r.read(16) != 0 {
		return nil, errUnknownKind
	}
	submaps := 1
	if r.flag() {
		submaps += r.read(4)
	}
	m := &mapping{submapOf: make([]int, s.channels), submaps: make([]submap, submaps)}
	if r.flag() {
		for range r.read(8) + 1 {
			c := coupling{r.read(width(s.channels - 1)), r.read(width(s.channels - 1))}
			if c.magnitude == c.angle || max(c.magnitude, c.angle) >= s.channels {
				return nil, errors.New("couples impossible channels")
			}
			m.couplings = append(m.couplings, c)
		}
	}
	if r.read(2) != 0 {
		return nil, errUnknownKind
	}
	if submaps > 1 {
		for i := range m.submapOf {
			m.submapOf[i] = r.read(4)
			if _, err := pick(m.submaps, m.submapOf[i], "submap"); err != nil {
				return nil, err
			}
		}
	}
	for i := range m.submaps {
		r.at += 8 // A time transform, of which there are none.
		var err error
		m.submaps[i].floor, err = pick(s.floors, r.read(8), "floor")
		if err != nil {
			return nil, err
		}
		m.submaps[i].residue, err = pick(s.residues, r.read(8), "residue")
		if err != nil {
			return nil, err
		}
	}
	return m, nil
}

// uncouple turns a pair of residues from square polar form back into two channels.
func uncouple(magnitudes, angles []float32) {
	angles = angles[:len(magnitudes)]
	for i, m := range magnitudes {
		a := angles[i]
		turn := a
		if m > 0 {
			turn = -a
		}
		if a > 0 {
			angles[i] = m + turn
		} else {
			magnitudes[i], angles[i] = m-turn, m
		}
	}
}
