// Package fontfile opens a TrueType or OpenType file that nobody has vouched for.
//
// A font is a web of offsets and small programs, and neither library that reads one bounds the work
// that it asks for. So each is given only what can be bounded. Outlines and the character map come
// from x/image's sfnt, through a reader that counts. go-text gets only the tables for shaping, and
// only once their size has been measured with every shared part counted at each use.
package fontfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// maxGlyphSteps bounds the bytes and points that go into one outline, and maxSegments what comes out.
const maxGlyphSteps, maxSegments = 1 << 20, 20_000

// A File is safe for concurrent use.
type File struct {
	// Shaping has no outlines.
	Shaping *font.Font
	// Bytes is about how much memory the file takes.
	Bytes int

	mutex    sync.Mutex
	outlines *sfnt.Font
	reader   meter
	buffer   sfnt.Buffer
}

// Open reads a font, or the first of a collection. The error completes "cannot read the font: ".
func Open(data []byte) (f *File, err error) {
	defer func() {
		if recover() != nil {
			f, err = nil, errors.New("it is corrupt")
		}
	}()
	data = bytes.Clone(data)
	tables, err := directory(data)
	if err != nil {
		return nil, err
	}
	if tables["glyf"].data == nil && tables["CFF "].data == nil {
		return nil, errors.New("it has no TrueType or CFF outlines: fonts of bitmaps, and variable CFF2 fonts, cannot be drawn")
	}
	f = &File{reader: meter{data: data, glyf: tables["glyf"], left: 4*len(data) + 1<<20}}
	fonts, err := sfnt.ParseCollectionReaderAt(&f.reader)
	if err == nil {
		f.outlines, err = fonts.Font(0)
	}
	if err != nil {
		return nil, fmt.Errorf("it is corrupt, or of a rare kind (%s)", strings.TrimPrefix(err.Error(), "sfnt: "))
	}
	shaping, size, err := shapingTables(tables)
	if err != nil {
		return nil, err
	}
	loader, err := ot.NewLoader(bytes.NewReader(ot.WriteTTF(shaping)))
	if err == nil {
		f.Shaping, err = font.NewFont(loader)
	}
	if err != nil {
		return nil, fmt.Errorf("it is corrupt (%w)", err)
	}
	f.Shaping.Cmap, f.Bytes = characterMap{f.Shaping.Cmap, f}, len(data)+4*size
	return f, nil
}

type table struct {
	offset int
	data   []byte
}

// directory also hides the tables for kerning from sfnt, which has no use for them here and refuses some sound ones.
func directory(data []byte) (map[string]table, error) {
	start := 0
	if bytes.HasPrefix(data, []byte("ttcf")) {
		start = view(data).u32(12)
	}
	head := view(data).from(start)
	switch string(head[:min(len(head), 4)]) {
	case "\x00\x01\x00\x00", "OTTO", "true":
	case "wOFF", "wOF2":
		return nil, errors.New("it is a web font (WOFF), which must be converted to TTF or OTF")
	default:
		return nil, errors.New("it is not a TrueType or OpenType font")
	}
	tables := map[string]table{}
	for i := range head.u16(4) {
		record := head.from(12 + 16*i)
		offset, length := record.u32(8), record.u32(12)
		if len(record) < 16 || offset+length > len(data) {
			return nil, errors.New("it is cut short")
		}
		tables[string(record[:4])] = table{offset, data[offset : offset+length]}
		if tag := string(record[:4]); tag == "GPOS" || tag == "kern" {
			clear(record[12:16])
		}
	}
	return tables, nil
}

// A view is a part of a font. Past its end it reads as zeros.
type view []byte

func (v view) from(offset int) view { return v[min(offset, len(v)):] }

func (v view) u16(at int) int {
	if at+2 > len(v) {
		return 0
	}
	return int(binary.BigEndian.Uint16(v[at:]))
}

func (v view) u32(at int) int { return v.u16(at)<<16 | v.u16(at+2) }

// A meter is the font's bytes, of which only so many more may be read.
type meter struct {
	data []byte
	glyf table
	left int
}

func (m *meter) ReadAt(p []byte, offset int64) (int, error) {
	const perRead = 8
	n, err := bytes.NewReader(m.data).ReadAt(p, offset)
	m.left -= perRead + n
	// A few bytes of a TrueType glyph can stand for many points. Its last contour says how many.
	if at := int(offset) - m.glyf.offset; at >= 0 && at < len(m.glyf.data) {
		if contours := int(int16(view(p).u16(0))); contours > 0 {
			m.left -= view(p).u16(8 + 2*contours)
		}
	}
	if m.left < 0 {
		return 0, errors.New("it takes too long to read")
	}
	return n, err
}

// Outline returns a glyph in the font's units, with Y down, and the steps that reading it took. One that is corrupt is an error.
func (f *File) Outline(glyph sfnt.GlyphIndex) (outline sfnt.Segments, steps int, err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	defer func() {
		steps = maxGlyphSteps - f.reader.left
		if recover() != nil {
			outline, err = nil, errors.New("it is corrupt")
		}
	}()
	f.reader.left = maxGlyphSteps
	outline, err = f.outlines.LoadGlyph(&f.buffer, glyph, fixed.Int26_6(f.outlines.UnitsPerEm()), nil)
	if len(outline) > maxSegments {
		return nil, 0, fmt.Errorf("it has more than %d curves", maxSegments)
	}
	return append(sfnt.Segments(nil), outline...), 0, err
}

// UnitsPerEm returns how many of the font's units make its size.
func (f *File) UnitsPerEm() float64 { return float64(f.outlines.UnitsPerEm()) }

// characterMap lets go-text look characters up through sfnt.
type characterMap struct {
	font.Cmap
	file *File
}

func (c characterMap) Lookup(r rune) (font.GID, bool) {
	f := c.file
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.reader.left = maxGlyphSteps
	glyph, err := f.outlines.GlyphIndex(&f.buffer, r)
	return font.GID(glyph), err == nil && glyph != 0
}
