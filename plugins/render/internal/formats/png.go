package formats

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
)

const pngMagic = "\x89PNG"

func decodePNG(data []byte) (image.Image, error) {
	return decodeWithinLimit(data, png.DecodeConfig, png.Decode)
}

// isAnimatedPNG looks for a count of several frames. It is in the acTL chunk, which image/png passes over.
func isAnimatedPNG(data []byte) bool {
	const signature, framing = 8, 12 // A chunk has its length and name before it, and a checksum after.
	if !bytes.HasPrefix(data, []byte(pngMagic)) {
		return false
	}
	for at := int64(signature); at+framing <= int64(len(data)); at += framing + int64(binary.BigEndian.Uint32(data[at:])) {
		if string(data[at+4:at+8]) == "acTL" {
			return binary.BigEndian.Uint32(data[at+8:]) > 1
		}
	}
	return false
}
