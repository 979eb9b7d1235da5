package input

import (
	"math"
	"slices"
	"sync"
)

// A gate stands between the devices and the actions. While a screen is open or a button is being
// captured it keeps every action at rest. When it opens again, what is held stays muted until it is
// let go, so that the key that was chosen, or that closed a screen, does nothing in the game.
//
// The goroutine that polls devices calls Watch and Read, and the one that ticks calls the rest.
type gate struct {
	mutex     sync.Mutex
	suspended bool
	capture   captureState
	// held is what Watch last saw while the gate was shut. It is nil until the first look of a capture.
	held []Button
	// muted is replaced and never changed, so Read can use it unlocked.
	muted  []Button
	caught Button
}

type captureState uint8

const (
	notCapturing captureState = iota
	awaitingButton
	awaitingStick
)

// stickCaught is how far a stick must be pushed to be chosen.
const stickCaught = 0.6

func (g *gate) shut() bool { return g.suspended || g.capture != notCapturing }

// Suspend keeps the local devices from moving any action, as while a screen is open over the game.
func (p *Plugin) Suspend(on bool) {
	p.gate.mutex.Lock()
	defer p.gate.mutex.Unlock()
	p.gate.suspended = on
}

// Capture waits for the next key or button to go down, or with stick for a stick to be pushed, and
// keeps the actions at rest meanwhile. Escape cancels it, as any button does a wait for a stick.
func (p *Plugin) Capture(stick bool) {
	g := &p.gate
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.capture, g.held, g.caught = awaitingButton, nil, Button{}
	if stick {
		g.capture = awaitingStick
	}
}

// CancelCapture ends the wait, if there is one.
func (p *Plugin) CancelCapture() {
	p.gate.mutex.Lock()
	defer p.gate.mutex.Unlock()
	p.gate.capture = notCapturing
}

// Captured returns what Capture has caught, once, and whether it is still waiting. With neither, it was cancelled.
func (p *Plugin) Captured() (caught Button, waiting bool) {
	g := &p.gate
	g.mutex.Lock()
	defer g.mutex.Unlock()
	caught, g.caught = g.caught, Button{}
	return caught, g.capture != notCapturing
}

// Watch shows the plugin the first player's devices, for Capture. Call it before each Read of those.
func (p *Plugin) Watch(d Device) {
	g := &p.gate
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if !g.shut() {
		g.muted = slices.DeleteFunc(slices.Clone(g.muted), func(b Button) bool { return !b.isDown(d) })
		return
	}
	held := heldOn(d)
	fresh := slices.IndexFunc(held, func(b Button) bool {
		return !slices.Contains(g.held, b) && (g.capture == awaitingStick || !b.isStick())
	})
	if g.capture != notCapturing && g.held != nil && fresh >= 0 {
		if b := held[fresh]; b != (Button{Keys, "escape"}) && b.isStick() == (g.capture == awaitingStick) {
			g.caught = b
		}
		g.capture = notCapturing
	}
	g.held, g.muted = held, held
}

// through returns a device as the actions see it, or nil if they see none.
func (g *gate) through(d Device) Device {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	switch {
	case g.shut():
		return nil
	case len(g.muted) > 0:
		return mutedDevice{d, g.muted}
	}
	return d
}

// heldOn never returns nil.
func heldOn(d Device) []Button {
	held := []Button{}
	for _, group := range []struct {
		kind  DeviceKind
		names []string
	}{{Keys, keys.names}, {Mouse, mouseButtons.names}, {Gamepad, gamepadButtons.names}, {Gamepad, gamepadAxes.names}} {
		for _, name := range group.names {
			if b := (Button{group.kind, name}); !slices.Contains(eitherSide, name) && b.isDown(d) {
				held = append(held, b)
			}
		}
	}
	return held
}

func (b Button) isStick() bool {
	return b.Device == Gamepad && slices.Contains(gamepadAxes.names, b.Name)
}

func (b Button) isDown(d Device) bool {
	switch {
	case b.Device == Keys:
		return d.Key(b.Name)
	case b.Device == Mouse:
		return d.Mouse(b.Name)
	case b.isStick():
		return math.Abs(d.Stick(b.Name)) >= stickCaught
	}
	return d.Button(b.Name)
}

// A mutedDevice hides some buttons. A stick is left alone, since pushing it sets nothing off.
type mutedDevice struct {
	Device
	muted []Button
}

func (m mutedDevice) passes(kind DeviceKind, name string) bool {
	return !slices.ContainsFunc(physical(kind, name), func(b Button) bool { return slices.Contains(m.muted, b) })
}

func (m mutedDevice) Key(name string) bool   { return m.passes(Keys, name) && m.Device.Key(name) }
func (m mutedDevice) Mouse(name string) bool { return m.passes(Mouse, name) && m.Device.Mouse(name) }
func (m mutedDevice) Button(name string) bool {
	return m.passes(Gamepad, name) && m.Device.Button(name)
}

// Capturing reports whether Capture is waiting. What is pressed meanwhile is not for a menu either.
func (p *Plugin) Capturing() bool {
	p.gate.mutex.Lock()
	defer p.gate.mutex.Unlock()
	return p.gate.capture != notCapturing
}
