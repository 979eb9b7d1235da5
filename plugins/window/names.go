package window

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tnxrun/tnx/plugins/input"
)

// keys maps the name in a binding to Ebitengine's keys. A name such as "shift" has two.
var keys = func() map[string][]ebiten.Key {
	table := map[string][]ebiten.Key{
		"left_bracket": {ebiten.KeyBracketLeft}, "right_bracket": {ebiten.KeyBracketRight},
		"left_shift": {ebiten.KeyShiftLeft}, "right_shift": {ebiten.KeyShiftRight},
		"left_ctrl": {ebiten.KeyControlLeft}, "right_ctrl": {ebiten.KeyControlRight},
		"left_alt": {ebiten.KeyAltLeft}, "right_alt": {ebiten.KeyAltRight},
		"left_meta": {ebiten.KeyMetaLeft}, "right_meta": {ebiten.KeyMetaRight},
	}
	buttons, _ := input.Names()
	for _, name := range buttons.Keys {
		var key ebiten.Key
		if left := table["left_"+name]; left != nil {
			table[name] = append(table["right_"+name], left...)
		} else if table[name] == nil && key.UnmarshalText([]byte(strings.ReplaceAll(name, "_", ""))) == nil {
			table[name] = []ebiten.Key{key}
		}
	}
	return table
}()

var (
	mouseButtons = map[string]ebiten.MouseButton{
		"left": ebiten.MouseButtonLeft, "right": ebiten.MouseButtonRight, "middle": ebiten.MouseButtonMiddle,
		"back": ebiten.MouseButton3, "forward": ebiten.MouseButton4,
	}
	wheelSigns = map[string]float64{"wheel_up": 1, "wheel_down": -1}
)

var padButtons = map[string]ebiten.StandardGamepadButton{
	"south": ebiten.StandardGamepadButtonRightBottom, "east": ebiten.StandardGamepadButtonRightRight,
	"west": ebiten.StandardGamepadButtonRightLeft, "north": ebiten.StandardGamepadButtonRightTop,
	"dpad_left": ebiten.StandardGamepadButtonLeftLeft, "dpad_right": ebiten.StandardGamepadButtonLeftRight,
	"dpad_up": ebiten.StandardGamepadButtonLeftTop, "dpad_down": ebiten.StandardGamepadButtonLeftBottom,
	"left_shoulder": ebiten.StandardGamepadButtonFrontTopLeft, "right_shoulder": ebiten.StandardGamepadButtonFrontTopRight,
	"left_trigger": ebiten.StandardGamepadButtonFrontBottomLeft, "right_trigger": ebiten.StandardGamepadButtonFrontBottomRight,
	"left_stick": ebiten.StandardGamepadButtonLeftStick, "right_stick": ebiten.StandardGamepadButtonRightStick,
	"select": ebiten.StandardGamepadButtonCenterLeft, "start": ebiten.StandardGamepadButtonCenterRight,
}

// sticks maps a name to an axis, with the sign that makes up positive.
var sticks = map[string]struct {
	axis ebiten.StandardGamepadAxis
	sign float64
}{
	"left_x": {ebiten.StandardGamepadAxisLeftStickHorizontal, 1}, "left_y": {ebiten.StandardGamepadAxisLeftStickVertical, -1},
	"right_x": {ebiten.StandardGamepadAxisRightStickHorizontal, 1}, "right_y": {ebiten.StandardGamepadAxisRightStickVertical, -1},
}
