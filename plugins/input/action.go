package input

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// An action is one [input.NAME] table: a button, which is 0 or 1, or an axis, which
// runs from -1 to 1.
type action struct {
	Mod  *schema.Mod
	Name string
	// Control is the action's name in framework.Controls: "mod:name".
	Control string
	IsAxis  bool
	// Positive holds a button down, or pushes an axis to 1. Negative pushes it to -1.
	Positive, Negative Buttons
	// GamepadAxes names the sticks' axes that move an axis.
	GamepadAxes []string
}

// Buttons names keys and buttons, any one of which is enough.
type Buttons struct{ Keys, Mouse, Gamepad []string }

func (a *action) control() framework.Control {
	if a.IsAxis {
		return framework.Control{Name: a.Control, Min: -1, Max: 1}
	}
	return framework.Control{Name: a.Control, Max: 1, Digital: true}
}

func readAction(m *schema.Mod, entry framework.Node) action {
	a := action{Mod: m, Name: entry.Key(), Control: m.Name + ":" + entry.Key()}
	fields := entry.Fields("an action", "keys", "mouse", "gamepad", "negative", "positive")
	a.IsAxis = isAxis(fields)
	if !a.IsAxis {
		a.Positive = readButtons(fields)
		return a
	}
	for _, key := range []string{"keys", "mouse"} {
		if n, present := fields[key]; present {
			n.Report(diag.Errorf(n.KeyPos(), "%s is an axis, so its %s must have a direction", a.Name, key).
				WithHint("write negative." + key + " or positive." + key))
		}
	}
	a.Negative = readButtons(fields["negative"].Fields("a direction", "keys", "mouse", "gamepad"))
	a.Positive = readButtons(fields["positive"].Fields("a direction", "keys", "mouse", "gamepad"))
	a.GamepadAxes = gamepadAxes.read(fields["gamepad"])
	return a
}

func isAxis(fields map[string]framework.Node) bool {
	gamepad, _ := fields["gamepad"].Value().([]any)
	return fields["negative"].Value() != nil || fields["positive"].Value() != nil ||
		slices.ContainsFunc(gamepadAxes.names, func(axis string) bool { return slices.Contains(gamepad, any(axis)) })
}

func readButtons(fields map[string]framework.Node) Buttons {
	return Buttons{keys.read(fields["keys"]), mouseButtons.read(fields["mouse"]), gamepadButtons.read(fields["gamepad"])}
}
