package format

import "github.com/tnxrun/tnx/storage"

// UsualSeats returns those at the end of a tick in a game for one player, who joins in tick 1.
func UsualSeats(tick storage.Tick) uint64 { return uint64(min(max(tick, 0), 1)) }

// A Command is framework.Command.
type Command struct {
	Player          int
	Mod, Name, Data string
}

// An Event is what a tick is given besides input: the seats that are held from it on, and its commands.
type Event struct {
	Tick     storage.Tick
	Seats    uint64
	Commands []Command
}

// Events is in order of tick. Before the first, player 1 holds the only seat.
type Events []Event

func (events *Events) encode(e *encoder) {
	var next storage.Tick
	encodeList(e, *events, func(event Event) {
		e.uvarint(uint64(event.Tick - next))
		next = event.Tick + 1
		e.uvarint(event.Seats)
		encodeList(e, event.Commands, func(c Command) {
			e.int(c.Player)
			e.string(c.Mod)
			e.string(c.Name)
			e.string(c.Data)
		})
	})
}

func (events *Events) decode(d *decoder) {
	var next storage.Tick
	*events = decodeList(d, func() Event {
		event := Event{Tick: next + d.tick(), Seats: d.uvarint()}
		next = event.Tick + 1
		d.require(event.Tick <= maxTick, "has a tick that is out of range")
		event.Commands = decodeList(d, func() Command { return Command{d.upTo(maxPlayers), d.string(), d.string(), d.string()} })
		return event
	})
}
