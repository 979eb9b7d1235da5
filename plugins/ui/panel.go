package ui

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/tnxrun/tnx/plugins/render/hud"
)

// A Place says where a menu or a panel goes. The zero value centres it, at the theme's width.
type Place struct {
	// Anchor is a point of the panel, and At where that goes. A nil At is the same point of the screen, inside a margin.
	Anchor *hud.Anchor
	At     *hud.Point
	Width  float64
}

// A panelID is the same from one update to the next.
type panelID struct {
	title string
	// nth counts from 1 among those with this title.
	nth    int
	isMenu bool
}

// stable returns a text without its digits, so that a count or a clock in it does not make a new widget.
func stable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, text)
}

// A panel is a column of rows of widgets. It scrolls if the screen is too short for it.
type panel struct {
	id      panelID
	title   string
	place   Place
	theme   Theme
	widgets []*widget
	// seen counts the widgets of each kind and text.
	seen map[widgetID]int
	// rows counts those that are begun. The last has so many columns, of which some are filled.
	rows, columns, filled int

	box hud.Box
	// view is the part of box in which the widgets show, and content is their whole height.
	view            hud.Box
	content, scroll float64
	dismissed       bool
}

// Menu begins a menu, to which the widgets that follow belong. It shades the game, and takes all clicks
// and the keys and buttons that work it. Of several, only the last shows. It returns false when the
// player has asked to go back, with Escape or a gamepad's east button.
func (u *UI) Menu(title string, place Place) (open bool) {
	u.next.menu = u.beginPanel(title, place, true)
	old := u.shown.panel(u.next.menu.id)
	return old == nil || !old.dismissed
}

// Panel begins a panel, such as a toolbar, beside which the game goes on. It takes the clicks that
// land on it, and the keys only once one of its fields has been clicked.
func (u *UI) Panel(title string, place Place) { u.beginPanel(title, place, false) }

func (u *UI) beginPanel(title string, place Place, isMenu bool) *panel {
	p := &panel{id: panelID{stable(title), 1, isMenu}, title: title, place: place, theme: u.Theme.sized(u.screen.Height), seen: map[widgetID]int{}}
	for _, other := range u.next.panels {
		if other.id == p.id {
			p.id.nth++
		}
	}
	if old := u.shown.panel(p.id); old != nil {
		p.scroll = old.scroll
	}
	u.next.panels = append(u.next.panels, p)
	return p
}

// current returns the panel that widgets go into. With none begun, that is a menu with no title.
func (u *UI) current() *panel {
	if len(u.next.panels) == 0 {
		u.Menu("", Place{})
	}
	return u.next.panels[len(u.next.panels)-1]
}

// Row puts the next widgets side by side, in so many columns of one width.
func (u *UI) Row(columns int) {
	p := u.current()
	p.rows, p.columns, p.filled = p.rows+1, max(columns, 1), 0
}

func (p *panel) focusable() []*widget {
	return slices.DeleteFunc(slices.Clone(p.widgets), func(w *widget) bool { return !w.focusable() })
}

func (p *panel) heading() hud.Item {
	const larger = 1.35
	style := p.theme.style(p.box.Width - 2*p.padding())
	style.Size *= larger
	return style.Text(p.title, p.theme.Text)
}

func (p *panel) padding() float64 {
	if p.id.isMenu {
		return p.theme.Size
	}
	return p.theme.Size / 2
}

func (p *panel) layOut(screen hud.Box) {
	size, pad, gap, margin := p.theme.Size, p.padding(), p.theme.gap(), p.theme.Size/2
	width := 10 * size
	if p.id.isMenu {
		width = 18 * size
	}
	p.box.Width = max(min(cmp.Or(p.place.Width, width), screen.Width-2*margin), 2*pad+1)
	inner, head := p.box.Width-2*pad, 0.0
	if p.title != "" {
		head = p.heading().Height + 2*gap
	}
	p.content = p.stack(inner)
	p.box.Height = max(min(p.content+head+2*pad, screen.Height-2*margin), 0)
	anchor := *cmp.Or(p.place.Anchor, &hud.Anchor{X: 0.5, Y: 0.5})
	at := *cmp.Or(p.place.At, &hud.Point{X: margin + anchor.X*(screen.Width-2*margin), Y: margin + anchor.Y*(screen.Height-2*margin)})
	p.box.X, p.box.Y = at.X-anchor.X*p.box.Width, at.Y-anchor.Y*p.box.Height
	p.view = hud.Box{X: p.box.X + pad, Y: p.box.Y + pad + head, Width: inner, Height: p.content}
	if room := screen.Height - 2*margin - head - 2*pad; room < p.content {
		p.view.Height = max(room, 0)
	}
	p.scrollBy(0)
}

// stack places the widgets relative to the top left of the content, and returns its height.
func (p *panel) stack(width float64) (height float64) {
	gap, top := p.theme.gap(), 0.0
	for rest := p.widgets; len(rest) > 0; top = height + gap {
		count, tallest := 0, 0.0
		for ; count < len(rest) && rest[count].row == rest[0].row; count++ {
			w := rest[count]
			pitch := (width + gap) / float64(w.columns)
			w.box = hud.Box{X: float64(count) * pitch, Y: top, Width: max(pitch-gap, 1)}
			w.box.Height = w.height()
			tallest = max(tallest, w.box.Height)
		}
		for _, w := range rest[:count] {
			w.box.Y += (tallest - w.box.Height) / 2
		}
		rest, height = rest[count:], top+tallest
	}
	return height
}

func (p *panel) bar() bar {
	thick := p.theme.Size / 5
	return bar{hud.Box{X: p.view.X + p.view.Width + (p.padding()-thick)/2, Y: p.view.Y, Width: thick, Height: p.view.Height}, p.view.Height, p.content, p.scroll}
}

func (p *panel) scrollBy(distance float64) { p.scroll = p.bar().clamp(p.scroll + distance) }

func (p *panel) reveal(w *widget) {
	p.scroll = p.bar().clamp(min(max(p.scroll, w.box.Y+w.box.Height-p.view.Height), w.box.Y))
}
