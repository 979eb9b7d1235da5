package netplay

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/netplay/internal/wire"
	"github.com/tnxrun/tnx/storage"
)

// An input has a value for each declared control, in their order. It is never changed once it is made.
type input []float64

// inputOf leaves out what is not declared, and brings the rest into range.
func inputOf(declared []framework.Control, controls framework.Controls) input {
	in := make(input, len(declared))
	for i, c := range declared {
		v := min(max(controls[c.Name], c.Min), c.Max)
		if controls[c.Name] != 0 && allows(c, v) {
			in[i] = v
		}
	}
	return in
}

func allows(c framework.Control, v float64) bool {
	return v == 0 || v >= c.Min && v <= c.Max && (!c.Digital || v == math.Floor(v))
}

// with returns the input with some values changed.
func (in input) with(values []wire.Value) input {
	in = slices.Clone(in)
	for _, v := range values {
		in[v.Control] = v.Value
	}
	return in
}

func (in input) atRest() input { return make(input, len(in)) }

// since returns the values that differ from another input's.
func (in input) since(before input) (values []wire.Value) {
	for i, v := range in {
		if v != before[i] {
			values = append(values, wire.Value{Control: i, Value: v})
		}
	}
	return values
}

// checkMove returns what is wrong with values and commands that have come over a link.
func checkMove(declared []framework.Control, values []wire.Value, commands []wire.Command) error {
	for i, v := range values {
		if v.Control >= len(declared) || i > 0 && v.Control <= values[i-1].Control || !allows(declared[v.Control], v.Value) {
			return fmt.Errorf("control number %d cannot be %v", v.Control, v.Value)
		}
	}
	for _, c := range commandsOf(0, commands) {
		if err := c.Check(); err != nil {
			return err
		}
	}
	return nil
}

func commandsOf(p framework.Player, sent []wire.Command) (commands []framework.Command) {
	for _, c := range sent {
		commands = append(commands, framework.Command{Player: p, Mod: c.Mod, Name: c.Name, Data: c.Data})
	}
	return commands
}

// A roster is all that a tick is given: who is seated, what each holds, and their commands.
// The host and the joiners keep theirs alike by applying the same frames.
type roster struct {
	seats    framework.Seats
	held     [MaxPlayers]input
	commands []framework.Command
}

func rosterOf(app *framework.App) roster {
	r := roster{seats: app.Seats()}
	for i := range r.held {
		r.held[i] = inputOf(app.Declared(), app.Input(app.Tick(), framework.Player(i+1)))
	}
	return r
}

// apply moves on by one tick.
func (r *roster) apply(f wire.Frame) {
	r.commands = nil
	if f.Reseated {
		r.seats = framework.Seats(f.Seats)
	}
	for _, m := range f.Moves {
		r.held[m.Player-1] = r.held[m.Player-1].with(m.Values)
		r.commands = append(r.commands, commandsOf(framework.Player(m.Player), m.Commands)...)
	}
}

// give makes the roster a tick's. Ticks must be given in order, since input holds until it is next set.
func (r *roster) give(app *framework.App, tick storage.Tick) error {
	declared := app.Declared()
	for i, held := range r.held {
		p := framework.Player(i + 1)
		if held.matches(declared, app.Input(tick, p)) {
			continue
		}
		controls := framework.Controls{}
		for _, v := range held.since(held.atRest()) {
			controls[declared[v.Control].Name] = v.Value
		}
		if err := app.SetInput(tick, p, controls); err != nil {
			return err
		}
	}
	return cmp.Or(app.SetSeats(tick, r.seats), app.SetCommands(tick, r.commands))
}

func (in input) matches(declared []framework.Control, controls framework.Controls) bool {
	active := 0
	for i, v := range in {
		if v != 0 && controls[declared[i].Name] != v {
			return false
		} else if v != 0 {
			active++
		}
	}
	return active == len(controls)
}
