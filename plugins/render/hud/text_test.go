package hud

import (
	"bytes"
	"encoding/binary"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	ot "github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
)

// words returns a table of 16-bit numbers.
func words(numbers ...int) (data []byte) {
	for _, n := range numbers {
		data = binary.BigEndian.AppendUint16(data, uint16(n))
	}
	return data
}

// fontWith returns Go Regular with some tables added or replaced.
func fontWith(t *testing.T, changed map[string][]byte) []byte {
	t.Helper()
	loader, err := ot.NewLoader(bytes.NewReader(goregular.TTF))
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]byte{}
	for _, tag := range loader.Tables() {
		all[tag.String()], _ = loader.RawTable(tag)
	}
	maps.Copy(all, changed)
	var tables []ot.Table
	for _, tag := range slices.Sorted(maps.Keys(all)) {
		tables = append(tables, ot.Table{Tag: ot.MustNewTag(tag), Content: append(all[tag], make([]byte, -len(all[tag])&3)...)})
	}
	data := ot.WriteTTF(tables)
	for i, table := range tables { // Each starts on a multiple of four, and its length leaves the padding out.
		binary.BigEndian.PutUint32(data[24+16*i:], uint32(len(all[table.Tag.String()])))
	}
	return data
}

// layoutTable returns a GSUB or a GPOS whose one feature is the first of a list of lookups.
func layoutTable(feature string, lookups []byte) []byte {
	return slices.Concat(words(1, 0, 10, 30, 44), words(1), []byte("DFLT"), words(8, 4, 0, 0, 0xffff, 1, 0), words(1), []byte(feature), words(8, 0, 1, 0), lookups)
}

func parse(t *testing.T, data []byte) *Font {
	t.Helper()
	f, _, err := ParseFont(data)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func glyphOf(r rune) int { return int(lookUp(r).glyph) }

func TestAFontHasItsLigaturesAndKerning(t *testing.T) {
	f := parse(t, fontWith(t, map[string][]byte{
		"GSUB": layoutTable("liga", words(1, 4, 4, 0, 1, 8, 1, 8, 1, 14, 1, 1, glyphOf('f'), 1, 4, glyphOf('W'), 2, glyphOf('i'))),
		"GPOS": layoutTable("kern", words(1, 4, 2, 0, 1, 8, 1, 12, 4, 0, 1, 18, 1, 1, glyphOf('A'), 1, glyphOf('V'), -512)),
	}))
	text := func(s string) Item { return TextStyle{Font: f, Size: 100}.Text(s, opaque) }
	if fi := text("fi"); fi.Width != text("W").Width || math.Abs(fi.Caret(1)-fi.Width/2) > 1e-3 {
		t.Errorf("fi is %v wide with a caret at %v, and W is %v", fi.Width, fi.Caret(1), text("W").Width)
	}
	if closer := text("VA").Width - text("AV").Width; closer != 25 {
		t.Errorf("AV is kerned by %v, want 25", closer)
	}
}

func TestWhatAFontLacksComesFromTheBuiltInOne(t *testing.T) {
	onlyA := words(0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, 0, 'a', 0, 'a', 0, glyphOf('a'))
	f := parse(t, fontWith(t, map[string][]byte{"cmap": onlyA}))
	if g := f.layOut(layoutKey{text: "ab"}).glyphs; len(g) != 2 || g[0].font != f || g[1].font != nil || int(g[1].index) != glyphOf('b') {
		t.Errorf("got %+v", g)
	}
}

func TestRightToLeft(t *testing.T) {
	// Each list has characters from left to right.
	for text, order := range map[string][]int{"אב ab": {3, 4, 1}, "a אב 12 גד b": {0, 9, 8, 5, 6, 3, 2, 11}} {
		item := TextStyle{Size: 10}.Text(text, opaque)
		if !slices.IsSortedFunc(order, func(a, b int) int { return int(100 * (item.Caret(a) - item.Caret(b))) }) {
			t.Errorf("%q has its carets at %v", text, item.figure.(*layout).carets)
		}
	}
}

func TestLinesBreakBetweenWords(t *testing.T) {
	for _, c := range [][2]string{
		{"one two three", "one two\nthree"}, {"well-known", "well-\nknown"}, {"one    \r\n\ntwo", "one\n\ntwo"},
		{"nnnnnnnnnnnn", "nnnnn\nnnnnn\nnn"}, {"a b\u00a0c", "a\nb\u00a0c"}, {"a\tb", "a\tb"},
	} {
		want := Text(c[1], 10, opaque)
		if got := (TextStyle{Size: 10, Wrap: want.Width}).Text(c[0], opaque); got.Width != want.Width || got.Height != want.Height {
			t.Errorf("%q is %v × %v, and %q is %v × %v", c[0], got.Width, got.Height, c[1], want.Width, want.Height)
		}
	}
}

func TestWrappingAnyTextLosesNoLetter(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(3, 4)), []rune("xxx  \n\r\t-(אب1\u0301\u200d\u202e\u2067\u2069\u2029\x00語\ufe0f\U0001f600")
	for range 500 {
		var text []rune
		for range random.IntN(30) {
			text = append(text, alphabet[random.IntN(len(alphabet))])
		}
		l, letters := builtinFont().layOut(layoutKey{string(text), random.Float64() * 6}), 0
		for _, g := range l.glyphs {
			if int(g.index) == glyphOf('x') {
				letters++
			}
		}
		if letters != strings.Count(string(text), "x") {
			t.Fatalf("%+q has %d of x", string(text), letters)
		}
	}
}

func TestRulesThatShareOneTableAreRefused(t *testing.T) {
	many := func(n, offset int) []byte { return append(words(n), bytes.Repeat(words(offset), n)...) }
	const n = 10_000
	lookups := slices.Concat(many(n, 2+2*n), words(1, 0), many(n, 6+2*n), words(1, 6, 1, 1, 1, 5))
	if _, _, err := ParseFont(fontWith(t, map[string][]byte{"GSUB": layoutTable("liga", lookups)})); err == nil || !strings.Contains(err.Error(), "more than 32 MB") {
		t.Errorf("got %v", err)
	}
}

func TestAnEndlessGlyphIsLeftOut(t *testing.T) {
	// Each of six glyphs is made of nine of the next, and the last has 30,000 points in a few bytes.
	var glyf, loca []byte
	for i := range typeface().NumGlyphs() + 1 {
		loca = append(loca, words(len(glyf)/2)...)
		if i < 6 {
			glyf = slices.Concat(glyf, words(-1, 0, 0, 9, 9), bytes.Repeat(words(0x22, i+1, 0), 8), words(2, i+1, 0))
		} else if i == 6 {
			glyf = slices.Concat(glyf, words(1, 0, 0, 9, 9, 29_999, 0), bytes.Repeat([]byte{0x39, 249}, 120))
		}
	}
	f := parse(t, fontWith(t, map[string][]byte{"glyf": glyf, "loca": loca}))
	outline, _ := f.outline(sfnt.GlyphIndex(0), 20)
	if err := f.Fault(); outline != nil || err == nil || !strings.Contains(err.Error(), "too long") || f.Fault() != nil {
		t.Errorf("got %d segments and %v", len(outline), err)
	}
}

func TestAFontThatRunsOutOfTimeGivesWay(t *testing.T) {
	f := parse(t, goregular.TTF)
	f.patience = -mostPatience
	if got := (TextStyle{Font: f, Size: 10}).Text("slow", opaque); got.Width != Text("slow", 10, opaque).Width || f.Fault() == nil {
		t.Errorf("the text is %v wide", got.Width)
	}
}

func TestCorruptFontsAreRefusedOrDrawn(t *testing.T) {
	random, refused, drawn := rand.New(rand.NewPCG(5, 6)), 0, 0
	for range 100 {
		data := bytes.Clone(goregular.TTF)
		for range 20 {
			data[random.IntN(len(data)>>random.IntN(6))] = byte(random.Uint32())
		}
		f, _, err := ParseFont(data)
		if err != nil {
			refused++
			continue
		}
		new(Painter).Paint(List{TextStyle{Font: f, Size: 12, Wrap: 60}.Text("Héllo, Ω world!", opaque)}, image.Rect(0, 0, 99, 99), 1, func(Sprite) { drawn++ })
	}
	if refused == 0 || drawn == 0 {
		t.Errorf("%d were refused, and %d glyphs drawn", refused, drawn)
	}
}
