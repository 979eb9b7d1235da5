package input

import (
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
)

// isDown counts an axis as down from halfway, so that a stick can serve as a button.
func isDown(value float64) bool { return math.Abs(value) >= 0.5 }

func (p *Plugin) functions() []framework.Function {
	return []framework.Function{
		p.reader("input.down", func(now, _ float64) state.Value { return state.Bool(isDown(now)) }),
		p.reader("input.pressed", func(now, before float64) state.Value { return state.Bool(isDown(now) && !isDown(before)) }),
		p.reader("input.released", func(now, before float64) state.Value { return state.Bool(!isDown(now) && isDown(before)) }),
		p.reader("input.axis", func(now, _ float64) state.Value { return state.Number(now) }),
		{Name: "input.pointer", Run: pointer},
	}
}

// reader returns a function of an action's value in this tick and in the one before.
func (p *Plugin) reader(name string, result func(now, before float64) state.Value) framework.Function {
	return framework.Function{Name: name, Run: func(c framework.Call) (state.Value, error) {
		if kind := c.Arg(0).Kind(); kind != state.KindString {
			return state.Value{}, diag.Errorf(diag.Pos{}, "the action must be a string, got %s", kind).
				WithHint("for example: tnx." + name + `("jump")`)
		}
		action, err := p.scope.Find(c.Mod, c.Arg(0).Text())
		if err != nil {
			return state.Value{}, err
		}
		player, err := playerOf(c.Arg(1))
		if err != nil {
			return state.Value{}, err
		}
		tick := c.App.Tick()
		return result(c.App.Input(tick, player)[action.Control], c.App.Input(tick-1, player)[action.Control]), nil
	}}
}

func pointer(c framework.Call) (state.Value, error) {
	player, err := playerOf(c.Arg(0))
	if err != nil {
		return state.Value{}, err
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
