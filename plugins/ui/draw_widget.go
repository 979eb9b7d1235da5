package ui

import (
	"github.com/tnxrun/tnx/plugins/render/hud"
)

func (d *drawing) widget(w *widget) {
	if w.disabled {
		d.opacity = 0.4
	}
	switch b := w.onScreen(); w.id.kind {
	case label:
		align := 0.0
		if w.panel.id.isMenu && w.columns == 1 {
			align = 0.5
		}
		d.add(d.style(b.Width).Text(w.text, faded(d.Text, 0.8)).At(b.X+align*b.Width, b.Y, hud.Anchor{X: align}))
	case button:
		d.face(w, b, false)
		d.caption(w.text, d.inset(b), 0.5, d.Text)
	case toggle:
		d.toggle(w, b)
	case slider:
		d.slider(w, b)
	case list:
		d.items(w, b)
	case field:
		d.field(w, b)
	}
}

// face draws a widget's background and its focus. A list and a field are sunken.
func (d *drawing) face(w *widget, b hud.Box, sunken bool) {
	c := d.Widget
	if d.WidgetSkin.Image != nil {
		c = untinted
	}
	switch {
	case sunken:
		c = mix(c, d.Panel, 0.6)
	case w.id == d.pressed && w == d.hovered && w.id.kind != slider:
		c = mix(c, d.Accent, 0.5)
	case w == d.hovered || w == d.focused:
		c = mix(c, d.Accent, 0.2)
	}
	if d.WidgetSkin.Image != nil {
		d.add(d.WidgetSkin.Over(b, c))
	} else {
		d.add(hud.Rounded(b, d.radius(), 0, c))
	}
	if w == d.focused {
		d.add(hud.Rounded(b, d.radius(), d.Size/12, d.Accent))
	}
}

// name writes a slider's or a field's label.
func (d *drawing) name(w *widget, b hud.Box) {
	b = d.inset(b)
	b.Width = w.control().X - b.X - d.gap()/2
	d.caption(w.text, b, 0, d.Text)
}

func (d *drawing) knob(center hud.Point, radius float64) {
	d.pill(hud.Box{X: center.X - radius, Y: center.Y - radius, Width: 2 * radius, Height: 2 * radius}, d.Text)
}

func (d *drawing) toggle(w *widget, b hud.Box) {
	d.face(w, b, false)
	b = d.inset(b)
	slot := hud.Box{X: b.X + b.Width - 1.9*d.Size, Y: b.Y + (b.Height-d.Size)/2, Width: 1.9 * d.Size, Height: d.Size}
	b.Width -= slot.Width + d.gap()
	d.caption(w.text, b, 0, d.Text)
	c, x := faded(d.Text, 0.2), slot.X+d.Size/2
	if w.on {
		c, x = d.Accent, slot.X+slot.Width-d.Size/2
	}
	d.pill(slot, c)
	d.knob(hud.Point{X: x, Y: slot.Y + d.Size/2}, 0.375*d.Size)
}

func (d *drawing) slider(w *widget, b hud.Box) {
	d.face(w, b, false)
	d.name(w, b)
	track, r := w.track(), w.limits
	filled := track
	filled.Width = 0
	if part := (w.number - r.Min) / (r.Max - r.Min); part > 0 {
		filled.Width = track.Width * min(part, 1)
	}
	d.pill(track, faded(d.Text, 0.2))
	d.pill(filled, d.Accent)
	d.knob(hud.Point{X: track.X + filled.Width, Y: track.Y + track.Height/2}, 0.375*d.Size)
	b = d.inset(b)
	b.X, b.Width = b.X+b.Width-valueWidth*d.Size, valueWidth*d.Size
	d.caption(r.describe(w.number), b, 1, faded(d.Text, 0.8))
}

func (d *drawing) items(w *widget, b hud.Box) {
	d.face(w, b, true)
	edge := d.Size / 8
	d.clipTo(hud.Box{X: b.X, Y: b.Y + edge, Width: b.Width, Height: b.Height - 2*edge})
	first := int(w.scroll/w.itemHeight() + 1e-6)
	for i := first; i < len(w.items) && w.itemBox(i).Y < b.Y+b.Height-edge; i++ {
		row := w.itemBox(i)
		if w.bar().most() > 0 {
			row.Width -= d.Size / 2
		}
		mark := hud.Box{X: row.X + edge, Y: row.Y + edge, Width: row.Width - 2*edge, Height: row.Height - 2*edge}
		if i == w.index {
			d.add(hud.Rounded(mark, d.radius()-edge, 0, faded(d.Accent, 0.45)))
		} else if w == d.hovered && row.Intersect(b).Contains(d.pointer) {
			d.add(hud.Rounded(mark, d.radius()-edge, 0, faded(d.Accent, 0.15)))
		}
		d.caption(w.items[i], d.inset(row), 0, d.Text)
	}
	d.scrollbar(w.bar())
}

func (d *drawing) field(w *widget, b hud.Box) {
	d.name(w, b)
	d.face(w, w.control(), true)
	item, inside := w.line()
	if w == d.focused {
		d.add(hud.Rounded(hud.Box{X: item.X + item.Caret(w.caret), Y: b.Y + (b.Height-1.1*d.Size)/2, Width: max(d.Size/12, 1), Height: 1.1 * d.Size}, 0, 0, d.Accent))
	}
	d.clipTo(inside)
	d.add(item)
}
