package input

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
)

// gestures is the pointing and tapping of a test, which goes on from tick to tick.
type gestures struct {
	// aimed has the pointers whose rays follow the camera.
	aimed map[framework.Player]Pointer
	// tapped is to be let go after the next tick.
	tapped []Button
}

// point is t.pointer. A pointer that is given no ray goes through the camera, except under api 1, whose tests expect none.
func (p *Plugin) point(c framework.Call) error {
	at, who, hasRay := Pointer{X: c.Arg(0).Number(), Y: c.Arg(1).Number()}, c.Arg(2), false
	if c.Arg(0).Kind() != state.KindNumber || c.Arg(1).Kind() != state.KindNumber {
		t := c.Arg(0).Table()
		var ok bool
		at, ok = readPointer(t)
		if !ok {
			return diag.Errorf(diag.Pos{}, "the pointer must be two numbers, or a table with the numbers x and y and the vectors origin and dir").
				WithHint("for example: t.pointer(320, 180), or t.pointer{ origin = { x = 0, y = 9, z = 0 }, dir = { y = -1 } }")
		}
		who, hasRay = c.Arg(1), t.Get(state.String("origin")).Table() != nil || t.Get(state.String("dir")).Table() != nil
	}
	player, err := playerOf(who)
	if err != nil {
		return err
	}
	if !hasRay && c.Mod.API >= 2 {
		return p.Point(player, at.X, at.Y)
	}
	delete(p.gestures.aimed, player)
	return editInput(c.App, who, at.AddTo)
}

// Point holds a player's pointer at a virtual pixel from a test's next tick. Its ray follows the camera.
func (p *Plugin) Point(player framework.Player, x, y float64) error {
	if p.gestures.aimed == nil {
		p.gestures.aimed = map[framework.Player]Pointer{}
	}
	p.gestures.aimed[player], p.testDevice = Pointer{X: x, Y: y}, cmp.Or(p.testDevice, &testDevice{})
	return cmp.Or(p.aim(player), p.pollTestDevice(p.app))
}

func (p *Plugin) aim(player framework.Player) error {
	at := p.gestures.aimed[player]
	if p.Ray != nil {
		at.Origin, at.Dir = p.Ray(at.X, at.Y)
	}
	return editInput(p.app, state.Number(float64(player)), at.AddTo)
}

// Tap holds keys and buttons for a test's next tick, and lets them go after it.
func (p *Plugin) Tap(names Buttons) error {
	if err := names.check(); err != nil {
		return err
	}
	p.testDevice, p.gestures.tapped = cmp.Or(p.testDevice, &testDevice{}), names.buttons()
	p.Watch(p.testDevice) // A capture must first see what was held when it began.
	p.testDevice.held = append(p.testDevice.held, p.gestures.tapped...)
	return p.pollTestDevice(p.app)
}

func (p *Plugin) continueGestures(*framework.App) (err error) {
	if p.testDevice == nil {
		return nil
	}
	g := &p.gestures
	p.testDevice.held = slices.DeleteFunc(p.testDevice.held, func(b Button) bool { return slices.Contains(g.tapped, b) })
	g.tapped = nil
	for _, player := range slices.Sorted(maps.Keys(g.aimed)) {
		err = cmp.Or(err, p.aim(player))
	}
	return err
}

// intercepted returns what Intercept leaves of a test's devices.
func (p *Plugin) intercepted(d Device) Device {
	if p.Intercept == nil {
		return d
	}
	return p.Intercept(d, pointerIn(p.app.Input(p.app.Tick()+1, max(p.app.Peer().Player, 1))))
}
