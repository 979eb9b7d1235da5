package audio

import (
	"testing"

	"github.com/tnxrun/tnx/framework"
)

func TestOnlineASoundThatMovesPlaysOnce(t *testing.T) {
	g := startWith(t, new(Mixer), `
		if not self.s and (tick == 4 or tnx.pressed()) then self.s = play("flat.wav", { pitch = 1 + tick / 100 }) end
		if tick == 6 then stop(self.s) end`, framework.Options{Online: true}).step(5)
	g.expect("at first", flat)
	g.press(2)
	g.expect("earlier, and lower", flat)
	g.step(1).expect("stopped by its new id", 0)
}

func TestOnlineASoundThatIsUndoneStops(t *testing.T) {
	g := startWith(t, new(Mixer), `if tick == 2 and not tnx.pressed() then play("flat.wav") end`, framework.Options{Online: true}).step(4)
	g.press(2)
	g.expect("in case it is only late", flat)
	g.step(20).expect("taken back", 0)
}
