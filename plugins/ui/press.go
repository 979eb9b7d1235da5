package ui

import (
	"math"
	"time"

	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/render/hud"
)

// A source is a method of input.Device.
type source uint8

const (
	fromKey source = iota
	fromMouse
	fromButton
	fromStick
)

// A press is a key, a button, or one direction of a stick's axis.
type press struct {
	source   source
	name     string
	negative bool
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
	// Muted has the widgets ignore what is pressed, as while the player chooses a new binding.
	Muted bool
}

// presses has all that can be pressed.
var presses = func() (all []press) {
	buttons, axes := input.Names()
	for _, name := range buttons.Keys {
		all = append(all, press{name: name})
	}
	for _, name := range buttons.Mouse {
		all = append(all, press{source: fromMouse, name: name})
	}
	for _, name := range buttons.Gamepad {
		all = append(all, press{source: fromButton, name: name})
	}
	for _, name := range axes {
		all = append(all, press{fromStick, name, false}, press{fromStick, name, true})
	}
	return all
}()

var leftClick = press{source: fromMouse, name: "left"}

func (p press) isHeld(d input.Device, was bool) bool {
	switch p.source {
	case fromKey:
		return d.Key(p.name)
	case fromMouse:
		return d.Mouse(p.name)
	case fromButton:
		return d.Button(p.name)
	}
	// A stick must come some way back, so that one which trembles presses only once.
	tilt := d.Stick(p.name)
	return math.Signbit(tilt) == p.negative && (math.Abs(tilt) > 0.6 || was && math.Abs(tilt) > 0.3)
}
