package input

import (
	"cmp"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/state"
)

// A testDevice is the first player's devices in a mod's test.
type testDevice struct {
	held   []Button
	sticks map[string]float64
	// gave is what it last did to the actions. Only its changes are applied, so that it leaves t.press alone.
	gave framework.Controls
}

func (d *testDevice) has(kind DeviceKind, name string) bool {
	return slices.ContainsFunc(physical(kind, name), func(b Button) bool { return slices.Contains(d.held, b) })
}

func (d *testDevice) Key(name string) bool      { return d.has(Keys, name) }
func (d *testDevice) Mouse(name string) bool    { return d.has(Mouse, name) }
func (d *testDevice) Button(name string) bool   { return d.has(Gamepad, name) }
func (d *testDevice) Stick(name string) float64 { return d.sticks[name] }

func (p *Plugin) deviceDriver() framework.Function {
	return framework.Function{
		Name: "device", Doc: "Holds just these keys, buttons and sticks from the next step. They go through the bindings.",
		Params: []framework.Param{{
			Name: "held", Optional: true,
			Type: "{ keys?: string[], mouse?: string[], gamepad?: string[], left_x?: number, left_y?: number, right_x?: number, right_y?: number }",
		}},
		Run: func(c framework.Call) (state.Value, error) {
			o := args.ReadOptions(c.Arg(0), `t.device{ keys = { "w" }, left_x = -1 }`, slices.Concat([]string{"keys", "mouse", "gamepad"}, gamepadAxes.names)...)
			names, sticks := readNames(o), map[string]float64{}
			for _, axis := range gamepadAxes.names {
				sticks[axis] = o.Number(axis, 0, -1, 1)
			}
			if err := cmp.Or(o.Err(), names.check()); err != nil {
				return state.Value{}, err
			}
			p.testDevice = cmp.Or(p.testDevice, &testDevice{})
			p.Watch(p.testDevice) // A capture must first see what was held when it began.
			p.testDevice.held, p.testDevice.sticks = names.buttons(), sticks
			return state.Value{}, p.pollTestDevice(c.App)
		},
	}
}

// pollTestDevice does for a test what a window does in every frame.
func (p *Plugin) pollTestDevice(app *framework.App) error {
	d := p.testDevice
	if d == nil {
		return nil
	}
	left := p.intercepted(d)
	p.Watch(d)
	before := d.gave
	d.gave = p.Read(left)
	return editInput(app, state.Value{}, func(held framework.Controls) {
		for _, a := range p.actions {
			if d.gave[a.Control] != before[a.Control] {
				held[a.Control] = d.gave[a.Control]
			}
		}
	})
}
