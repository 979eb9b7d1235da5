package vorbis

import (
	"errors"
	"slices"
)

// The kinds of residue differ in where the values of a codebook's vector go.
const (
	strided     = iota // Spread evenly over a partition.
	contiguous         // Side by side.
	interleaved        // Side by side, in all the channels woven into one.
)

const maxPasses = 8

// A residue is the fine detail of a spectrum. It is cut into partitions, and the class of each
// picks the codebooks whose vectors are added to it, one in each pass.
type residue struct {
	kind, begin, end, partition int
	classBook                   *codebook
	books                       [][maxPasses]*codebook // By class.
	passes                      int
}

func (s *setup) readResidue(r *reader) (*residue, error) {
	e := &residue{kind: r.read(16), begin: r.read(24), end: r.read(24), partition: r.read(24) + 1, passes: 1}
	if e.kind > interleaved {
		return nil, errUnknownKind
	}
	e.books = make([][maxPasses]*codebook, r.read(6)+1)
	var err error
	e.classBook, err = pick(s.books, r.read(8), "codebook")
	if err != nil {
		return nil, err
	}
	if e.classBook.dimensions == 0 {
		return nil, errors.New("has a codebook that gives no classes")
	}
	masks := make([]int, len(e.books))
	for i := range masks {
		masks[i] = r.read(3)
		if r.flag() {
			masks[i] |= r.read(5) << 3
		}
		e.passes = max(e.passes, width(masks[i]))
	}
	for class, mask := range masks {
		for pass := range maxPasses {
			if mask>>pass&1 == 0 {
				continue
			}
			e.books[class][pass], err = s.vectorBook(r.read(8))
			if err != nil {
				return nil, err
			}
		}
	}
	return e, nil
}

// scratch is shared by all residues, so that a stream cannot multiply it by having many.
type scratch struct {
	classes []uint8
	woven   []float32
	spectra [][]float32
}

// read fills in the spectra of the channels, which are zero and have the given number of lines.
func (e *residue) read(r *reader, channels []*channel, lines int, s *scratch) {
	s.spectra = s.spectra[:0]
	for _, c := range channels {
		if c.coded {
			s.spectra = append(s.spectra, c.spectrum[:lines])
		}
	}
	if len(s.spectra) == 0 {
		return
	}
	if e.kind != interleaved {
		e.add(r, s.spectra, s)
		return
	}
	s.woven = resize(s.woven, lines*len(channels))
	clear(s.woven)
	e.add(r, [][]float32{s.woven}, s)
	for i, c := range channels {
		for j := range c.spectrum[:lines] {
			c.spectrum[j] = s.woven[j*len(channels)+i]
		}
	}
}

// add stops quietly at the end of the packet, which is how an encoder may save on detail.
func (e *residue) add(r *reader, spectra [][]float32, s *scratch) {
	partitions := max(0, min(e.end, len(spectra[0]))-e.begin) / e.partition
	group := e.classBook.dimensions
	stride := partitions + group // The last group may overhang.
	s.classes = resize(s.classes, stride*len(spectra))
	for pass := range e.passes {
		for p := range partitions {
			if pass == 0 && p%group == 0 {
				for i := range spectra {
					if !e.classify(r, s.classes[i*stride+p:][:group]) {
						return
					}
				}
			}
			for i, spectrum := range spectra {
				book := e.books[s.classes[i*stride+p]][pass]
				if book != nil && !e.addPartition(r, book, spectrum[e.begin+p*e.partition:][:e.partition]) {
					return
				}
			}
		}
	}
}

// classify reads the classes of a group of partitions, which are the digits of one entry.
func (e *residue) classify(r *reader, classes []uint8) bool {
	entry := e.classBook.entry(r)
	if entry < 0 {
		return false
	}
	digits, base := uint32(entry), uint32(len(e.books))
	for i := len(classes) - 1; i >= 0; i-- {
		classes[i], digits = uint8(digits%base), digits/base
	}
	return true
}

func (e *residue) addPartition(r *reader, book *codebook, out []float32) bool {
	if e.kind == strided {
		// The reference decoder drops the whole of such a partition if the packet ends inside it.
		step, ahead := len(out)/book.dimensions, *r
		for range step {
			if book.entry(&ahead) < 0 {
				r.abandon()
				return false
			}
		}
		for i := range step {
			for j, v := range book.vector(r) {
				out[i+j*step] += v
			}
		}
		return true
	}
	for len(out) > 0 {
		vector := book.vector(r)
		if vector == nil {
			return false
		}
		n := min(len(vector), len(out))
		for i, v := range vector[:n] {
			out[i] += v
		}
		out = out[n:]
	}
	return true
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
