package vorbis

import (
	"errors"
	"fmt"
)

const (
	identificationHeader = 1
	commentHeader        = 3
	setupHeader          = 5

	headerCount  = 3
	signature    = "vorbis"
	headerPrefix = 1 + len(signature)
)

// A setup is all that the headers say. Every reference in it has been checked.
type setup struct {
	rate, channels int
	sizes          [2]int // Of short and long blocks.
	books          []*codebook
	floors         []floor
	residues       []*residue
	mappings       []*mapping
	modes          []mode
	bookSize       int // The entries and values of all the codebooks.
}

func isHeader(data []byte, kind byte) bool {
	return len(data) >= headerPrefix && data[0] == kind && string(data[1:headerPrefix]) == signature
}

// readSetup takes the first and third headers.
func readSetup(identification, configuration []byte) (*setup, error) {
	s := new(setup)
	if err := s.identify(&reader{data: identification[headerPrefix:]}); err != nil {
		return nil, err
	}
	r := &reader{data: configuration[headerPrefix:]}
	err := s.configure(r)
	if r.ended() {
		// Any other complaint is about the zeros past the end.
		return nil, errors.New("its setup header is cut short")
	}
	return s, err
}

func (s *setup) identify(r *reader) error {
	version := r.word(32)
	s.channels, s.rate = r.read(8), int(int32(r.word(32)))
	r.at += 3 * 32 // Bit rates, which are only hints.
	s.sizes = [2]int{1 << r.read(4), 1 << r.read(4)}
	switch {
	case !r.flag():
		return errors.New("its first header is cut short")
	case version != 0:
		return fmt.Errorf("it is Vorbis version %d, not 0", version)
	case s.channels == 0:
		return errors.New("it has no channels")
	case s.rate <= 0:
		return fmt.Errorf("it has an impossible sample rate, %d", uint32(s.rate))
	case s.sizes[0] < 64 || s.sizes[0] > s.sizes[1] || s.sizes[1] > 8192:
		return fmt.Errorf("it has impossible block sizes, %d and %d", s.sizes[0], s.sizes[1])
	}
	return nil
}

func (s *setup) configure(r *reader) (err error) {
	left := budget{maxEntries, maxValues}
	book := func(r *reader) (*codebook, error) { return readCodebook(r, &left) }
	s.books, err = readList(r, 8, "codebook", book)
	if err != nil {
		return err
	}
	s.bookSize = maxEntries - left.entries + maxValues - left.values
	for range r.read(6) + 1 {
		if r.read(16) != 0 {
			return errors.New("it uses an unknown time transform")
		}
	}
	s.floors, err = readList(r, 6, "floor", s.readFloor)
	if err != nil {
		return err
	}
	s.residues, err = readList(r, 6, "residue", s.readResidue)
	if err != nil {
		return err
	}
	s.mappings, err = readList(r, 6, "mapping", s.readMapping)
	if err != nil {
		return err
	}
	s.modes, err = readList(r, 6, "mode", s.defineMode)
	if err != nil {
		return err
	}
	if !r.flag() {
		return errors.New("its setup header does not end as it should")
	}
	return nil
}

var errUnknownKind = errors.New("is of an unknown kind")

// readList reads a count and that many items. The errors of item are predicates, which it gives a subject.
func readList[T any](r *reader, countBits int, noun string, item func(*reader) (T, error)) ([]T, error) {
	list := make([]T, r.read(countBits)+1)
	for i := range list {
		var err error
		list[i], err = item(r)
		if err != nil {
			return nil, fmt.Errorf("its %s %d %w", noun, i, err)
		}
	}
	return list, nil
}

// pick follows a reference from one part of the setup to another.
func pick[T any](list []T, i int, noun string) (item T, err error) {
	if i >= len(list) {
		return item, fmt.Errorf("uses %s %d, which does not exist", noun, i)
	}
	return list[i], nil
}

func (s *setup) vectorBook(i int) (*codebook, error) {
	c, err := pick(s.books, i, "codebook")
	if err == nil && c.values == nil {
		return nil, fmt.Errorf("uses codebook %d, which has no vectors", i)
	}
	return c, err
}
