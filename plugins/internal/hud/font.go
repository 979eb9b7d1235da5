package hud

import (
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// A line is this many font sizes high, and has its baseline this far down.
const leading, baseline = 1.25, 0.97

var typeface = sync.OnceValue(func() *sfnt.Font {
	f, err := sfnt.Parse(gomedium.TTF)
	if err != nil {
		panic(err)
	}
	return f
})

// A pen walks along a line of text.
type pen struct{ buffer sfnt.Buffer }

// walk calls visit with each glyph and its distance from the start, and returns the line's width.
// Both are in font sizes. A character that the font lacks is its empty box.
func (p *pen) walk(line string, visit func(sfnt.GlyphIndex, float64)) (x float64) {
	const unit, tab = 1 << 11, 2
	for _, r := range norm.NFC.String(line) {
		if r == '\t' {
			x = float64(int(x/tab)+1) * tab
		}
		if r < ' ' {
			continue
		}
		// The built-in font is sound, and these fail only for one that is not.
		glyph, _ := typeface().GlyphIndex(&p.buffer, r)
		advance, _ := typeface().GlyphAdvance(&p.buffer, glyph, fixed.I(unit)>>6, font.HintingNone)
		if visit != nil && r != ' ' {
			visit(glyph, x)
		}
		x += float64(advance) / unit
	}
	return x
}

// Measure returns the size of a text, which may have several lines.
func Measure(text string, size float64) (width, height float64) {
	var p pen
	lines := 0.0
	for line := range strings.SplitSeq(text, "\n") {
		width, lines = max(width, p.walk(line, nil)), lines+1
	}
	return width * size, lines * leading * size
}
