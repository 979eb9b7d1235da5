package input

import (
	"slices"
	"strings"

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
	// Labels has what a player reads for each direction, and Fixed is set if they cannot rebind it.
	Labels map[Direction]string
	Fixed  bool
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
	fields := entry.Fields("an action", "keys", "mouse", "gamepad", "negative", "positive", "label", "rebind")
	rebind, given := fields["rebind"].Bool()
	a.Fixed = given && !rebind
	label := readLabel(fields, strings.ToUpper(a.Name[:min(len(a.Name), 1)])+strings.ReplaceAll(a.Name[min(len(a.Name), 1):], "_", " "))
	a.Labels = map[Direction]string{NoDirection: label, Both: label}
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
	negative := fields["negative"].Fields("a direction", "keys", "mouse", "gamepad", "label")
	a.Negative, a.Labels[Negative] = readButtons(negative), readLabel(negative, label+" -")
	positive := fields["positive"].Fields("a direction", "keys", "mouse", "gamepad", "label")
	a.Positive, a.Labels[Positive] = readButtons(positive), readLabel(positive, label+" +")
	a.GamepadAxes = gamepadAxes.read(fields["gamepad"])
	return a
}

func readLabel(fields map[string]framework.Node, fallback string) string {
	if label, ok := fields["label"].Text(); ok {
		return label
	}
	return fallback
}

func isAxis(fields map[string]framework.Node) bool {
	gamepad, _ := fields["gamepad"].Value().([]any)
	return fields["negative"].Value() != nil || fields["positive"].Value() != nil ||
		slices.ContainsFunc(gamepadAxes.names, func(axis string) bool { return slices.Contains(gamepad, any(axis)) })
}

func readButtons(fields map[string]framework.Node) Buttons {
	return Buttons{keys.read(fields["keys"]), mouseButtons.read(fields["mouse"]), gamepadButtons.read(fields["gamepad"])}
}
