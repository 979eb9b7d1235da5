package tiled

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// A Cell is a tile's global ID, which is 0 for none, with its flips.
type Cell uint32

// The flips. The diagonal one, which swaps X and Y, is applied first.
const (
	FlipX        Cell = 1 << 31
	FlipY        Cell = 1 << 30
	FlipDiagonal Cell = 1 << 29
	// hexagonalTurn means nothing in an orthogonal map, but may be left from another orientation.
	hexagonalTurn Cell = 1 << 28
)

// GID returns the global ID.
func (c Cell) GID() int { return int(c & (hexagonalTurn - 1)) }

// Flips returns the cell without its tile.
func (c Cell) Flips() Cell { return c & (FlipX | FlipY | FlipDiagonal) }

// A cellDecoder reads the text of layers and chunks. It keeps its decompressors, which cost more to make
// than a chunk does to read.
type cellDecoder struct {
	zlib   io.ReadCloser
	gzip   gzip.Reader
	zstd   *zstd.Decoder
	buffer [16 << 10]byte
}

// decode fills cells from the text of an element, as its layer's data element says to.
func (d *cellDecoder) decode(cells []Cell, e, data *element) {
	var err error
	switch encoding := data.string("encoding", ""); encoding {
	case "", "csv":
		err = decodeCSV(cells, e.text)
	case "base64":
		err = d.decodeBinary(cells, e.text, data.string("compression", ""))
	default:
		err = fmt.Errorf("their encoding is %.40q, and not csv or base64", encoding)
	}
	if err != nil {
		e.fail(resaveHint, "cannot read the layer's tiles: %v", err)
	}
}

func decodeCSV(cells []Cell, text []byte) error {
	count, number, digits, fraction := 0, uint64(0), false, false
	store := func() {
		if count < len(cells) {
			cells[count] = Cell(number)
		}
		count, number, digits, fraction = count+1, 0, false, false
	}
	for i, c := range text {
		switch {
		case digits && (c == '.' && !fraction || c == '0' && fraction): // Programs that make maps may write 2.0.
			fraction = true
		case c >= '0' && c <= '9' && !fraction:
			number, digits = number*10+uint64(c-'0'), true
			if number > math.MaxUint32 {
				return fmt.Errorf("number %d is too large for a tile", count+1)
			}
		case c != ',' && c > ' ':
			return fmt.Errorf("number %d is not a tile's, at %.10q", count+1, text[i:])
		case digits:
			store()
		}
	}
	if digits {
		store()
	}
	if count != len(cells) {
		return errCount(count, len(cells))
	}
	return nil
}

func errCount(found, wanted int) error {
	return fmt.Errorf("there are %d, and its width and height make %d", found, wanted)
}

func decodeBase64(text []byte) ([]byte, error) {
	text = bytes.TrimSpace(text)
	if bytes.ContainsAny(text, " \t") {
		text = bytes.Join(bytes.Fields(text), nil)
	}
	return base64.RawStdEncoding.AppendDecode(nil, bytes.TrimRight(text, "="))
}

// decodeBinary decompresses no more than the cells can take, whatever the data claims.
func (d *cellDecoder) decodeBinary(cells []Cell, text []byte, compression string) error {
	packed, err := decodeBase64(text)
	if err != nil {
		return err
	}
	stream, err := d.decompress(bytes.NewReader(packed), compression)
	if err != nil {
		return err
	}
	for done := 0; done < len(cells); {
		n, err := io.ReadFull(stream, d.buffer[:min(len(d.buffer), 4*(len(cells)-done))])
		for i := range cells[done : done+n/4] {
			cells[done+i] = Cell(binary.LittleEndian.Uint32(d.buffer[4*i:]))
		}
		done += n / 4
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return errCount(done, len(cells))
		} else if err != nil {
			return err
		}
	}
	n, err := io.ReadFull(stream, d.buffer[:1]) // Reaching the end checks the checksum.
	if n > 0 {
		return fmt.Errorf("there are more than the %d that its width and height make", len(cells))
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (d *cellDecoder) decompress(packed io.Reader, compression string) (stream io.Reader, err error) {
	switch compression {
	case "":
		return packed, nil
	case "gzip":
		return &d.gzip, d.gzip.Reset(packed)
	case "zlib":
		if used, ok := d.zlib.(zlib.Resetter); ok {
			return d.zlib, used.Reset(packed, nil)
		}
		d.zlib, err = zlib.NewReader(packed)
		return d.zlib, err
	case "zstd":
		if d.zstd != nil {
			return d.zstd, d.zstd.Reset(packed)
		}
		// With a concurrency of 1 it starts no goroutine, and so needs no Close.
		d.zstd, err = zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
		return d.zstd, err
	}
	return nil, fmt.Errorf("their compression is %.40q, and not gzip, zlib or zstd", compression)
}
