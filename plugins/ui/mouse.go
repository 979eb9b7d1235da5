package ui

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/plugins/render/hud"
)

// under returns what the pointer is on. The widget is nil unless it takes input.
func (u *UI) under() (*panel, *widget) {
	for _, p := range slices.Backward(u.shown.active()) {
		if !p.box.Contains(u.pointer) {
			continue
		}
		for _, w := range p.widgets {
			if w.focusable() && w.onScreen().Intersect(p.view).Contains(u.pointer) {
				return p, w
			}
		}
		return p, nil
	}
	return nil, nil
}

// point moves the pointer. In a menu the focus follows it, unless that would interrupt typing.
func (u *UI) point(at hud.Point) {
	if at == u.pointer {
		return
	}
	u.pointer = at
	if u.pressed.kind != 0 {
		u.drag()
	} else if _, w := u.under(); w != nil && u.shown.menu != nil && w.id.kind != field && u.typing() == nil {
		u.focus[u.focusKey()] = w.id
	}
}

func (u *UI) drag() {
	switch w, p := u.shown.widgets[u.pressed], u.shown.panel(u.pressed.panel); {
	case u.pressed.kind == scrollbar && p != nil:
		p.scroll = p.bar().scrollAt(u.pointer.Y)
	case w == nil:
	case w.id.kind == slider:
		track := w.track()
		w.slide(w.limits.Min + (w.limits.Max-w.limits.Min)*(u.pointer.X-track.X)/max(track.Width, 1))
	case w.onBar:
		w.scroll = w.bar().scrollAt(u.pointer.Y)
	}
}

// settleDrag goes on with a slider whose label names its value, and which is thus a new widget at each step.
func (u *UI) settleDrag(before *widget) {
	if before == nil || before.id.kind != slider || u.shown.widgets[before.id] != nil {
		return
	}
	p, at := u.shown.panel(before.id.panel), slices.Index(before.panel.widgets, before)
	if p != nil && at < len(p.widgets) && p.widgets[at].id.kind == slider && p.widgets[at].limits == before.limits {
		u.pressed = p.widgets[at].id
		u.drag()
	}
}

func (u *UI) mouseDown() {
	p, w := u.under()
	u.pressed = widgetID{}
	delete(u.focus, panelID{})
	if w == nil {
		if p != nil && p.bar().grabs(u.pointer) {
			u.pressed = widgetID{panel: p.id, kind: scrollbar}
			u.drag()
		}
		return
	}
	if w.id.kind == field {
		w.placeCaret(u.pointer.X)
	}
	u.focus[u.focusKey()] = w.id
	if w.id.kind == slider && u.pointer.X < w.control().X { // Its label only gives it the focus.
		return
	}
	u.pressed, w.onBar = w.id, w.id.kind == list && w.bar().grabs(u.pointer)
	u.drag()
}

// mouseUp makes a click, if the button went down on the same widget.
func (u *UI) mouseUp() (decisive bool) {
	was := u.pressed
	u.pressed = widgetID{}
	switch _, w := u.under(); {
	case w == nil || w.id != was || w.onBar:
	case w.id.kind == button || w.id.kind == toggle:
		w.activated = true
		return true
	case w.id.kind == list:
		if i := w.itemAt(u.pointer); i >= 0 {
			w.choose(i)
			w.activated = true
			return true
		}
	}
	return false
}

func (u *UI) scroll(notches float64) {
	p, w := u.under()
	switch {
	case math.IsNaN(notches):
	case w != nil && w.id.kind == list && w.bar().most() > 0:
		w.scroll = w.bar().clamp(w.scroll - notches*w.itemHeight())
	case p != nil:
		p.scrollBy(-notches * p.theme.row())
	}
}
