package window

import (
	"time"

	"github.com/tnxrun/tnx/framework"
)

// Serve runs the inspector's commands, and draws the HUD if it is due. It stands in for a Pace when
// something else runs the ticks, as a netplay session does. It gives the game no input.
func (w *Window) Serve() error {
	err := w.runCommands()
	if err == nil && time.Now().After(w.drawAt) && w.wantsHUD.Swap(false) {
		err = w.drawHUD()
	}
	return err
}

// Controls returns the next tick's input from the keyboard, the mouse and the first gamepad.
func (w *Window) Controls() framework.Controls { return w.feeds[0].Take() }
