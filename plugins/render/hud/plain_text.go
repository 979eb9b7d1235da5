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

// A letter is how a character is drawn. One that the font lacks is its empty box.
type letter struct {
	glyph   sfnt.GlyphIndex
	advance float64 // in font sizes
}

// buffers holds what the font needs to look a letter up, which is too large to make each time.
var buffers = sync.Pool{New: func() any { return new(sfnt.Buffer) }}

func lookUp(r rune) letter {
	const unit = 1 << 11
	buffer := buffers.Get().(*sfnt.Buffer)
	defer buffers.Put(buffer)
	// The built-in font is sound, and these fail only for one that is not.
	glyph, _ := typeface().GlyphIndex(buffer, r)
	advance, _ := typeface().GlyphAdvance(buffer, glyph, fixed.I(unit)>>6, font.HintingNone)
	return letter{glyph, float64(advance) / unit}
}

// latin1 has the letters of nearly all text, looked up once.
var latin1 = sync.OnceValue(func() *[256]letter {
	var letters [256]letter
	for r := range letters {
		letters[r] = lookUp(rune(r))
	}
	return &letters
})

// layOutLine calls visit with each glyph of a line and its distance from the start, and returns
// the line's width. Both are in font sizes.
func layOutLine(line string, visit func(sfnt.GlyphIndex, float64)) (x float64) {
	common := latin1()
	for _, r := range norm.NFC.String(line) {
		if r == '\t' {
			x = nextTabStop(x)
		}
		if r < ' ' {
			continue
		}
		var l letter
		if int(r) < len(common) {
			l = common[r]
		} else {
			l = lookUp(r)
		}
		if visit != nil && r != ' ' {
			visit(l.glyph, x)
		}
		x += l.advance
	}
	return x
}

func nextTabStop(x float64) float64 {
	const tab = 2
	return float64(int(x/tab)+1) * tab
}

// measure returns the size of a text, which may have several lines.
func measure(text string, size float64) (width, height float64) {
	lines := 0.0
	for line := range strings.SplitSeq(text, "\n") {
		width, lines = max(width, layOutLine(line, nil)), lines+1
	}
	return width * size, lines * leading * size
}
