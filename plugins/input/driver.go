package input

import (
	"maps"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
)

// Driver returns the functions with which a mod's test plays: press, release, axis,
// pointer, wheel and device. Each changes a player's input from the next tick on.
func (p *Plugin) Driver() []framework.Function {
	action := p.actionParam()
	return []framework.Function{{
		Name: "press", Doc: "Holds an action down from the next step.", Params: []framework.Param{action, playerParam},
		Run: func(c framework.Call) (state.Value, error) { return state.Value{}, p.hold(c, 1, c.Arg(1)) },
	}, {
		Name: "release", Doc: "Lets an action go from the next step.", Params: []framework.Param{action, playerParam},
		Run: func(c framework.Call) (state.Value, error) { return state.Value{}, p.hold(c, 0, c.Arg(1)) },
	}, {
		Name: "axis", Doc: "Holds an axis at a value from -1 to 1, from the next step.",
		Params: []framework.Param{action, {Name: "value", Type: "number"}, playerParam},
		Run: func(c framework.Call) (state.Value, error) {
			if kind := c.Arg(1).Kind(); kind != state.KindNumber {
				return state.Value{}, diag.Errorf(diag.Pos{}, "the value must be a number, got %s", kind).WithHint(`for example: t.axis("steer", -1)`)
			}
			return state.Value{}, p.hold(c, c.Arg(1).Number(), c.Arg(2))
		},
	}, {
		Name: "pointer", Doc: "Holds the pointer from the next step: at x and y, or as a table like that of tnx.input.pointer.",
		Params: []framework.Param{
			{Name: "x", Type: "number|{ x?: number, y?: number, origin?: table, dir?: table }"}, {Name: "y", Type: "number", Optional: true}, playerParam,
		},
		Run: func(c framework.Call) (state.Value, error) { return state.Value{}, p.point(c) },
	}, {
		Name: "wheel", Doc: "Turns the mouse wheel up by some notches, for the client script's next update.", Params: []framework.Param{{Name: "notches", Type: "number"}},
		Run: func(c framework.Call) (state.Value, error) {
			o := args.ReadOptions(state.Value{}, "t.wheel(-1)")
			p.Scroll(0, o.Finite("the notches", c.Arg(0)))
			return state.Value{}, o.Err()
		},
	}, p.deviceDriver()}
}

func (p *Plugin) hold(c framework.Call, value float64, player state.Value) error {
	action, err := p.actionOf(c, "t.press")
	if err != nil {
		return err
	}
	return editInput(c.App, player, func(held framework.Controls) { held[action.Control] = value })
}

func editInput(app *framework.App, who state.Value, change func(framework.Controls)) error {
	player, err := playerOf(who)
	if err != nil {
		return err
	}
	next, held := app.Tick()+1, framework.Controls{}
	maps.Copy(held, app.Input(next, player))
	change(held)
	return app.SetInput(next, player, held)
}

func readPointer(t *state.Table) (p Pointer, ok bool) {
	if t == nil {
		return p, false
	}
	for key, v := range t.All() {
		switch key {
		case state.String("x"):
			p.X, ok = v.Number(), v.Kind() == state.KindNumber
		case state.String("y"):
			p.Y, ok = v.Number(), v.Kind() == state.KindNumber
		case state.String("origin"):
			p.Origin, ok = args.ReadVector(v.Table())
		case state.String("dir"):
			p.Dir, ok = args.ReadVector(v.Table())
		default:
			ok = false
		}
		if !ok {
			return p, false
		}
	}
	return p, true
}
