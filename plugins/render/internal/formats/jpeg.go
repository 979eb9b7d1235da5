package formats

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"iter"

	"github.com/tnxrun/tnx/framework/diag"
)

// The markers of a JPEG file's segments.
const (
	markerScan = 0xda
	markerEnd  = 0xd9
	markerExif = 0xe1
)

// maxScans bounds the passes over a progressive picture, each of which can be a few bytes long. Encoders write about ten.
const maxScans = 100

// otherCodings names the frames that image/jpeg calls unknown markers.
var otherCodings = map[byte]string{0xc3: "lossless", 0xc9: "arithmetic", 0xca: "arithmetic", 0xcb: "arithmetic", 0xf7: "JPEG-LS"}

func decodeJPEG(data []byte) (*image.RGBA, error) {
	turn, scans := upright, 0
	for marker, body := range jpegSegments(data) {
		if coding, ok := otherCodings[marker]; ok {
			return nil, diag.Errorf(diag.Pos{}, "it is a JPEG with %s coding", coding).WithHint("export it as an ordinary JPEG, or as PNG")
		}
		if tiff, ok := bytes.CutPrefix(body, []byte("Exif\x00\x00")); ok && marker == markerExif && turn == upright {
			turn = exifOrientation(tiff)
		}
		if marker == markerScan {
			scans++
		}
	}
	if scans > maxScans {
		return nil, diag.Errorf(diag.Pos{}, "it has %d scans, and a JPEG may have at most %d", scans, maxScans).WithHint("export it as an ordinary JPEG, or as PNG")
	}
	decoded, err := decodeWithinLimit(data, jpeg.DecodeConfig, jpeg.Decode)
	if err != nil {
		return nil, err
	}
	return turn.apply(toRGBA(decoded)), nil
}

// jpegSegments yields each marker that has a body. In the coded pixels between segments, 0xff is
// only ever followed by 0 or by a restart marker.
func jpegSegments(data []byte) iter.Seq2[byte, []byte] {
	return func(yield func(byte, []byte) bool) {
		for rest := data; ; {
			_, rest, _ = bytes.Cut(rest, []byte{0xff})
			if len(rest) < 3 || rest[0] == markerEnd {
				return
			}
			marker := rest[0]
			if marker == 0 || marker == 0xff || marker >= 0xd0 && marker < markerEnd {
				continue
			}
			end := 1 + int(binary.BigEndian.Uint16(rest[1:]))
			if end < 3 || end > len(rest) || !yield(marker, rest[3:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

// An orientation is EXIF's number, from 1 to 8, for how a camera was held.
type orientation uint16

const upright orientation = 1

// exifOrientation looks in the first directory of EXIF data, which is laid out as a TIFF file.
// Damaged data leaves the picture upright, as it does in a viewer.
func exifOrientation(tiff []byte) orientation {
	const tag, entrySize = 0x0112, 12
	if len(tiff) < 8 {
		return upright
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	start := uint64(order.Uint32(tiff[4:]))
	if start+2 > uint64(len(tiff)) {
		return upright
	}
	entries := tiff[start+2:]
	for count := order.Uint16(tiff[start:]); count > 0 && len(entries) >= entrySize; count-- {
		if o := orientation(order.Uint16(entries[8:])); order.Uint16(entries) == tag && o >= 1 && o <= 8 {
			return o
		}
		entries = entries[entrySize:]
	}
	return upright
}

// apply returns the picture as it should be seen. Each orientation mirrors the stored one along
// either axis or both, and the last four then swap the axes.
func (o orientation) apply(stored *image.RGBA) *image.RGBA {
	if o == upright {
		return stored
	}
	mirrorX, mirrorY, swap := o == 2 || o == 3 || o >= 7, o == 3 || o == 4 || o == 6 || o == 7, o >= 5
	width, height := stored.Rect.Dx(), stored.Rect.Dy()
	bounds := stored.Rect
	if swap {
		bounds = image.Rect(0, 0, height, width)
	}
	seen := image.NewRGBA(bounds)
	for y := range height {
		for x := range width {
			to := image.Pt(x, y)
			if mirrorX {
				to.X = width - 1 - x
			}
			if mirrorY {
				to.Y = height - 1 - y
			}
			if swap {
				to.X, to.Y = to.Y, to.X
			}
			seen.SetRGBA(to.X, to.Y, stored.RGBAAt(x, y))
		}
	}
	return seen
}
