package ui

import "math"

// A move is what a key, a button or a stick means to a menu.
type move uint8

const (
	noMove move = iota
	accept
	back
	toStart
	toEnd
	// Those from here on repeat.
	up
	down
	left
	right
	pageUp
	pageDown
	tab
	eraseBefore
	eraseAfter
)

func (m move) repeats() bool { return m >= up }

var moves = map[press]move{
	{name: "enter"}: accept, {name: "numpad_enter"}: accept, {name: "space"}: accept, {name: "escape"}: back,
	{name: "up"}: up, {name: "down"}: down, {name: "left"}: left, {name: "right"}: right, {name: "tab"}: tab,
	{name: "home"}: toStart, {name: "end"}: toEnd, {name: "page_up"}: pageUp, {name: "page_down"}: pageDown,
	{name: "backspace"}: eraseBefore, {name: "delete"}: eraseAfter,
	{source: fromButton, name: "south"}: accept, {source: fromButton, name: "east"}: back,
	{source: fromButton, name: "dpad_up"}: up, {source: fromButton, name: "dpad_down"}: down,
	{source: fromButton, name: "dpad_left"}: left, {source: fromButton, name: "dpad_right"}: right,
	{fromStick, "left_y", false}: up, {fromStick, "left_y", true}: down, {fromStick, "left_x", true}: left, {fromStick, "left_x", false}: right,
}

// handle applies an event to the widgets that are shown. It reports whether the caller's next
// update may answer it by showing others.
func (u *UI) handle(e event) (decisive bool) {
	switch {
	case e.kind == typed:
		if w := u.typing(); w != nil {
			w.insert(e.text)
		}
	case e.kind == wheeled:
		u.scroll(e.wheel)
	case e.press == leftClick && e.kind == pressed:
		u.mouseDown()
	case e.press == leftClick:
		return u.mouseUp()
	case e.press.source != fromMouse:
		return u.apply(moves[e.press], e)
	}
	return false
}

func (u *UI) apply(m move, e event) (decisive bool) {
	w, menu := u.focused(), u.shown.menu
	switch {
	case m == noMove:
	case m == back && menu != nil:
		menu.dismissed = true
		return true
	case m == back:
		delete(u.focus, panelID{})
	case w == nil && menu != nil:
		menu.scrollBy(map[move]float64{up: -1, down: 1, pageUp: -8, pageDown: 8}[m] * menu.theme.row())
	case w == nil:
	case m == accept:
		return u.accept(w, e.press)
	case w.adjust(m):
	case m == tab:
		u.tab(w, e.shift)
	case menu != nil:
		u.travel(w, m)
	}
	return false
}

func (u *UI) accept(w *widget, by press) (decisive bool) {
	switch {
	case w.id.kind == slider, w.id.kind == field && by.name == "space":
		return false
	case w.id.kind == field && by.source == fromButton:
		u.keyboard = keyboard{field: w.id}
	case w.id.kind == list && w.index < 0:
		w.choose(0)
	default:
		w.activated = true
		delete(u.focus, panelID{})
	}
	return true
}

// adjust lets a widget use a move for itself, and reports whether it has.
func (w *widget) adjust(m move) bool {
	switch w.id.kind {
	case slider:
		r := w.limits
		step := math.Copysign(math.Abs(r.Step), r.Max-r.Min)
		if step == 0 {
			step = (r.Max - r.Min) / 20
		}
		to, used := map[move]float64{left: w.number - step, right: w.number + step, toStart: r.Min, toEnd: r.Max}[m]
		if used {
			w.slide(to)
		}
		return used
	case list:
		to, used := map[move]int{up: w.index - 1, down: w.index + 1, pageUp: w.index - w.rows, pageDown: w.index + w.rows, toStart: 0, toEnd: len(w.items)}[m]
		before := w.index
		if used {
			w.choose(to)
		}
		return w.index != before
	case field:
		return w.edit(m)
	}
	return false
}
