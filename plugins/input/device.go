package input

import (
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
)

// A Device is one player's keyboard, mouse and gamepad. It is asked by the names of [Names].
type Device interface {
	Key(name string) bool
	Mouse(name string) bool
	Button(name string) bool
	// Stick runs from -1 to 1, with right and up positive.
	Stick(name string) float64
}

// deadZone is how far a stick may rest from its centre.
const deadZone = 0.15

func (b *Buttons) value(d Device) float64 {
	if slices.ContainsFunc(b.Keys, d.Key) || slices.ContainsFunc(b.Mouse, d.Mouse) || slices.ContainsFunc(b.Gamepad, d.Button) {
		return 1
	}
	return 0
}

// Read returns the actions as a device holds them. It is safe on any goroutine once the App is loaded.
func (p *Plugin) Read(d Device) framework.Controls {
	controls := framework.Controls{}
	d = p.gate.through(d)
	if d == nil {
		return controls
	}
	for _, a := range p.current() {
		v := a.Positive.value(d) - a.Negative.value(d)
		for _, name := range a.GamepadAxes {
			if tilt := d.Stick(name); math.Abs(tilt) > deadZone {
				// In steps, so that a trembling hand does not fill a replay.
				v += float64(math.Round(math.Copysign(math.Abs(tilt)-deadZone, tilt)/(1-deadZone)*128) / 128)
			}
		}
		if v != 0 {
			controls[a.Control] = min(max(v, -1), 1)
		}
	}
	return controls
}

// A Feed carries one player's input from the goroutine that polls devices to the one that ticks.
// Whatever their rates, each press and each release gets a tick. The zero Feed is ready to use.
type Feed struct {
	mutex   sync.Mutex
	current framework.Controls
	waiting []framework.Controls

	// These belong to the goroutine that ticks.
	given    framework.Controls
	givenFor storage.Tick
}

// maxWaiting bounds how far input can fall behind a game that has all but stopped.
const maxWaiting = 16

// Offer gives the controls as they are now. The caller must not change them afterwards.
func (f *Feed) Offer(controls framework.Controls) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if n := len(f.waiting); n == maxWaiting || n > 0 && !losesEdge(f.before(n-1), f.waiting[n-1], controls) {
		f.waiting = f.waiting[:n-1]
	}
	f.waiting = append(f.waiting, controls)
}

func (f *Feed) before(i int) framework.Controls {
	if i == 0 {
		return f.current
	}
	return f.waiting[i-1]
}

// losesEdge reports whether leaving out the middle of three inputs would lose a press or a release,
// or move the pointer from where it clicked.
func losesEdge(first, middle, last framework.Controls) bool {
	for _, controls := range []framework.Controls{first, middle} {
		for name := range controls {
			if !isPointerControl(name) && isDown(first[name]) != isDown(middle[name]) &&
				(isDown(middle[name]) != isDown(last[name]) || !pointerIn(middle).samePixel(pointerIn(last))) {
				return true
			}
		}
	}
	return false
}

func (p Pointer) samePixel(other Pointer) bool { return p.X == other.X && p.Y == other.Y }

// Give sets a player's input for the App's next tick. A tick that failed gets the same again.
func (f *Feed) Give(app *framework.App, player framework.Player) error {
	next := app.Tick() + 1
	if next != f.givenFor {
		f.given, f.givenFor = f.Take(), next
	}
	// Only declared controls are given, since a reload may just have removed an action.
	known := framework.Controls{}
	for _, c := range app.Declared() {
		if v := f.given[c.Name]; v != 0 && v >= c.Min && v <= c.Max && (!c.Digital || v == math.Floor(v)) {
			known[c.Name] = v
		}
	}
	if !maps.Equal(app.Input(next, player), known) {
		return app.SetInput(next, player, known)
	}
	return nil
}

// Skip drops the taps that are waiting, for a tick that is not run.
func (f *Feed) Skip() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.current, f.waiting = f.before(len(f.waiting)), nil
}

// Take returns the input for one more tick, for a caller that gives it to the App in its own way.
func (f *Feed) Take() framework.Controls {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if len(f.waiting) > 0 {
		f.current, f.waiting = f.waiting[0], f.waiting[1:]
	}
	return f.current
}
