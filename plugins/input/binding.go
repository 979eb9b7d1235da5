package input

import (
	"slices"
)

// Bindings turn devices into controls before the simulation sees anything, so no checksum or replay depends on them.

// A Direction says which part of an action a Binding moves.
type Direction string

// A button has one Binding, with NoDirection. An axis has one for each of the others.
const (
	NoDirection Direction = ""
	Negative    Direction = "negative"
	Positive    Direction = "positive"
	// Both has only Gamepad, which names the axes of sticks.
	Both Direction = "both"
)

// A DeviceKind names one of the lists of Buttons, as TOML does.
type DeviceKind string

// The kinds of device.
const (
	Keys    DeviceKind = "keys"
	Mouse   DeviceKind = "mouse"
	Gamepad DeviceKind = "gamepad"
)

var deviceKinds = [...]DeviceKind{Keys, Mouse, Gamepad}

// On returns the list for a kind of device.
func (b *Buttons) On(kind DeviceKind) *[]string {
	switch kind {
	case Keys:
		return &b.Keys
	case Mouse:
		return &b.Mouse
	}
	return &b.Gamepad
}

// A Binding is what holds a button down, or moves an axis one way. It is a row of a rebinding screen.
type Binding struct {
	// Action is "mod:name", and Label what a player should read.
	Action, Label string
	Direction     Direction
	Buttons
}

func (a *action) directions() []Direction {
	if a.IsAxis {
		return []Direction{Negative, Positive, Both}
	}
	return []Direction{NoDirection}
}

// list returns one of the action's lists and the names that it may have, or nil if it has no such list.
func (a *action) list(d Direction, kind DeviceKind) (*[]string, *vocabulary) {
	names := map[DeviceKind]*vocabulary{Keys: &keys, Mouse: &mouseButtons, Gamepad: &gamepadButtons}[kind]
	switch {
	case names == nil || !slices.Contains(a.directions(), d) || d == Both && kind != Gamepad:
		return nil, nil
	case d == Both:
		return &a.GamepadAxes, &gamepadAxes
	case d == Negative:
		return a.Negative.On(kind), names
	}
	return a.Positive.On(kind), names
}

func (a *action) bindings() (rows []Binding) {
	for _, d := range a.directions() {
		row := Binding{Action: a.Control, Label: a.Labels[d], Direction: d}
		for _, kind := range deviceKinds {
			if list, _ := a.list(d, kind); list != nil {
				*row.On(kind) = slices.Clone(*list)
			}
		}
		rows = append(rows, row)
	}
	return rows
}
