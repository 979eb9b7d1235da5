package input

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
)

// isDown counts an axis as down from halfway, so that a stick can serve as a button.
func isDown(value float64) bool { return math.Abs(value) >= 0.5 }

var playerParam = framework.Param{Name: "player", Type: "integer", Optional: true}

func (p *Plugin) functions() []framework.Function {
	const vector = args.VectorType
	return []framework.Function{
		p.reader("input.down", "boolean", "Reports whether an action is held.",
			func(r reading) state.Value { return state.Bool(isDown(r.value)) }),
		p.reader("input.pressed", "boolean", "Reports whether an action went down in this tick.",
			func(r reading) state.Value { return state.Bool(r.pressed) }),
		p.reader("input.released", "boolean", "Reports whether an action came up in this tick.",
			func(r reading) state.Value { return state.Bool(r.released) }),
		p.reader("input.axis", "number", "Returns an action's value, from -1 to 1.",
			func(r reading) state.Value { return state.Number(r.value) }),
		{
			Name: pointerFunction, Run: p.pointer, Purity: framework.Steady, Doc: "Returns the pointer in virtual pixels, and the ray through it in world space.",
			Params: []framework.Param{playerParam}, Returns: "{ x: number, y: number, origin: " + vector + ", dir: " + vector + " }",
		},
	}
}

func (p *Plugin) actionParam() framework.Param {
	return framework.Param{Name: "action", Type: "string", Choices: func(m *schema.Mod) (names []string) {
		for _, a := range p.actions {
			for _, name := range []string{a.Name, a.Control} {
				if found, err := p.scope.Find(m, name); err == nil && found.Control == a.Control {
					names = append(names, name)
				}
			}
		}
		return names
	}}
}

// actionOf returns the action that a call's first argument names.
func (p *Plugin) actionOf(c framework.Call, example string) (*action, error) {
	if kind := c.Arg(0).Kind(); kind != state.KindString {
		return nil, diag.Errorf(diag.Pos{}, "the action must be a string, got %s", kind).WithHint("for example: " + example + `("jump")`)
	}
	return p.scope.Find(c.Mod, c.Arg(0).Text())
}

// checkAction warns of a string that a script passes as an action, and that names none.
func (p *Plugin) checkAction(l framework.Literal) error {
	if l.Arg != 0 || !slices.Contains([]string{"input.down", "input.pressed", "input.released", "input.axis", "input.bindings", "input.bind", "input.reset_bindings"}, l.Function) {
		return nil
	}
	_, err := p.scope.Find(l.Mod, l.Text)
	if err == nil {
		return nil
	}
	d := diag.From(err)
	d.Severity = diag.Warning
	return d
}

// A reading is an action's value, and whether it has just gone down or come up.
type reading struct {
	value             float64
	pressed, released bool
}

// then returns the reading once the action has gone on to another value.
func (r reading) then(value float64) reading {
	was, is := isDown(r.value), isDown(value)
	return reading{value, r.pressed || is && !was, r.released || was && !is}
}

// reader returns a function of an action's reading.
func (p *Plugin) reader(name, returns, doc string, result func(reading) state.Value) framework.Function {
	params, example := []framework.Param{p.actionParam(), playerParam}, "tnx."+name
	return framework.Function{Name: name, Doc: doc, Params: params, Returns: returns, Purity: framework.Steady, Run: func(c framework.Call) (state.Value, error) {
		action, err := p.actionOf(c, example)
		if err != nil {
			return state.Value{}, err
		}
		player, err := playerOf(c.Arg(1))
		if err != nil {
			return state.Value{}, err
		}
		if asksForLocal(c, c.Arg(1)) {
			return result(p.local.shown[action.Control]), nil
		}
		tick := c.App.Tick()
		before := reading{value: c.App.Input(tick-1, player)[action.Control]}
		return result(before.then(c.App.Input(tick, player)[action.Control])), nil
	}}
}

const pointerFunction = "input.pointer"

func (p *Plugin) pointer(c framework.Call) (state.Value, error) {
	player, err := playerOf(c.Arg(0))
	if err != nil {
		return state.Value{}, err
	}
	if asksForLocal(c, c.Arg(0)) {
		return p.local.pointer.table(c.Scratch).Value(), nil
	}
	return pointerIn(c.App.Input(c.App.Tick(), player)).table(c.Scratch).Value(), nil
}

func playerOf(v state.Value) (framework.Player, error) {
	var got any = v.Kind()
	switch n := v.Number(); {
	case v.Kind() == state.KindNil:
		return 1, nil
	case n >= 1 && n <= framework.MaxPlayers && n == math.Floor(n):
		return framework.Player(n), nil
	case v.Kind() == state.KindNumber:
		got = n
	}
	return 0, diag.Errorf(diag.Pos{}, "the player must be a whole number from 1 to %d, got %v", framework.MaxPlayers, got).
		WithHint("leave it out for player 1")
}
