package menus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/ui"
)

// The screen has a row for each binding, and in that a cell for each of its buttons. There are
// always so many columns, and more if a binding needs them.
const leastKeyColumns, leastPadColumns, mostColumns = 2, 1, 4

// A cell is one place in a row: among its keys and mouse buttons, or with pad among its gamepad's.
type cell struct {
	row, index int
	pad        bool
}

type controlsScreen struct {
	*Plugin
	// choosing is the cell that waits for a button, if any.
	choosing *cell
	// resetting is set while the player is asked whether they mean it.
	resetting bool
	failure   error
}

func (s *controlsScreen) update(u *ui.UI) (open bool) {
	if s.resetting {
		s.confirmReset(u)
		return true
	}
	s.takeChoice()
	rows, conflicts := s.input.Bindings(), s.input.Conflicts()
	keyColumns, padColumns := leastKeyColumns, leastPadColumns
	for _, b := range rows {
		keyColumns = min(max(keyColumns, len(buttonsOf(b, false))), mostColumns)
		padColumns = min(max(padColumns, len(b.Gamepad)), mostColumns)
	}
	open = u.Menu("Controls", place(u, float64(1+keyColumns+padColumns)*9))
	u.Label("Choose a place, and press its new button. The same one again clears it, and Escape cancels.")
	u.Row(1 + keyColumns + padColumns)
	for _, heading := range slices.Concat([]string{"", "Keys and mouse"}, make([]string, keyColumns-1), []string{"Gamepad"}) {
		u.Label(heading)
	}
	for i, b := range rows {
		u.Row(1 + keyColumns + padColumns)
		u.Label(b.Label)
		for column := range keyColumns {
			s.addCell(u, b, cell{i, column, false}, conflicts)
		}
		for column := range padColumns {
			s.addCell(u, b, cell{i, column, true}, conflicts)
		}
	}
	for _, c := range conflicts {
		u.Label(describeConflict(c))
	}
	if s.failure != nil {
		u.Label(diag.From(s.failure).Message)
	}
	u.Row(2)
	s.resetting = u.Button("Reset")
	open = !u.Button("Back") && open
	if !open || s.resetting {
		s.choosing = nil
		s.input.CancelCapture()
	}
	return open
}

func (s *controlsScreen) confirmReset(u *ui.UI) {
	open := u.Menu("Reset every control?", ui.Place{})
	u.Row(2)
	keep, reset := u.Button("No"), u.Button("Yes")
	if reset {
		s.failure = s.input.ResetBindings("")
	}
	s.resetting = open && !keep && !reset
}

func (s *controlsScreen) addCell(u *ui.UI, b input.Binding, at cell, conflicts []input.Conflict) {
	isStick, text := b.Direction == input.Both, "-"
	if isStick && !at.pad {
		u.Label("")
		return
	}
	if buttons := buttonsOf(b, at.pad); at.index < len(buttons) {
		button := buttons[at.index]
		text = nameOf(button)
		// A conflict over left_shift is one of shift too.
		if slices.ContainsFunc(conflicts, func(c input.Conflict) bool {
			return c.Device == button.Device && (c.Name == button.Name || button.Device == input.Keys && isSideOf(c.Name, button.Name))
		}) {
			text += " (!)"
		}
	}
	switch waiting := s.choosing != nil && *s.choosing == at; {
	case waiting && isStick:
		text = "Push a stick…"
	case waiting:
		text = "Press…"
	}
	u.Identify(fmt.Sprint(at))
	if u.Button(text) {
		s.choosing = &at
		s.input.Capture(isStick)
	}
}

func isSideOf(key, either string) bool { return key == "left_"+either || key == "right_"+either }

// takeChoice puts what has been pressed in its cell. A button of the other device cancels, so that a gamepad alone can.
func (s *controlsScreen) takeChoice() {
	if s.choosing == nil {
		return
	}
	caught, waiting := s.input.Captured()
	if waiting {
		return
	}
	at := *s.choosing
	s.choosing = nil
	if caught.Name == "" || (caught.Device == input.Gamepad) != at.pad {
		return
	}
	b := s.input.Bindings()[at.row]
	buttons := buttonsOf(b, at.pad)
	switch {
	case at.index >= len(buttons):
		buttons = append(buttons, caught)
	case buttons[at.index] == caught:
		buttons = slices.Delete(buttons, at.index, at.index+1)
	default:
		buttons[at.index] = caught
	}
	b.Buttons = input.Buttons{Keys: []string{}, Mouse: []string{}}
	if at.pad {
		b.Buttons = input.Buttons{Gamepad: []string{}}
	}
	for _, button := range buttons {
		*b.On(button.Device) = append(*b.On(button.Device), button.Name)
	}
	s.failure = s.input.Bind(b)
}

func buttonsOf(b input.Binding, pad bool) (buttons []input.Button) {
	kinds := []input.DeviceKind{input.Keys, input.Mouse}
	if pad {
		kinds = []input.DeviceKind{input.Gamepad}
	}
	for _, kind := range kinds {
		for _, name := range *b.On(kind) {
			buttons = append(buttons, input.Button{Device: kind, Name: name})
		}
	}
	return buttons
}

// nameOf turns left_shift into "Left shift".
func nameOf(b input.Button) string {
	name := b.Name
	switch {
	case b.Device == input.Mouse && !strings.HasPrefix(name, "wheel"):
		name = "mouse " + name
	case b.Device == input.Gamepad:
		name = strings.NewReplacer("dpad", "d-pad", "_x", " stick X", "_y", " stick Y").Replace(name)
	}
	return strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "_", " ")
}

func describeConflict(c input.Conflict) string {
	labels := make([]string, len(c.Bindings))
	for i, b := range c.Bindings {
		labels[i] = b.Label
	}
	return fmt.Sprintf("(!) %s is used for %s.", nameOf(c.Button), strings.Join(labels, " and "))
}
