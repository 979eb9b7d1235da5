package window

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestGamepadsKeepTheirSeats(t *testing.T) {
	var s seats
	// A letter is a model, at the index of its id. In the seats, a dot is a player with none.
	for _, step := range []struct{ plugged, want string }{
		{"abc", "abc."},
		{".bc", ".bc."},
		{"..c", "..c."},
		{"b.c", ".bc."}, // It comes back under another id.
		{"bdc", "dbc."},
		{"bdcef", "dbce"},
		{"b.cef", "fbce"},
		{"g.cef", "fgce"}, // One is swapped for another between two frames.
		{"", "...."},
		{"xe", "x..e"},
	} {
		var present []gamepad
		for id, model := range step.plugged {
			if model != '.' {
				present = append(present, gamepad{ebiten.GamepadID(id), string(model)})
			}
		}
		s.update(present)
		got := ""
		for _, at := range s {
			got += map[bool]string{true: at.model, false: "."}[at.taken]
		}
		if got != step.want {
			t.Fatalf("with %q plugged in, the seats are %q, want %q", step.plugged, got, step.want)
		}
	}
}

func TestGamepadsOfOneModelKeepTheirSeats(t *testing.T) {
	var s seats
	first, second := gamepad{0, "a"}, gamepad{1, "a"}
	s.update([]gamepad{first, second})
	s.update([]gamepad{second})
	if s[0].taken || s[1] != (seat{second, true}) {
		t.Errorf("the seats are %v", s)
	}
}

func TestAGuessedLayoutTakesNoTriggerForAStick(t *testing.T) {
	for want, axes := range map[string][]float64{
		"rightstick:b11": {0, 0}, "rightx:a2,righty:a3": {1, 0, 0, 0.1}, "rightx:a3,righty:a4": {0, 0, -1, 0, 0, -1},
	} {
		line := guessLayout("00000000000000000000000000000001", axes)
		if _, err := ebiten.UpdateStandardGamepadLayoutMappings(line); err != nil || !strings.HasSuffix(line, want) {
			t.Errorf("%v gives %s and %v, want it to end in %s", axes, line, err, want)
		}
	}
}
