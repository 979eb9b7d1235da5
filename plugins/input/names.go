package input

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
)

// A vocabulary is the names of one sort of thing that an action can be bound to.
type vocabulary struct {
	noun  string
	names []string
	// aliases maps other common names, too unlike ours for a spelling check, to the one to suggest.
	aliases map[string]string
}

// Keys and gamepad buttons are named by where they are and not by their labels, so
// that a binding suits every keyboard layout and every make of pad.
var (
	keys = vocabulary{"key", strings.Fields(`
		a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9
		f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12
		left right up down space enter escape tab backspace insert delete home end page_up page_down
		shift left_shift right_shift ctrl left_ctrl right_ctrl alt left_alt right_alt meta left_meta right_meta
		minus equal left_bracket right_bracket backslash semicolon quote backquote comma period slash
		caps_lock num_lock scroll_lock print_screen pause menu
		numpad_0 numpad_1 numpad_2 numpad_3 numpad_4 numpad_5 numpad_6 numpad_7 numpad_8 numpad_9
		numpad_add numpad_subtract numpad_multiply numpad_divide numpad_decimal numpad_enter`,
	), map[string]string{
		" ": "space", "return": "enter", "esc": "escape", "del": "delete", "control": "ctrl", "cmd": "meta", "super": "meta",
		"lshift": "left_shift", "rshift": "right_shift", "lctrl": "left_ctrl", "rctrl": "right_ctrl", "lalt": "left_alt", "ralt": "right_alt",
		"arrowleft": "left", "arrowright": "right", "arrowup": "up", "arrowdown": "down",
		"-": "minus", "=": "equal", "[": "left_bracket", "]": "right_bracket", `\`: "backslash", ";": "semicolon",
		"'": "quote", "`": "backquote", ",": "comma", ".": "period", "/": "slash",
	}}
	mouseButtons   = vocabulary{noun: "mouse button", names: strings.Fields("left right middle back forward wheel_up wheel_down")}
	gamepadButtons = vocabulary{"gamepad button", strings.Fields(`
		south east west north dpad_left dpad_right dpad_up dpad_down left_shoulder right_shoulder
		left_trigger right_trigger left_stick right_stick start select`,
	), map[string]string{
		"a": "south", "b": "east", "x": "west", "y": "north", "cross": "south", "circle": "east", "square": "west", "triangle": "north",
		"lb": "left_shoulder", "rb": "right_shoulder", "lt": "left_trigger", "rt": "right_trigger", "back": "select",
	}}
	gamepadAxes = vocabulary{noun: "gamepad axis", names: strings.Fields("left_x left_y right_x right_y")}
)

// Names returns every name that a binding may use, so that a device's plugin can
// test that it knows them all.
func Names() (buttons Buttons, axes []string) {
	buttons = Buttons{slices.Clone(keys.names), slices.Clone(mouseButtons.names), slices.Clone(gamepadButtons.names)}
	return buttons, slices.Clone(gamepadAxes.names)
}

// read returns the distinct names in an array, and reports those that are unknown.
func (v *vocabulary) read(array framework.Node) (names []string) {
	const mostUnknown = 16 // Each costs a search for a near spelling.
	unknown := 0
	for _, item := range array.Array() {
		switch name, ok := item.Text(); {
		case !ok, slices.Contains(names, name):
		case slices.Contains(v.names, name):
			names = append(names, name)
		case unknown < mostUnknown:
			unknown++
			item.Report(v.refuse(name))
		}
	}
	return names
}

// check returns the error for the first name that is unknown.
func (v *vocabulary) check(names []string) error {
	for _, name := range names {
		if !slices.Contains(v.names, name) {
			return v.refuse(name)
		}
	}
	return nil
}

// check returns the error for the first name that its kind of device does not have.
func (b *Buttons) check() error {
	return cmp.Or(keys.check(b.Keys), mouseButtons.check(b.Mouse), gamepadButtons.check(b.Gamepad))
}

func (v *vocabulary) refuse(name string) error {
	switch {
	case v == &gamepadAxes && slices.Contains(gamepadButtons.names, name):
		return diag.Errorf(diag.Pos{}, "the gamepad button %q needs a direction to move an axis", name).
			WithHint("move it to negative.gamepad or positive.gamepad")
	case v == &gamepadButtons && slices.Contains(gamepadAxes.names, name):
		return diag.Errorf(diag.Pos{}, "the gamepad axis %q moves in both directions", name).
			WithHint("move it to the action's own gamepad key")
	}
	meant := name
	if usual, known := v.aliases[strings.ToLower(name)]; known {
		meant = usual
	}
	hint := diag.Suggest(meant, v.names)
	if hint == "" {
		hint = `write a name such as "a", "1", "f1", "space", "left" or "left_shift": docs/toml.md lists them`
	}
	return diag.Errorf(diag.Pos{}, "unknown %s %.64q", v.noun, name).WithHint(hint)
}
