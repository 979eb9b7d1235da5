package window

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tnxrun/tnx/plugins/input"
)

func TestEveryNameHasADevice(t *testing.T) {
	buttons, axes := input.Names()
	taken := map[ebiten.Key]string{}
	for _, name := range buttons.Keys {
		switch found := keys[name]; {
		case len(found) == 0:
			t.Errorf("there is no key %q", name)
		case len(found) == 1 && taken[found[0]] != "":
			t.Errorf("%q and %q are one key", name, taken[found[0]])
		case len(found) == 1:
			taken[found[0]] = name
		}
	}
	missing := slices.Concat(
		slices.DeleteFunc(buttons.Mouse, func(name string) bool { _, ok := mouseButtons[name]; return ok || wheelSigns[name] != 0 }),
		slices.DeleteFunc(buttons.Gamepad, func(name string) bool { _, ok := padButtons[name]; return ok }),
		slices.DeleteFunc(axes, func(name string) bool { return sticks[name].sign != 0 }),
	)
	if len(missing) > 0 || keys["1"][0] != ebiten.KeyDigit1 || keys["up"][0] != ebiten.KeyArrowUp || len(keys["shift"]) != 2 {
		t.Errorf("%v are missing, or a key is wrong", missing)
	}
}
