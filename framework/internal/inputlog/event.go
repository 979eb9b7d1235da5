package inputlog

import (
	"cmp"
	"slices"

	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/storage"
)

// A seating is who holds a seat from a tick on.
type seating struct {
	tick  storage.Tick
	seats uint64
}

// seatingAfter returns the index of the first that is later than a tick.
func (l *Log) seatingAfter(tick storage.Tick) int {
	i, _ := slices.BinarySearchFunc(l.seatings, tick+1, func(s seating, tick storage.Tick) int { return cmp.Compare(s.tick, tick) })
	return i
}

// Seats returns those that are held in a tick, unless none have been given for it or for an earlier one.
func (l *Log) Seats(tick storage.Tick) (seats uint64, given bool) {
	if i := l.seatingAfter(tick); i > 0 {
		return l.seatings[i-1].seats, true
	}
	return 0, false
}

// SetSeats gives the seats from a tick on, and reports whether that tick had others.
func (l *Log) SetSeats(tick storage.Tick, seats uint64) (changed bool) {
	before, given := l.Seats(tick)
	if i := l.seatingAfter(tick); i > 0 && l.seatings[i-1].tick == tick {
		l.seatings[i-1].seats = seats
	} else {
		l.seatings = slices.Insert(l.seatings, i, seating{tick, seats})
	}
	return !given || before != seats
}

// Commands returns those of a tick, which the caller must not change.
func (l *Log) Commands(tick storage.Tick) []format.Command { return l.commands[tick] }

// SetCommands replaces those of a tick, and reports whether it had others.
func (l *Log) SetCommands(tick storage.Tick, commands []format.Command) (changed bool) {
	changed = !slices.Equal(l.commands[tick], commands)
	if l.commands == nil {
		l.commands = map[storage.Tick][]format.Command{}
	}
	l.commands[tick] = commands
	if len(commands) == 0 {
		delete(l.commands, tick)
	}
	return changed
}

func (l *Log) forgetEvents(oldest storage.Tick) {
	if stale := l.seatingAfter(oldest) - 1; stale > 0 {
		l.seatings = slices.Delete(l.seatings, 0, stale)
	}
	for tick := range l.commands {
		if tick < oldest {
			delete(l.commands, tick)
		}
	}
}
