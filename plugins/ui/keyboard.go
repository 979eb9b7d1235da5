package ui

import "strings"

// A keyboard is a menu of letters, with which a gamepad types in a field.
type keyboard struct {
	// field is zero while it is closed.
	field   widgetID
	shifted bool
}

var keyRows = []string{"1234567890", "qwertyuiop", "asdfghjkl:", "zxcvbnm.-_"}

// addKeyboard puts it over the field's menu, for as long as that is the top one.
func (u *UI) addKeyboard() {
	k := &u.keyboard
	w := u.next.widgets[k.field]
	if w == nil || w.panel != u.next.menu {
		*k = keyboard{}
		return
	}
	u.Disabled = false
	open := u.Menu(w.text+" ", Place{Width: 22 * w.panel.theme.Size})
	u.Label(w.shown() + "_")
	w.caret = len(w.typed)
	for _, row := range keyRows {
		u.Row(len(row))
		if k.shifted {
			row = strings.ToUpper(row)
		}
		for _, r := range row {
			if u.Button(string(r)) {
				w.insert(string(r))
			}
		}
	}
	u.Row(4)
	k.shifted = k.shifted != u.Button("Shift")
	if u.Button("Space") {
		w.insert(" ")
	}
	if u.Button("Erase") {
		w.edit(eraseBefore)
	}
	w.activated = u.Button("Done")
	if w.activated || !open {
		*k = keyboard{}
	}
}
