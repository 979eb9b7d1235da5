package ui

import "github.com/tnxrun/tnx/plugins/render/hud"

// List adds one that shows so many rows at a time. The index is that of the selected item, or -1. It
// reports whether that has been chosen, by a click or with Enter. It keeps the items until the next End.
func (u *UI) List(items []string, index *int, rows int) (chosen bool) {
	w, old := u.add(list, "")
	if old.changed {
		*index = old.index
	}
	if *index >= len(items) || *index < 0 {
		*index = -1
	}
	w.items, w.index, w.rows, w.scroll, w.onBar = items, *index, max(rows, 1), old.scroll, old.onBar
	if w.index != old.index && w.index >= 0 {
		w.revealItem(w.index)
	}
	w.scroll = w.bar().clamp(w.scroll)
	return old.activated && *index >= 0
}

func (w *widget) choose(i int) {
	w.index, w.changed = min(max(i, 0), len(w.items)-1), true
	w.revealItem(w.index)
}

func (w *widget) revealItem(i int) {
	w.scroll = min(max(w.scroll, float64(i+1-w.rows)*w.itemHeight()), float64(i)*w.itemHeight())
}

func (w *widget) itemHeight() float64 { return 1.5 * w.panel.theme.Size }

func (w *widget) itemBox(i int) hud.Box {
	b := w.onScreen()
	b.Y, b.Height = b.Y+float64(i)*w.itemHeight()-w.scroll, w.itemHeight()
	return b
}

// itemAt returns -1 below the last.
func (w *widget) itemAt(at hud.Point) int {
	if i := int((at.Y - w.itemBox(0).Y) / w.itemHeight()); i < len(w.items) {
		return i
	}
	return -1
}

func (w *widget) bar() bar {
	b, thick := w.onScreen(), w.panel.theme.Size/5
	track := hud.Box{X: b.X + b.Width - 2*thick, Y: b.Y + thick, Width: thick, Height: b.Height - 2*thick}
	return bar{track, float64(w.rows) * w.itemHeight(), float64(len(w.items)) * w.itemHeight(), w.scroll}
}
