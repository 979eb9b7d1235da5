package format

import (
	"io"
	"math/rand/v2"

	"github.com/tnxrun/tnx/storage"
)

// maxTick is 890 years at the highest tick rate, and far from any overflow.
const maxTick = 1 << 48

// A Save is a world between two ticks. Its pairs are the simulation's side, then
// the cosmetic one.
type Save struct {
	// Version is that of the format that it was read from.
	Version int
	Origin
	Tick, Elapsed storage.Tick
	Paused        bool
	Seats         uint64
	Generators    [2]rand.PCG
	IDs           [2]storage.IDs
	Types         []Type
	// State is what package graph makes of the roots of state. Format 1 has each one's canonical encoding in Tables.
	State  []byte
	Tables [2][]byte
	Input  Input
}

// Encode returns the file.
func (s *Save) Encode() ([]byte, error) { return saveKind.encode(s.sections()) }

// Decode reads a file to its end. The error is a clause about the file.
func (s *Save) Decode(r io.Reader) error { return saveKind.decode(r, &s.Version, s.sections()) }

func (s *Save) sections() []section {
	return []section{
		{"ORIG", s.encode, s.decode},
		{"TIME", s.encodeTime, s.decodeTime},
		{"POOL", s.encodeIDs, s.decodeIDs},
		{
			"ENTS",
			func(e *encoder) { encodeList(e, s.Types, e.entityType) },
			func(d *decoder) { s.Types = decodeList(d, d.entityType) },
		},
		{"STAT", func(e *encoder) { e.bytes(s.State) }, s.decodeState},
		{"INPT", s.Input.encode, s.Input.decode},
	}
}

func (s *Save) decodeState(d *decoder) {
	if s.Version == 1 {
		s.Tables = [2][]byte{d.bytes(), d.bytes()}
	} else {
		s.State = d.bytes()
	}
}

// pcgPrefix precedes the two big-endian words in the standard library's encoding of a PCG.
const pcgPrefix = "pcg:"

func (s *Save) encodeTime(e *encoder) {
	e.uvarint(uint64(s.Tick))
	e.uvarint(uint64(s.Elapsed))
	paused := 0
	if s.Paused {
		paused = 1
	}
	e.int(paused)
	for _, g := range s.Generators {
		words, _ := g.MarshalBinary() // It cannot fail.
		e.buf = append(e.buf, words[len(pcgPrefix):]...)
	}
	e.uvarint(s.Seats)
}

func (s *Save) decodeTime(d *decoder) {
	s.Tick, s.Elapsed, s.Paused = d.tick(), d.tick(), d.upTo(1) == 1
	for i := range s.Generators {
		_ = s.Generators[i].UnmarshalBinary(append([]byte(pcgPrefix), d.take(16)...)) // It fails only if take has.
	}
	s.Seats = UsualSeats(s.Tick)
	if s.Version > 1 {
		s.Seats = d.uvarint()
	}
}

func (d *decoder) tick() storage.Tick {
	v := d.uvarint()
	d.require(v <= maxTick, "has a tick that is out of range")
	return storage.Tick(v)
}

func (s *Save) encodeIDs(e *encoder) {
	for _, ids := range s.IDs {
		e.handles(ids.Free)
		e.handles(ids.Spent)
	}
}

func (s *Save) decodeIDs(d *decoder) {
	for i := range s.IDs {
		s.IDs[i] = storage.IDs{Free: d.handles(), Spent: d.handles()}
	}
}

// handles stores differences, which are mostly 1.
func (e *encoder) handles(list []storage.Handle) {
	var last storage.Handle
	encodeList(e, list, func(h storage.Handle) {
		e.varint(int64(h - last))
		last = h
	})
}

func (d *decoder) handles() []storage.Handle {
	var last storage.Handle
	return decodeList(d, func() storage.Handle {
		last += storage.Handle(d.varint())
		return last
	})
}
