package ui

import (
	"math"
	"slices"
)

// focusKey is where the focus of what is shown is kept.
func (u *UI) focusKey() panelID {
	if u.shown.menu != nil {
		return u.shown.menu.id
	}
	return panelID{}
}

func (u *UI) focused() *widget {
	if w := u.shown.widgets[u.focus[u.focusKey()]]; w != nil && w.focusable() {
		return w
	}
	return nil
}

// typing returns the field that has the keys, or nil.
func (u *UI) typing() *widget {
	if w := u.focused(); w != nil && w.id.kind == field {
		return w
	}
	return nil
}

// moveFocus also scrolls to the widget, and as far as the labels beyond the first or the last.
func (u *UI) moveFocus(w *widget) {
	u.focus[u.focusKey()], w.caret = w.id, len(w.typed)
	switch all := w.panel.focusable(); w {
	case all[0]:
		w.panel.scrollBy(math.Inf(-1))
	case all[len(all)-1]:
		w.panel.scrollBy(math.Inf(1))
	}
	w.panel.reveal(w)
}

// settleFocus gives a menu a focus if it has none. When the focused widget has gone, or changed its
// text, that is the one which is now in its place.
func (u *UI) settleFocus(before *widget) {
	menu := u.shown.menu
	if menu == nil {
		w := u.typing()
		clear(u.focus)
		if w != nil {
			u.focus[panelID{}] = w.id
		}
		return
	}
	delete(u.focus, panelID{})
	const mostRemembered = 1000
	if len(u.focus) > mostRemembered {
		clear(u.focus)
	}
	all := menu.focusable()
	if w := u.focused(); w != nil || len(all) == 0 {
		if w != nil && (before == nil || before.id != w.id) {
			menu.reveal(w)
		}
		return
	}
	w := all[0]
	if before != nil && before.id.panel == menu.id {
		w = all[min(slices.Index(before.panel.focusable(), before), len(all)-1)]
		menu.reveal(w)
	}
	u.focus[menu.id], w.caret = w.id, len(w.typed)
}

// tab goes through a menu's widgets in order, and through a panel's fields.
func (u *UI) tab(from *widget, backwards bool) {
	all := slices.DeleteFunc(from.panel.focusable(), func(w *widget) bool { return u.shown.menu == nil && w.id.kind != field })
	if len(all) == 0 {
		return
	}
	if backwards {
		slices.Reverse(all)
	}
	u.moveFocus(all[(slices.Index(all, from)+1)%len(all)])
}

// travel goes to the nearest widget in a direction. Past an edge, it comes in from the other.
func (u *UI) travel(from *widget, m move) {
	all := from.panel.focusable()
	switch m {
	case toStart, pageUp:
		u.moveFocus(all[0])
		return
	case toEnd, pageDown:
		u.moveFocus(all[len(all)-1])
		return
	}
	const far, perRow = 1e12, 1e6
	best, least := from, math.Inf(1)
	for _, w := range all {
		across, rows := w.box.X+w.box.Width/2-from.box.X-from.box.Width/2, float64(w.row-from.row)
		var ahead, aside float64
		switch {
		case m == up && rows != 0:
			ahead, aside = -rows*perRow, math.Abs(across)
		case m == down && rows != 0:
			ahead, aside = rows*perRow, math.Abs(across)
		case m == left && rows == 0 && w != from:
			ahead = -across
		case m == right && rows == 0 && w != from:
			ahead = across
		default:
			continue
		}
		if ahead < 0 {
			ahead += far
		}
		if distance := ahead + math.Round(aside); distance < least {
			best, least = w, distance
		}
	}
	if best != from {
		u.moveFocus(best)
	}
}
