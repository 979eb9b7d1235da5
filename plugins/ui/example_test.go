package ui_test

import (
	"fmt"

	"github.com/tnxrun/tnx/plugins/ui"
)

// keyboard is an input.Device on which one key is down.
type keyboard string

func (k keyboard) Key(name string) bool { return name == string(k) }
func (keyboard) Mouse(string) bool      { return false }
func (keyboard) Button(string) bool     { return false }
func (keyboard) Stick(string) float64   { return 0 }

// A screen keeps its own values, and says in each update which widgets show them. In a game, give it to Plugin.Open.
func ExampleScreen() {
	var address string
	var join ui.Screen = func(u *ui.UI) (open bool) {
		open = u.Menu("Join a game", ui.Place{})
		entered := u.Field("Address", &address, 100)
		u.Row(2)
		if u.Button("Join") || entered {
			fmt.Println("joining", address)
			return false
		}
		return !u.Button("Back") && open
	}

	u := ui.New()
	for _, devices := range []ui.Devices{{Device: keyboard("")}, {Device: keyboard("enter"), Text: "10.0.0.7"}} {
		u.Poll(devices)
		u.Begin(1280, 720)
		join(u)
		u.End()
	}
	fmt.Println("the game sees Enter:", u.Filter(keyboard("enter")).Key("enter"))
	// Output:
	// joining 10.0.0.7
	// the game sees Enter: false
}
