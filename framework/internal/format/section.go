package format

import (
	"fmt"
	"io"
	"slices"
)

const tagSize = 4

// A section is a tagged part of a file. A format is a list of them, in order.
type section struct {
	tag    string
	encode func(*encoder)
	decode func(*decoder)
}

func (k kind) encode(sections []section) ([]byte, error) {
	return k.seal(func(e *encoder) {
		for _, s := range sections {
			e.buf = le.AppendUint32(append(e.buf, s.tag...), 0)
			start := len(e.buf)
			s.encode(e)
			le.PutUint32(e.buf[start-4:], uint32(len(e.buf)-start))
		}
	})
}

// decode sets the version before it reads any section.
func (k kind) decode(r io.Reader, version *int, sections []section) error {
	body, err := k.open(r, version)
	if err != nil {
		return err
	}
	if *version == 1 {
		sections = slices.DeleteFunc(sections, func(s section) bool { return s.tag == eventsTag })
	}
	for file := (&decoder{rest: body}); len(file.rest) > 0; {
		tag := string(file.take(tagSize))
		d := &decoder{rest: file.take(uint64(file.uint32()))}
		switch {
		case file.err != nil:
			return fmt.Errorf("it is corrupted: a section %w", file.err)
		case tag[0] >= 'a' && tag[0] <= 'z':
			continue // A later release's addition, which can be done without.
		case len(sections) == 0 || tag != sections[0].tag:
			return fmt.Errorf("it is corrupted: it has an unexpected section %q", tag)
		}
		sections[0].decode(d)
		d.require(len(d.rest) == 0, "has bytes left over")
		if d.err != nil {
			return fmt.Errorf("it is corrupted: section %s %w", tag, d.err)
		}
		sections = sections[1:]
	}
	if len(sections) > 0 {
		return fmt.Errorf("it is corrupted: it has no section %s", sections[0].tag)
	}
	return nil
}
