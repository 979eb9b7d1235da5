package ui

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/tnxrun/tnx/plugins/render/hud"
)

// Field adds a line of text, in which the player may type up to so many characters. It reports whether
// they have pressed Enter. With a gamepad, it opens a keyboard on the screen.
func (u *UI) Field(text string, value *string, most int) (entered bool) {
	return u.addField(text, value, most, false)
}

// Password adds a Field that shows a dot for each character.
func (u *UI) Password(text string, value *string, most int) (entered bool) {
	return u.addField(text, value, most, true)
}

func (u *UI) addField(text string, value *string, most int, secret bool) (entered bool) {
	w, old := u.add(field, text)
	w.secret = secret
	if old.changed {
		*value = string(old.typed)
	}
	w.typed, w.most, w.scroll = []rune(*value), most, old.scroll
	// The caller may have changed the value. The caret keeps its distance from the end.
	w.caret = max(len(w.typed)-(len(old.typed)-old.caret), 0)
	return old.activated
}

func (w *widget) shown() string {
	if w.secret {
		return strings.Repeat("•", len(w.typed))
	}
	return string(w.typed)
}

func (w *widget) insert(text string) {
	for _, r := range text {
		if !unicode.IsControl(r) && len(w.typed) < w.most {
			w.typed, w.caret, w.changed = slices.Insert(w.typed, w.caret, r), w.caret+1, true
		}
	}
}

// edit reports whether a move is one for the text. The caret passes over a letter and its accents as one.
func (w *widget) edit(m move) bool {
	before, after := max(w.caret-1, 0), min(w.caret+1, len(w.typed))
	for before > 0 && unicode.IsMark(w.typed[before]) {
		before--
	}
	for after < len(w.typed) && unicode.IsMark(w.typed[after]) {
		after++
	}
	backwards, forwards := left, right
	if item, _ := w.line(); item.Caret(0) > item.Caret(len(w.typed)) { // It is written from right to left.
		backwards, forwards = right, left
	}
	switch {
	case m == backwards && (w.caret > 0 || w.columns == 1):
		w.caret = before
	case m == forwards && (w.caret < len(w.typed) || w.columns == 1):
		w.caret = after
	case m == toStart:
		w.caret = 0
	case m == toEnd:
		w.caret = len(w.typed)
	case m == eraseBefore:
		w.typed, w.caret, w.changed = slices.Delete(w.typed, before, w.caret), before, true
	case m == eraseAfter:
		w.typed, w.changed = slices.Delete(w.typed, w.caret, after), true
	default:
		return false
	}
	return true
}

// line returns a field's text where it is on the screen, scrolled so that the caret is in the box that it also returns.
func (w *widget) line() (hud.Item, hud.Box) {
	t := &w.panel.theme
	inside, item := t.inset(w.control()), t.style(0).Text(w.shown(), t.Text)
	caret := item.Caret(w.caret)
	w.scroll = max(min(max(w.scroll, caret-inside.Width), caret, item.Width-inside.Width), 0)
	return item.At(inside.X-w.scroll, inside.Y+inside.Height/2, hud.Anchor{Y: 0.5}), inside
}

// placeCaret puts it nearest to a click, or at the end for a click on the label.
func (w *widget) placeCaret(x float64) {
	item, _ := w.line()
	w.caret = len(w.typed)
	for i := 0; i < len(w.typed) && x >= w.control().X; i++ {
		if math.Abs(item.X+item.Caret(i)-x) < math.Abs(item.X+item.Caret(w.caret)-x) {
			w.caret = i
		}
	}
}
