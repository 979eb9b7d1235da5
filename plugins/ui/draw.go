package ui

import (
	"image/color"

	"github.com/tnxrun/tnx/plugins/render/hud"
)

var untinted = color.NRGBA{0xff, 0xff, 0xff, 0xff}

// Draw appends the widgets of the last update to a list.
func (u *UI) Draw(to hud.List) hud.List {
	d := drawing{list: to, pressed: u.pressed, focused: u.focused(), pointer: u.pointer}
	_, d.hovered = u.under()
	if u.shown.menu != nil && u.typing() == nil {
		d.hovered = d.focused // The focus follows the pointer there, and two marks would mislead.
	}
	for _, p := range u.shown.panels {
		if !p.id.isMenu {
			d.panel(p)
		}
	}
	if menu := u.shown.menu; menu != nil {
		d.list = append(d.list, hud.Item{Width: u.screen.Width, Height: u.screen.Height, Color: menu.theme.Shade})
		d.panel(menu)
	}
	return d.list
}

// A drawing is one call of Draw.
type drawing struct {
	list             hud.List
	focused, hovered *widget
	pressed          widgetID
	pointer          hud.Point

	// These are for the widget that is being drawn.
	*Theme
	clip    *hud.Box
	opacity float64
}

func (d *drawing) add(item hud.Item) {
	item.Clip, item.Color = d.clip, faded(item.Color, d.opacity)
	d.list = append(d.list, item)
}

func (d *drawing) clipTo(b hud.Box) { d.clip = new(b.Intersect(*d.clip)) }

func (d *drawing) pill(b hud.Box, c color.NRGBA) {
	d.add(hud.Rounded(b, 2*d.radius(), 0, c))
}

// caption writes a line in a box. One that is too long is first made smaller, and then cut off.
func (d *drawing) caption(text string, b hud.Box, align float64, c color.NRGBA) {
	const smallest = 0.7
	style, outer := d.style(0), d.clip
	if width := style.Text(text, c).Width; width > b.Width {
		style.Size *= max(b.Width/width, smallest)
	}
	item := style.Text(text, c)
	if item.Width > b.Width+1 {
		align = 0
		d.clipTo(b)
	}
	if text != "" {
		d.add(item.At(b.X+align*b.Width, b.Y+b.Height/2, hud.Anchor{X: align, Y: 0.5}))
	}
	d.clip = outer
}

func (d *drawing) panel(p *panel) {
	d.Theme, d.clip, d.opacity = &p.theme, nil, 1
	if d.PanelSkin.Image != nil {
		d.add(d.PanelSkin.Over(p.box, untinted))
	} else {
		d.add(hud.Rounded(p.box, 2*d.radius(), 0, d.Panel))
		d.add(hud.Rounded(p.box, 2*d.radius(), d.Size/24, faded(d.Text, 0.12*float64(d.Panel.A)/255)))
	}
	if p.title != "" {
		d.add(p.heading().At(p.box.X+p.box.Width/2, p.box.Y+p.padding(), hud.Anchor{X: 0.5}))
	}
	d.scrollbar(p.bar())
	for _, w := range p.widgets {
		if w.onScreen().Intersect(p.view).Height > 0 {
			d.clip, d.opacity = &hud.Box{X: p.box.X, Y: p.view.Y, Width: p.box.Width, Height: p.view.Height}, 1
			d.widget(w)
		}
	}
}

func (d *drawing) scrollbar(b bar) {
	if b.most() > 0 {
		d.pill(b.thumb(), faded(d.Text, 0.35))
	}
}
