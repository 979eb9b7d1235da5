package window

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// A gamepad is one that is plugged in. Ebitengine gives an unplugged one's id to the next that comes.
type gamepad struct {
	id ebiten.GamepadID
	// model is the SDL ID, which gamepads of one make share.
	model string
}

// A seat is a player's place. When it is not taken, it still remembers the last gamepad.
type seat struct {
	gamepad
	taken bool
}

// seats keeps each gamepad with one player for as long as it is plugged in.
type seats [players]seat

// update frees the seats of the gamepads that have gone. A new one takes a free seat that its
// model last had, so that a loose cable changes nothing, or else the first free seat.
func (s *seats) update(present []gamepad) {
	for i := range s {
		s[i].taken = s[i].taken && slices.Contains(present, s[i].gamepad)
	}
	for _, anySeat := range []bool{false, true} {
		for _, pad := range present {
			free := slices.IndexFunc(s[:], func(at seat) bool { return !at.taken && (anySeat || at.model == pad.model) })
			if free >= 0 && !slices.Contains(s[:], seat{pad, true}) {
				s[free] = seat{pad, true}
			}
		}
	}
}
