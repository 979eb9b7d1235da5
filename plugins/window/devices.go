package window

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/tnxrun/tnx/plugins/input"
)

// devices is what polling remembers between frames.
type devices struct {
	pads []ebiten.GamepadID
	// repeatAt is when a scrubbing key that is held down next acts.
	repeatAt time.Time
}

// A moment is a part of the time since the last frame. Looking at all three finds a key that has
// gone up and down again, or down and up.
type moment uint8

const (
	beforePresses moment = iota
	afterPresses
	present
)

func (m moment) down(now, justPressed bool) bool {
	if justPressed && m != present {
		return m == afterPresses
	}
	return now
}

// A seat is one player's devices. It implements input.Device.
type seat struct {
	// desk is set for the player with the keyboard and the mouse, and inspecting while clicks are not the game's.
	desk, inspecting bool
	moment
	pad    ebiten.GamepadID
	hasPad bool
}

func (s seat) Key(name string) bool {
	for _, key := range keys[name] {
		if s.desk && s.down(ebiten.IsKeyPressed(key), inpututil.IsKeyJustPressed(key)) {
			return true
		}
	}
	return false
}

func (s seat) Mouse(name string) bool {
	if way, isWheel := wheelWays[name]; isWheel {
		_, turned := ebiten.Wheel()
		return s.desk && s.down(false, turned*way > 0)
	}
	button := mouseButtons[name]
	return s.desk && !s.inspecting && s.down(ebiten.IsMouseButtonPressed(button), inpututil.IsMouseButtonJustPressed(button))
}

func (s seat) Button(name string) bool {
	return s.hasPad && ebiten.IsStandardGamepadButtonPressed(s.pad, padButtons[name])
}

func (s seat) Stick(name string) float64 {
	if !s.hasPad {
		return 0
	}
	return ebiten.StandardGamepadAxisValue(s.pad, sticks[name].axis) * sticks[name].way
}

func (s *screen) poll() {
	if inpututil.IsKeyJustPressed(ebiten.KeyF11) {
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	}
	scene := s.shown.Render.Scene()
	x, y := ebiten.CursorPositionF()
	x, y = (x-float64(s.view.Min.X))/float64(max(s.view.Dx(), 1)), (y-float64(s.view.Min.Y))/float64(max(s.view.Dy(), 1))
	origin, dir := scene.Camera(1).Ray(x, y)
	o := s.overlay.Load()
	inspecting := o != nil && o.report != nil
	s.pollInspector(inspecting)
	if inspecting && inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		s.send(selecting(scene.Pick(origin, dir)))
	}
	if s.shown.Input == nil {
		return
	}
	pointer := input.Pointer{
		X: x * float64(s.settings.Width), Y: y * float64(s.settings.Height),
		Origin: [3]float64{origin.X, origin.Y, origin.Z}, Dir: [3]float64{dir.X, dir.Y, dir.Z},
	}
	s.devices.pads = ebiten.AppendGamepadIDs(s.devices.pads[:0])
	for i := range s.feeds {
		seat := seat{desk: i == 0, inspecting: inspecting, hasPad: i < len(s.devices.pads)}
		if seat.hasPad {
			seat.pad = s.devices.pads[i]
		}
		for seat.moment = range present + 1 {
			controls := s.shown.Input.Read(seat)
			if seat.desk {
				pointer.AddTo(controls)
			}
			s.feeds[i].Offer(controls)
		}
	}
}

func (s *screen) pollInspector(open bool) {
	const repeatAfter, repeatEvery = 300 * time.Millisecond, 30 * time.Millisecond
	if inpututil.IsKeyJustPressed(ebiten.KeyF1) {
		s.send((*stagehand).toggle)
	}
	if !open {
		return
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyF2) {
		s.send((*stagehand).hold)
	}
	for key, scrub := range map[ebiten.Key]command{ebiten.KeyF3: (*stagehand).back, ebiten.KeyF4: (*stagehand).forward} {
		if now := time.Now(); inpututil.IsKeyJustPressed(key) {
			s.devices.repeatAt = now.Add(repeatAfter)
			s.send(scrub)
		} else if ebiten.IsKeyPressed(key) && now.After(s.devices.repeatAt) {
			s.devices.repeatAt = now.Add(repeatEvery)
			s.send(scrub)
		}
	}
}

// send drops a command that a busy game has no room for.
func (s *screen) send(c command) {
	select {
	case s.commands <- c:
	default:
	}
}
