package hud

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	bidiclass "golang.org/x/text/unicode/bidi"
)

// shapedSize is the size at which all text is shaped. Nothing is hinted, so one layout serves every size.
const shapedSize = fixed.Int26_6(256 << 6)

// A shaper lays text out in one font, with the built-in one for what that lacks. Each paragraph is
// shaped once, cut into lines in the order in which it is read, and then put in the order in which it is seen.
type shaper struct {
	// own and face are nil for the built-in font.
	own               *Font
	face, builtin     *font.Face
	leading, baseline float64

	harfbuzz shaping.HarfbuzzShaper
	splitter shaping.Segmenter
	breaks   segmenter.Segmenter
	bidi     bidi.Paragraph
}

// A shapedGlyph has its lengths in font sizes.
type shapedGlyph struct {
	placedGlyph
	advance float64
	// first and end are the characters of its cluster, which no line break may divide.
	first, end int
	level      bidi.Level
}

func newShaper(own *Font) *shaper {
	s := &shaper{own: own, builtin: font.NewFace(builtinFile().Shaping), leading: leading, baseline: baseline}
	s.harfbuzz.SetFontCacheSize(2)
	if own == nil {
		return s
	}
	s.face = font.NewFace(own.file.Shaping)
	if e, ok := s.face.FontHExtents(); ok && e.Ascender > e.Descender {
		const most = 4
		em, gap := float64(s.face.Upem()), max(e.LineGap, 0)
		s.leading, s.baseline = min(float64(e.Ascender-e.Descender+gap)/em, most), min(float64(e.Ascender+gap/2)/em, most)
	}
	return s
}

// ResolveFace implements shaping.Fontmap.
func (s *shaper) ResolveFace(r rune) *font.Face {
	if s.face == nil {
		return s.builtin
	}
	if _, has := s.face.NominalGlyph(r); !has {
		if _, has := s.builtin.NominalGlyph(r); has {
			return s.builtin
		}
	}
	return s.face
}

func (s *shaper) layOut(key layoutKey) *layout {
	l := &layout{leading: s.leading, baseline: s.baseline}
	for paragraph := range strings.SplitSeq(key.text, "\n") {
		text := []rune(strings.TrimSuffix(paragraph, "\r"))
		glyphs := s.shape(text)
		if key.width > 0 {
			s.wrap(l, text, glyphs, key.width)
		} else {
			l.addLine(text, glyphs)
		}
	}
	return l
}

// shape returns a paragraph's glyphs in the order in which they are read.
func (s *shaper) shape(text []rune) (glyphs []shapedGlyph) {
	if len(text) == 0 {
		return nil
	}
	text = slices.Clone(text)
	for i, r := range text {
		if r == '\t' {
			text[i] = ' '
		} else if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) {
			text[i] = '\u200b' // It has no width, and does not end the paragraph.
		}
	}
	input, base := shaping.Input{Text: text, RunEnd: len(text), Size: shapedSize}, bidi.LeftToRight
	if startsRightToLeft(text) {
		input.Direction, base = di.DirectionRTL, bidi.RightToLeft
	}
	levels, at := s.bidi.Segment(text, base), 0
	for _, run := range s.splitter.Split(input, s) {
		for at+1 < levels.NumRuns() && levels.Run(at).End <= run.RunStart {
			at++
		}
		own, first := s.own, len(glyphs)
		if run.Face == s.builtin {
			own = nil
		}
		const em = float32(shapedSize)
		for _, g := range s.harfbuzz.ShapeNoExtents(run).Glyphs {
			glyphs = append(glyphs, shapedGlyph{
				placedGlyph: placedGlyph{own, sfnt.GlyphIndex(g.GlyphID), float32(g.XOffset) / em, -float32(g.YOffset) / em},
				advance:     float64(g.Advance) / float64(em), first: g.TextIndex(), end: g.TextIndex() + g.RunesCount(), level: levels.Run(at).Level,
			})
		}
		if run.Direction.Progression() == di.TowardTopLeft {
			slices.Reverse(glyphs[first:])
		}
		if len(glyphs) > maxGlyphsPerRune*run.RunEnd {
			panic("too many glyphs") // Only a mod's font can do this, and shapeWatched recovers.
		}
	}
	return glyphs
}

// maxGlyphsPerRune is more than the longest phrase that Unicode has as one character.
const maxGlyphsPerRune = 24

// startsRightToLeft goes by the first letter that has a direction.
func startsRightToLeft(text []rune) bool {
	for _, r := range text {
		p, _ := bidiclass.LookupRune(r)
		if class := p.Class(); class == bidiclass.L || class == bidiclass.R || class == bidiclass.AL {
			return class != bidiclass.L
		}
	}
	return false
}

// wrap fills each line with as many words as fit. A word that is wider than a line is cut between clusters.
func (s *shaper) wrap(l *layout, text []rune, glyphs []shapedGlyph, width float64) {
	mayBreak := make([]bool, len(text)+1)
	s.breaks.Init(text)
	for words := s.breaks.LineIterator(); words.Next(); {
		mayBreak[words.Line().Offset] = true
	}
	isSpace := func(g shapedGlyph) bool { return text[g.first] != '\u00a0' && unicode.IsSpace(text[g.first]) }
	for again := true; again; again = len(glyphs) > 0 {
		end, word, cluster, x := len(glyphs), 0, 0, 0.0
		for i, g := range glyphs {
			if i > 0 && g.first != glyphs[i-1].first {
				cluster = i
				if mayBreak[g.first] {
					word = i
				}
			}
			x = g.after(x, text)
			// The slack lets a text fit the width that it was measured to have.
			if x > width+1e-6 && cluster > 0 && !isSpace(g) {
				end = cmp.Or(word, cluster)
				break
			}
		}
		shown := end
		for shown > 0 && isSpace(glyphs[shown-1]) {
			shown--
		}
		l.addLine(text, glyphs[:shown])
		glyphs = glyphs[end:]
	}
}

// after returns where the pen is after a glyph that starts at x.
func (g shapedGlyph) after(x float64, text []rune) float64 {
	if text[g.first] == '\t' {
		return nextTabStop(x)
	}
	return x + g.advance
}

// reorder puts a line's glyphs from left to right, by Unicode's rule L2: from the deepest level
// outwards, each stretch that is at least so deep is reversed.
func reorder(line []shapedGlyph) {
	var deepest bidi.Level
	for _, g := range line {
		deepest = max(deepest, g.level)
	}
	for level := deepest; level > 0; level-- {
		for start, i := 0, 0; i <= len(line); i++ {
			if i == len(line) || line[i].level < level {
				slices.Reverse(line[start:i])
				start = i + 1
			}
		}
	}
}
