package ui

import (
	"math"
	"slices"
	"sync"
	"time"

	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/render/hud"
)

// A Source is the sort of thing that was pressed.
type Source uint8

// The sources, as the methods of input.Device name them.
const (
	Key Source = iota
	Mouse
	Button
	Stick
)

// A Press is a key or a button that has gone down, or a stick that has been pushed one way.
type Press struct {
	Source Source
	// Name is as a binding has it, such as "left_shift", "south" or "left_x".
	Name string
	// Negative is set for a stick that is pushed left or down.
	Negative bool
}

// Devices is the state of this machine's devices at one moment.
type Devices struct {
	// Device has whatever is held on any of them.
	input.Device
	Pointer hud.Point
	// Wheel is the notches that it has turned up, and Text what has been typed, since the last Poll.
	Wheel float64
	Text  string
	// Time is when this was, by which a held key repeats.
	Time time.Time
}

// presses has all that can be pressed. A name for both of a pair of keys, such as "shift", is last, so that Listen hears the exact one.
var presses = func() (all []Press) {
	buttons, axes := input.Names()
	var pairs []Press
	for _, name := range buttons.Keys {
		if slices.Contains(buttons.Keys, "left_"+name) {
			pairs = append(pairs, Press{Name: name})
		} else {
			all = append(all, Press{Name: name})
		}
	}
	for _, name := range buttons.Mouse {
		all = append(all, Press{Source: Mouse, Name: name})
	}
	for _, name := range buttons.Gamepad {
		all = append(all, Press{Source: Button, Name: name})
	}
	for _, name := range axes {
		all = append(all, Press{Stick, name, false}, Press{Stick, name, true})
	}
	return append(all, pairs...)
}()

var leftClick = Press{Source: Mouse, Name: "left"}

func (p Press) isHeld(d input.Device, was bool) bool {
	switch p.Source {
	case Key:
		return d.Key(p.Name)
	case Mouse:
		return d.Mouse(p.Name)
	case Button:
		return d.Button(p.Name)
	}
	// A stick must come some way back, so that one which trembles presses only once.
	tilt := d.Stick(p.Name)
	return math.Signbit(tilt) == p.Negative && (math.Abs(tilt) > 0.6 || was && math.Abs(tilt) > 0.3)
}

// A claim is the input that the widgets on the screen take.
type claim struct {
	menu, typing, listening bool
	boxes                   []hud.Box
}

func (c claim) covers(at hud.Point) bool {
	return c.menu || c.listening || slices.ContainsFunc(c.boxes, func(b hud.Box) bool { return b.Contains(at) })
}

func (c claim) takes(p Press, at hud.Point) bool {
	if p.Source == Mouse {
		return c.covers(at)
	}
	return c.listening || c.typing && p.Source == Key || c.menu && moves[p] != noMove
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
	press Press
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
	held   map[Press]bool
	events []event
	// repeating is the last move to be pressed, which next repeats at repeatAt.
	repeating Press
	repeatAt  time.Time
}

// Poll gives the UI the devices. Call it for each picture, and before Filter.
func (u *UI) Poll(d Devices) {
	const repeatAfter, repeatEvery = 400 * time.Millisecond, 60 * time.Millisecond
	g := &u.gate
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.held == nil {
		g.held = map[Press]bool{}
	}
	g.pointer = d.Pointer
	if d.Text != "" && (g.claim.menu || g.claim.typing) {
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
			if g.held[p] || p == leftClick && g.claim.typing {
				g.post(event{kind: pressed, press: p, shift: shift})
				g.repeating, g.repeatAt = p, d.Time.Add(repeatAfter)
			}
		case was && !is:
			delete(g.held, p)
			if p == g.repeating {
				g.repeating = Press{}
			}
			if taken && p == leftClick {
				g.post(event{kind: released, press: p})
			}
		case is && !taken && p.Source != Mouse:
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

// HasPointer reports whether a click or a turn of the wheel would now go to the widgets, and not to the game.
func (u *UI) HasPointer() bool {
	u.gate.mutex.Lock()
	defer u.gate.mutex.Unlock()
	return u.gate.claim.covers(u.gate.pointer)
}

// Filter returns a device as the game may see it, without what the widgets have taken.
func (u *UI) Filter(d input.Device) input.Device { return filtered{d, &u.gate} }

type filtered struct {
	device input.Device
	gate   *gate
}

func (f filtered) hides(p Press) bool {
	f.gate.mutex.Lock()
	defer f.gate.mutex.Unlock()
	taken, held := f.gate.held[p]
	return taken || !held && f.gate.claim.takes(p, f.gate.pointer)
}

func (f filtered) Key(name string) bool {
	return f.device.Key(name) && !f.hides(Press{Source: Key, Name: name})
}

func (f filtered) Mouse(name string) bool {
	return f.device.Mouse(name) && !f.hides(Press{Source: Mouse, Name: name})
}

func (f filtered) Button(name string) bool {
	return f.device.Button(name) && !f.hides(Press{Source: Button, Name: name})
}

func (f filtered) Stick(name string) float64 {
	if tilt := f.device.Stick(name); tilt != 0 && !f.hides(Press{Stick, name, tilt < 0}) {
		return tilt
	}
	return 0
}
