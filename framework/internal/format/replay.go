package format

import (
	"io"

	"github.com/tnxrun/tnx/storage"
)

// A Replay is a start, the input that followed, and what came of it.
type Replay struct {
	// Version is that of the format that it was read from.
	Version int
	Origin
	// External is the canonical encoding of the tables that are filled from outside the game, such as the profile's, before the start.
	External []byte
	// Save is a whole file, or empty for a start at tick 0.
	Save  []byte
	Input Input
	// Events is empty in format 1.
	Events Events
	// Checksums has one for every tick from First on, and is never empty. From format 2, all but the
	// first are the hashes of ticks.
	First     storage.Tick
	Checksums []uint64
}

// eventsTag is that of the one section that format 1 lacks.
const eventsTag = "EVNT"

// Encode returns the file.
func (p *Replay) Encode() ([]byte, error) { return replayKind.encode(p.sections()) }

// Decode reads a file to its end. The error is a clause about the file.
func (p *Replay) Decode(r io.Reader) error { return replayKind.decode(r, &p.Version, p.sections()) }

func (p *Replay) sections() []section {
	return []section{
		{"ORIG", p.encode, p.decode},
		{
			"FROM",
			func(e *encoder) { e.bytes(p.External); e.bytes(p.Save) },
			func(d *decoder) { p.External, p.Save = d.bytes(), d.bytes() },
		},
		{"INPT", p.Input.encode, p.Input.decode},
		{eventsTag, p.Events.encode, p.Events.decode},
		{"SUMS", p.encodeChecksums, p.decodeChecksums},
	}
}

func (p *Replay) encodeChecksums(e *encoder) {
	e.uvarint(uint64(p.First))
	encodeList(e, p.Checksums, e.uint64)
}

func (p *Replay) decodeChecksums(d *decoder) {
	p.First, p.Checksums = d.tick(), decodeList(d, d.uint64)
	d.require(len(p.Checksums) > 0, "has no ticks")
}
