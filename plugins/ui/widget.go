package ui

import (
	"cmp"

	"github.com/tnxrun/tnx/plugins/render/hud"
)

type kind uint8

const (
	label kind = iota + 1
	button
	toggle
	slider
	list
	field
	// scrollbar stands for a panel's, while it is dragged.
	scrollbar
)

// A widgetID is the same from one update to the next, though other widgets come and go.
type widgetID struct {
	panel panelID
	kind  kind
	text  string
	// nth counts among those of the panel with this kind and text.
	nth int
}

// A widget lasts for one update. Input changes those that are shown, and each of the next update's
// asks the one with its id what has happened.
type widget struct {
	id           widgetID
	panel        *panel
	text         string
	disabled     bool
	row, columns int
	// box is relative to the panel's content.
	box hud.Box

	// changed is set when input has changed the value, and activated by a click or by Enter.
	changed, activated bool

	// on is a toggle's value.
	on bool
	// number is a slider's.
	number float64
	limits Range
	// index is a list's, which shows so many rows of its items. onBar is set while its scrollbar is dragged.
	index, rows int
	items       []string
	onBar       bool
	// typed is a field's, of at most so many characters. Those of a secret one are not shown.
	typed       []rune
	caret, most int
	secret      bool
	// scroll is how far a list has moved up, or a field's text to the left.
	scroll float64
}

// add returns a new widget, and the one that it follows. That is blank if there is none.
func (u *UI) add(k kind, text string) (w, old *widget) {
	p := u.current()
	if p.filled == p.columns {
		u.Row(1)
	}
	id := widgetID{panel: p.id, kind: k, text: cmp.Or(u.identity, stable(text))}
	u.identity = ""
	p.seen[id]++
	id.nth = p.seen[id]
	w = &widget{id: id, panel: p, text: text, disabled: u.Disabled, row: p.rows, columns: p.columns}
	p.widgets, p.filled = append(p.widgets, w), p.filled+1
	if u.next.widgets == nil {
		u.next.widgets = map[widgetID]*widget{}
	}
	u.next.widgets[id] = w
	old = u.shown.widgets[id]
	if old == nil || w.disabled {
		old = &widget{index: -1}
	}
	return w, old
}

// Identify has the next widget known by an id instead of its text, as the cells of a table must be to keep the focus.
func (u *UI) Identify(id string) { u.identity = id }

// FontSize returns the theme's, on this screen.
func (u *UI) FontSize() float64 { return u.Theme.sized(u.screen.Height).Size }

// Label adds text, which wraps.
func (u *UI) Label(text string) { u.add(label, text) }

// Button adds one, and reports whether it has been pressed.
func (u *UI) Button(text string) bool {
	_, old := u.add(button, text)
	return old.activated
}

// Toggle adds a switch, and reports whether the player has changed it.
func (u *UI) Toggle(text string, on *bool) (changed bool) {
	w, old := u.add(toggle, text)
	*on = *on != old.activated
	w.on = *on
	return old.activated
}

func (w *widget) focusable() bool {
	return w.id.kind != label && !w.disabled && (w.id.kind != list || len(w.items) > 0)
}

func (w *widget) height() float64 {
	switch t := &w.panel.theme; w.id.kind {
	case label:
		return t.style(w.box.Width).Text(w.text, t.Text).Height
	case list:
		return float64(w.rows) * w.itemHeight()
	default:
		return t.row()
	}
}

func (w *widget) onScreen() hud.Box {
	p := w.panel
	return hud.Box{X: p.view.X + w.box.X, Y: p.view.Y + w.box.Y - p.scroll, Width: w.box.Width, Height: w.box.Height}
}

// control returns the part of a slider or a field that is beside its label.
func (w *widget) control() hud.Box {
	const share = 0.38
	b := w.onScreen()
	if w.text != "" {
		b.X, b.Width = b.X+share*b.Width, (1-share)*b.Width
	}
	return b
}
