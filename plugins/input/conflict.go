package input

import "slices"

// A Button is one key, mouse button, gamepad button or axis of a stick.
type Button struct {
	Device DeviceKind
	Name   string
}

// A Conflict is a button that several bindings have, at least one of them by the player's choice.
// What the mods themselves have bound twice, such as jump and confirm, is meant.
type Conflict struct {
	Button
	Bindings []Binding
}

// eitherSide names the keys that stand for a left one and a right one.
var eitherSide = []string{"shift", "ctrl", "alt", "meta"}

// physical returns the buttons that a name stands for.
func physical(kind DeviceKind, name string) []Button {
	if kind == Keys && slices.Contains(eitherSide, name) {
		return []Button{{kind, "left_" + name}, {kind, "right_" + name}}
	}
	return []Button{{kind, name}}
}

// buttons returns the physical ones, each once.
func (b *Buttons) buttons() (all []Button) {
	for _, kind := range deviceKinds {
		for _, name := range *b.On(kind) {
			for _, button := range physical(kind, name) {
				if !slices.Contains(all, button) {
					all = append(all, button)
				}
			}
		}
	}
	return all
}

// IsBound reports whether any action has a button.
func (p *Plugin) IsBound(b Button) bool {
	return slices.ContainsFunc(p.current(), func(a action) bool {
		return slices.Contains(a.Positive.buttons(), b) || slices.Contains(a.Negative.buttons(), b)
	})
}

// Conflicts returns them in the order of their first bindings. They are allowed: each action is moved.
func (p *Plugin) Conflicts() (conflicts []Conflict) {
	var order []Button
	users, chosen := map[Button][]Binding{}, map[Button]bool{}
	for i, a := range p.current() {
		defaults := p.actions[i].bindings()
		for j, row := range a.bindings() {
			standard := defaults[j].buttons()
			for _, button := range row.buttons() {
				if users[button] == nil {
					order = append(order, button)
				}
				users[button] = append(users[button], row)
				chosen[button] = chosen[button] || !slices.Contains(standard, button)
			}
		}
	}
	for _, button := range order {
		if chosen[button] && len(users[button]) > 1 {
			conflicts = append(conflicts, Conflict{button, users[button]})
		}
	}
	return conflicts
}
