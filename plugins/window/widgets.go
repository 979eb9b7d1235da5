package window

import (
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/render/hud"
	"github.com/tnxrun/tnx/plugins/ui"
)

// everyDevice is all the players' devices as one, since any of them may work a menu.
type everyDevice [players]playerDevices

func (e *everyDevice) Key(name string) bool   { return e[0].Key(name) }
func (e *everyDevice) Mouse(name string) bool { return e[0].Mouse(name) }

func (e *everyDevice) Button(name string) bool {
	return slices.ContainsFunc(e[:], func(d playerDevices) bool { return d.Button(name) })
}

func (e *everyDevice) Stick(name string) (furthest float64) {
	for _, d := range e {
		if tilt := d.Stick(name); math.Abs(tilt) > math.Abs(furthest) {
			furthest = tilt
		}
	}
	return furthest
}

// pollWidgets gives them one phase of the frame. What was typed comes before the keys, as Enter usually follows it.
func (s *screen) pollWidgets(all *everyDevice, pointer input.Pointer) {
	if s.shown.UI == nil {
		return
	}
	d := ui.Devices{Device: all, Pointer: hud.Point{X: pointer.X, Y: pointer.Y}, Time: time.Now(), Muted: s.shown.Input.Capturing()}
	if all[0].pollPhase == beforePresses {
		_, d.Wheel = ebiten.Wheel()
		d.Text = string(ebiten.AppendInputChars(nil))
	}
	s.shown.UI.Poll(d)
}

// forGame hides what the widgets have taken.
func (s *screen) forGame(d input.Device) input.Device {
	if s.shown.UI == nil {
		return d
	}
	return s.shown.UI.Filter(d)
}
