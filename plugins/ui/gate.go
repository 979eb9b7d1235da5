package ui

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tnxrun/tnx/plugins/render/hud"
)

// A claim says which input the widgets on the screen take.
type claim struct {
	menu, typing bool
	boxes        []hud.Box
}

func (c claim) covers(at hud.Point) bool {
	return c.menu || slices.ContainsFunc(c.boxes, func(b hud.Box) bool { return b.Contains(at) })
}

func (c claim) takes(p press, at hud.Point) bool {
	if p.source == fromMouse {
		return c.covers(at)
	}
	return c.typing && p.source == fromKey || c.menu && moves[p] != noMove
}

type eventKind uint8

const (
	pressed eventKind = iota
	released
	repeated
	typed
	wheeled
)

type event struct {
	kind  eventKind
	press press
	at    hud.Point
	shift bool
	text  string
	wheel float64
}

// A gate decides whose each press is, at the moment that it goes down. One that the widgets have
// taken is hidden from the game until it is let go, though its menu may close before that.
type gate struct {
	mutex   sync.Mutex
	claim   claim
	pointer hud.Point
	// held has what is down, and whether it is taken.
	held   map[press]bool
	events []event
	// repeating is the last move to be pressed, which next repeats at repeatAt.
	repeating press
	repeatAt  time.Time
}

// Poll gives the UI the devices. Call it for each picture, and before Filter.
func (u *UI) Poll(d Devices) {
	const repeatAfter, repeatEvery = 400 * time.Millisecond, 60 * time.Millisecond
	g := &u.gate
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.held == nil {
		g.held = map[press]bool{}
	}
	g.pointer = d.Pointer
	if d.Text != "" && !d.Muted && (g.claim.menu || g.claim.typing) {
		g.post(event{kind: typed, text: d.Text})
	}
	if d.Wheel != 0 && g.claim.covers(d.Pointer) {
		g.post(event{kind: wheeled, wheel: d.Wheel})
	}
	shift := d.Key("shift")
	for _, p := range presses {
		taken, was := g.held[p]
		switch is := p.isHeld(d, was); {
		case is && !was:
			g.held[p] = g.claim.takes(p, d.Pointer)
			// A click elsewhere is the game's, but it also ends typing.
			if !d.Muted && (g.held[p] || p == leftClick && g.claim.typing) {
				g.post(event{kind: pressed, press: p, shift: shift})
				g.repeating, g.repeatAt = p, d.Time.Add(repeatAfter)
			}
		case was && !is:
			delete(g.held, p)
			if p == g.repeating {
				g.repeating = press{}
			}
			if taken && p == leftClick {
				g.post(event{kind: released, press: p})
			}
		case is && !taken && p.source != fromMouse:
			g.held[p] = g.claim.takes(p, d.Pointer)
		case is && p == g.repeating && moves[p].repeats() && d.Time.After(g.repeatAt) && len(g.events) == 0:
			g.post(event{kind: repeated, press: p, shift: shift})
			g.repeatAt = d.Time.Add(repeatEvery)
		}
	}
}

// post drops what is given to a game that has stopped updating.
func (g *gate) post(e event) {
	const mostWaiting = 256
	if len(g.events) < mostWaiting {
		e.at = g.pointer
		g.events = append(g.events, e)
	}
}

// next returns the oldest event. When there is none, it has only where the pointer is now.
func (g *gate) next() (e event, ok bool) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if len(g.events) == 0 {
		return event{at: g.pointer}, false
	}
	e, g.events = g.events[0], g.events[1:]
	return e, true
}

func (g *gate) setClaim(c claim) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.claim = c
}

// Inherit has a UI know what is held on the one that it replaces, so that the key which loaded a game is no new press in it.
func (u *UI) Inherit(from *UI) {
	from.gate.mutex.Lock()
	held := maps.Clone(from.gate.held)
	from.gate.mutex.Unlock()
	u.gate.mutex.Lock()
	defer u.gate.mutex.Unlock()
	u.gate.held = held
}

// HasPointer reports whether a click or a turn of the wheel would now go to the widgets, and not to the game.
func (u *UI) HasPointer() bool {
	u.gate.mutex.Lock()
	defer u.gate.mutex.Unlock()
	return u.gate.claim.covers(u.gate.pointer)
}
