package window

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/tnxrun/tnx/plugins/input"
)

// devices is what polling remembers between frames.
type devices struct {
	seats seats
	// repeatAt is when a scrubbing key that is held down next acts.
	repeatAt time.Time
}

// A pollPhase is a part of the time since the last frame. The devices are read once for each, so
// that a tap shorter than a frame is not lost.
type pollPhase uint8

const (
	beforePresses pollPhase = iota
	afterPresses
	present
)

func (m pollPhase) down(now, justPressed bool) bool {
	if justPressed && m != present {
		return m == afterPresses
	}
	return now
}

// A playerDevices is one player's devices. It implements input.Device.
type playerDevices struct {
	// hasKeyboard is set for the player with the keyboard and the mouse, and inspecting while clicks are not the game's.
	hasKeyboard, inspecting bool
	pollPhase
	pad seat
}

func (s playerDevices) Key(name string) bool {
	for _, key := range keys[name] {
		if s.hasKeyboard && s.down(ebiten.IsKeyPressed(key), inpututil.IsKeyJustPressed(key)) {
			return true
		}
	}
	return false
}

func (s playerDevices) Mouse(name string) bool {
	if sign, isWheel := wheelSigns[name]; isWheel {
		_, turned := ebiten.Wheel()
		return s.hasKeyboard && s.down(false, turned*sign > 0)
	}
	button := mouseButtons[name]
	return s.hasKeyboard && !s.inspecting && s.down(ebiten.IsMouseButtonPressed(button), inpututil.IsMouseButtonJustPressed(button))
}

func (s playerDevices) Button(name string) bool {
	return s.pad.taken && ebiten.IsStandardGamepadButtonPressed(s.pad.id, padButtons[name])
}

func (s playerDevices) Stick(name string) float64 {
	if !s.pad.taken {
		return 0
	}
	return ebiten.StandardGamepadAxisValue(s.pad.id, sticks[name].axis) * sticks[name].sign
}

func (s *screen) poll() {
	if inpututil.IsKeyJustPressed(ebiten.KeyF11) {
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyF10) {
		s.send(s.pressF10)
	}
	scene := s.shown.Render.Scene()
	x, y := ebiten.CursorPositionF()
	x, y = (x-float64(s.view.Min.X))/float64(max(s.view.Dx(), 1)), (y-float64(s.view.Min.Y))/float64(max(s.view.Dy(), 1))
	origin, dir := scene.Camera(1).Ray(x, y)
	o := s.overlay.Load()
	inspecting := o != nil && o.report != nil
	s.pollInspector(inspecting)
	if inspecting && inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		s.send(selectEntity(scene.Pick(origin, dir)))
	}
	if s.shown.Input == nil {
		return
	}
	pointer := input.Pointer{
		X: x * float64(s.settings.Width), Y: y * float64(s.settings.Height),
		Origin: [3]float64{origin.X, origin.Y, origin.Z}, Dir: [3]float64{dir.X, dir.Y, dir.Z},
	}
	s.devices.seats.update(usableGamepads(&s.log))
	for phase := range present + 1 {
		var all everyDevice
		for i, pad := range s.devices.seats {
			all[i] = playerDevices{hasKeyboard: i == 0, inspecting: inspecting, pollPhase: phase, pad: pad}
		}
		s.pollWidgets(&all, pointer)
		s.shown.Input.Watch(all[0])
		for i, player := range all {
			controls := s.shown.Input.Read(s.forGame(player))
			if player.hasKeyboard {
				pointer.AddTo(controls)
			}
			s.feeds[i].Offer(controls)
		}
	}
	if s.shown.UI == nil || !s.shown.UI.HasPointer() {
		s.shown.Input.Scroll(ebiten.Wheel())
	}
}

func (s *screen) pollInspector(open bool) {
	const repeatAfter, repeatEvery = 300 * time.Millisecond, 30 * time.Millisecond
	if inpututil.IsKeyJustPressed(ebiten.KeyF1) && !s.Options.NoInspector {
		s.send((*logicState).toggleInspector)
	}
	if !open {
		return
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyF2) {
		s.send((*logicState).toggleHold)
	}
	for key, scrub := range map[ebiten.Key]command{ebiten.KeyF3: (*logicState).stepBack, ebiten.KeyF4: (*logicState).stepForward} {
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
