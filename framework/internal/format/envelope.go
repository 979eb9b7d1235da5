package format

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// A kind is one of the two formats.
type kind struct{ noun, magic string }

// The high first byte and the line ending show up a transfer as text.
var (
	saveKind   = kind{"save", "\x89tnxsv\r\n"}
	replayKind = kind{"replay", "\x89tnxrp\r\n"}
)

const (
	// version is that of the files that are written, and the newest that is read.
	version = 2
	maxSize = 256 << 20

	magicSize   = 8
	headerSize  = magicSize + 4 + 8
	trailerSize = 8
)

var (
	le = binary.LittleEndian
	// ErrNewer is wrapped by the error for a file that only a later release can read.
	ErrNewer = errors.New("it was written by a newer release")
)

// seal returns a whole file, around the sections that fill appends.
func (k kind) seal(fill func(*encoder)) ([]byte, error) {
	e := &encoder{buf: le.AppendUint64(le.AppendUint32([]byte(k.magic), version), 0)}
	fill(e)
	size := len(e.buf) + trailerSize
	if size > maxSize || e.tooLarge {
		return nil, errTooLarge
	}
	le.PutUint64(e.buf[headerSize-8:], uint64(size))
	return le.AppendUint64(e.buf, xxhash.Sum64(e.buf)), nil
}

// open checks a file's header, length and checksum, and returns its sections.
func (k kind) open(r io.Reader, version *int) ([]byte, error) {
	header := make([]byte, headerSize)
	n, err := io.ReadFull(r, header)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, err
	}
	size, err := k.checkHeader(header[:n])
	if err != nil {
		return nil, err
	}
	*version = int(le.Uint32(header[magicSize:]))
	var body bytes.Buffer
	// What can be read twice is checked before any of it is kept. A pipe cannot seek.
	if file, ok := r.(io.Seeker); ok {
		if start, err := file.Seek(0, io.SeekCurrent); err == nil {
			if err := copyBody(io.Discard, r, header, size); err != nil {
				return nil, err
			}
			if _, err := file.Seek(start, io.SeekStart); err != nil {
				return nil, err
			}
			body.Grow(int(size))
		}
	}
	err = copyBody(&body, r, header, size)
	return body.Bytes(), err
}

// checkHeader returns the size that the file claims to have.
func (k kind) checkHeader(header []byte) (int64, error) {
	magic := string(header[:min(len(header), magicSize)])
	switch {
	case magic == "":
		return 0, errors.New("it is empty")
	case magic == saveKind.magic && k != saveKind:
		return 0, errors.New("it is a save")
	case magic == replayKind.magic && k != replayKind:
		return 0, errors.New("it is a replay")
	case !strings.HasPrefix(k.magic, magic):
		return 0, fmt.Errorf("it is not a tnx %s", k.noun)
	case len(header) < headerSize:
		return 0, errors.New("it is truncated, within its header")
	}
	switch v, size := le.Uint32(header[magicSize:]), le.Uint64(header[headerSize-8:]); {
	case v > version:
		return 0, fmt.Errorf("%w, in format %d, and this one reads up to format %d", ErrNewer, v, version)
	case size > maxSize:
		return 0, fmt.Errorf("it is oversized: it claims %d bytes, and may have at most %d", size, maxSize)
	case v == 0 || size < headerSize+trailerSize:
		return 0, errors.New("it is corrupted: its header is impossible")
	default:
		return int64(size), nil
	}
}

// copyBody copies what lies between the header and the trailer, and checks the trailer.
func copyBody(w io.Writer, r io.Reader, header []byte, size int64) error {
	digest := xxhash.New()
	_, _ = digest.Write(header) // A digest never fails.
	n, err := io.Copy(io.MultiWriter(w, digest), io.LimitReader(r, size-headerSize-trailerSize))
	if err != nil {
		return err
	}
	trailer, err := io.ReadAll(io.LimitReader(r, trailerSize+1))
	switch found := headerSize + n + int64(len(trailer)); {
	case err != nil:
		return err
	case found < size:
		return fmt.Errorf("it is truncated: it has %d of its %d bytes", found, size)
	case found > size:
		return fmt.Errorf("it is oversized: it goes on after its %d bytes", size)
	case le.Uint64(trailer) != digest.Sum64():
		return errors.New("it is corrupted: its checksum does not match")
	}
	return nil
}
