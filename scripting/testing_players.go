package scripting

import (
	"fmt"
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// playerFunctions returns those with which a test of a mod with api 2 seats players and acts for them.
func (d *driver) playerFunctions(m *mod) []driverFunction {
	app := d.rt.app
	d.seats = framework.FirstSeats(1)
	seat := func(name string, change func(framework.Seats, framework.Player) framework.Seats) driverFunction {
		return driverFunction{name, func(a lua51.Args) []lua51.Value {
			d.seats = change(d.seats, playerArgument(a, "t."+name))
			d.rt.check(app.SetSeats(app.Tick()+1, d.seats))
			return nil
		}}
	}
	return []driverFunction{
		seat("join", framework.Seats.With), seat("leave", framework.Seats.Without),
		{"send", func(a lua51.Args) []lua51.Value {
			player := playerArgument(a, "t.send")
			if !d.seats.Has(player) {
				a.VM.Raise(fmt.Sprintf("player %d has no seat, and so cannot send a command", player), fmt.Sprintf("call t.join(%d) first", player))
			}
			c, next := m.newCommand(a, "t.send", 2), app.Tick()+1
			c.Player = player
			waiting := app.Commands(next)
			if len(waiting) >= framework.MaxWaitingCommands {
				a.VM.Raise(fmt.Sprintf("%d commands are waiting for the next tick already", len(waiting)), "call t.step in between")
			}
			d.rt.check(app.SetCommands(next, append(waiting, c)))
			return nil
		}},
		{"play_as", func(a lua51.Args) []lua51.Value {
			var player framework.Player
			if !a.Get(1).IsNil() {
				player = playerArgument(a, "t.play_as")
			}
			app.Peer().Player = player
			return nil
		}},
	}
}

func playerArgument(a lua51.Args, function string) framework.Player {
	n := numberArgument(a, function, 1, 1)
	if !(n >= 1 && n <= framework.MaxPlayers) || n != math.Floor(n) {
		a.VM.Raise(fmt.Sprintf("the player must be a whole number from 1 to %d, got %s", framework.MaxPlayers, lua51.FormatNumber(n)), "")
	}
	return framework.Player(n)
}
