// Package ui has menus and panels of widgets, which a player works with a mouse, keys or a gamepad.
//
// They are immediate: each update says which widgets there are, and learns from the same calls what
// the player has done to them. The caller keeps the values. Input is matched against the widgets of
// the update before, since those are what the player has seen:
//
//	devices ─ Poll ─▶ taken? ─ yes ─▶ Begin ─▶ Menu, Button, … ─▶ End ─▶ Draw
//	                     └─ no ─▶ Filter ─▶ the game's actions
//
// A press goes one way or the other and never both. None of this is simulation state. [Plugin] runs
// a [UI] for client scripts and for screens that are written in Go.
package ui

import (
	"slices"

	"github.com/tnxrun/tnx/plugins/render/hud"
)

// A UI is one screen's widgets. Poll, Filter, Inherit and HasPointer are safe on any goroutine, and the
// other methods belong to one.
type UI struct {
	// Theme is the look of the menus and panels that are begun from here on.
	Theme Theme
	// Disabled greys out the widgets that are added while it is set. Begin clears it.
	Disabled bool

	gate   gate
	screen hud.Box
	// shown is what the last update left, and next what this one has added so far.
	shown, next frame
	// identity is for the next widget, or "".
	identity string

	pointer hud.Point
	// pressed is the widget on which the mouse button went down, while it is held.
	pressed widgetID
	// focus has the focused widget of each menu, for as long as any menu is shown. Panels share the zero key.
	focus    map[panelID]widgetID
	keyboard keyboard
}

// New returns a UI that has the default theme.
func New() *UI { return &UI{Theme: DefaultTheme(), focus: map[panelID]widgetID{}} }

// A frame is what one update has added.
type frame struct {
	panels  []*panel
	widgets map[widgetID]*widget
	// menu is the last menu, if there is any. Then nothing else takes input.
	menu *panel
}

// active returns the panels that take input, the topmost last.
func (f *frame) active() []*panel {
	if f.menu != nil {
		return []*panel{f.menu}
	}
	return f.panels
}

func (f *frame) panel(id panelID) *panel {
	if i := slices.IndexFunc(f.panels, func(p *panel) bool { return p.id == id }); i >= 0 {
		return f.panels[i]
	}
	return nil
}

// Begin starts an update, on a screen of so many virtual pixels. It applies the input that has come, as far
// as the first that may change which widgets there are. The rest waits for the next update.
func (u *UI) Begin(width, height float64) {
	u.screen, u.next, u.Disabled = hud.Box{Width: width, Height: height}, frame{}, false
	for {
		e, more := u.gate.next()
		u.point(e.at)
		if !more || u.handle(e) {
			return
		}
	}
}

// End lays the widgets out, and has them take input from now on.
func (u *UI) End() {
	u.addKeyboard()
	for _, p := range u.next.panels {
		p.layOut(u.screen)
	}
	before, dragged := u.focused(), u.shown.widgets[u.pressed]
	u.shown, u.next = u.next, frame{}
	u.settleFocus(before)
	u.settleDrag(dragged)
	c := claim{menu: u.shown.menu != nil, typing: u.typing() != nil}
	for _, p := range u.shown.active() {
		c.boxes = append(c.boxes, p.box)
	}
	u.gate.setClaim(c)
}
