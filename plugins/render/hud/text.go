package hud

import (
	"image/color"
	"unicode"

	"golang.org/x/image/font/sfnt"
)

// A TextStyle says how to lay a text out.
type TextStyle struct {
	// Font is nil for the built-in one.
	Font *Font
	Size float64
	// Wrap is the width at which lines are broken, or 0.
	Wrap float64
}

// Text returns an item that is shaped, measured and not yet placed. Recent texts are cached.
func (s TextStyle) Text(text string, c color.NRGBA) Item {
	font, key := s.Font, layoutKey{text: text}
	if font == nil {
		font = builtinFont()
	}
	if s.Wrap > 0 && s.Size > 0 {
		key.width = s.Wrap / s.Size
	}
	l := font.layOut(key)
	return Item{Width: l.width * s.Size, Height: float64(len(l.lines)) * l.leading * s.Size, Color: c, Text: text, Size: s.Size, figure: l}
}

// Caret returns how far from its left a text of one line, from a [TextStyle], has the caret that follows so many characters.
func (i Item) Caret(characters int) float64 {
	l, _ := i.figure.(*layout)
	if l == nil {
		return 0
	}
	return float64(l.carets[min(max(characters, 0), len(l.carets)-1)]) * i.Size
}

// A layout is a shaped text, in font sizes. It does not change once it is made.
type layout struct {
	glyphs                   []placedGlyph
	lines                    []line
	width, leading, baseline float64
	// carets has the place before each character of the first line, and after the last.
	carets []float32
}

type line struct {
	// end is the index in glyphs of the next line's first.
	end   int
	width float64
}

// A placedGlyph is relative to the left end of its line's baseline. A nil font is the built-in one.
type placedGlyph struct {
	font  *Font
	index sfnt.GlyphIndex
	x, y  float32
}

// addLine takes glyphs in the order in which they are read, and reorders them.
func (l *layout) addLine(text []rune, glyphs []shapedGlyph) {
	reorder(glyphs)
	if len(l.lines) == 0 {
		l.carets = make([]float32, len(text)+1)
	}
	var x, clusterX float64
	for i, g := range glyphs {
		if r := text[g.first]; g.end > g.first+1 || !unicode.IsSpace(r) && !unicode.IsControl(r) {
			g.x += float32(x)
			l.glyphs = append(l.glyphs, g.placedGlyph)
		}
		x = g.after(x, text)
		if len(l.lines) == 0 && (i+1 == len(glyphs) || glyphs[i+1].first != g.first) {
			l.placeCarets(g, clusterX, x)
			clusterX = x
		}
	}
	l.lines, l.width = append(l.lines, line{len(l.glyphs), x}), max(l.width, x)
}

// placeCarets shares a cluster's width among its characters.
func (l *layout) placeCarets(g shapedGlyph, from, to float64) {
	if g.level%2 == 1 {
		from, to = to, from
	}
	for i := g.first; i < g.end; i++ {
		l.carets[i] = float32(from + (to-from)*float64(i-g.first)/float64(g.end-g.first))
	}
	if g.end == len(l.carets)-1 {
		l.carets[g.end] = float32(to)
	}
}

func (l *layout) paint(c *canvas, item *Item) {
	size, first := item.Size*c.scale, 0
	for i, line := range l.lines {
		x, y := item.X*c.scale+item.Align*(item.Width*c.scale-line.width*size), item.Y*c.scale+(l.baseline+float64(i)*l.leading)*size
		for _, g := range l.glyphs[first:line.end] {
			c.putGlyph(g.font, g.index, x+float64(g.x)*size, y+float64(g.y)*size, size, item.Color)
		}
		first = line.end
	}
}
