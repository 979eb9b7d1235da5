package formats

import (
	"encoding/hex"
	"slices"
)

// polypaintKeyword starts the comments in which ZBrush writes vertex colours.
const polypaintKeyword = "#MRGB"

// readColor reads the red, green, blue and alpha that may follow a position. A fourth number alone is a weight.
func (r *objReader) readColor(s *statement) {
	if len(r.words) < 6 {
		return
	}
	c := white
	if err := readNumbers(c[:], r.words[3:]); err != nil {
		r.warnOnce(s, "this vertex is white, because its colour cannot be read: %v", err)
		return
	}
	r.setColor(len(r.lists[positions]), c)
}

// readPolypaint colours the next positions. Each has a mask, a red, a green and a blue, in hexadecimal.
func (r *objReader) readPolypaint(s *statement) {
	const each = 4
	data, err := hex.DecodeString(s.rest)
	if err != nil || len(data)%each != 0 || r.painted+len(data)/each > len(r.lists[positions]) {
		r.warnOnce(s, "these colours are left out: there must be eight hexadecimal digits for each position above")
		return
	}
	for c := range slices.Chunk(data, each) {
		r.setColor(r.painted, rgba{float32(c[1]) / 255, float32(c[2]) / 255, float32(c[3]) / 255, 1})
		r.painted++
	}
}

func (o *objFile) setColor(position int, c rgba) {
	for len(o.colors) <= position {
		o.colors = append(o.colors, white)
	}
	o.colors[position] = c
}

// scaleColors brings colours that run up to 255, as scanners write them, down to 1. White is left
// as it is, since that stands for no colour.
func scaleColors(colors []rgba) {
	const brightest = 2 // Painting can leave a channel a little above 1.
	inBytes := slices.ContainsFunc(colors, func(c rgba) bool { return max(c[0], c[1], c[2]) > brightest })
	for i, c := range colors {
		if inBytes && c != white {
			colors[i] = rgba{c[0] / 255, c[1] / 255, c[2] / 255, c[3]}
		}
		if c[3] > brightest {
			colors[i][3] /= 255
		}
	}
}
