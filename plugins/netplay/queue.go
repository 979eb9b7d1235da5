package netplay

import (
	"cmp"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/netplay/internal/bucket"
	"github.com/tnxrun/tnx/plugins/netplay/internal/wire"
	"github.com/tnxrun/tnx/storage"
)

// A queue is one player's entries that no tick has used. The host draws each tick's input from it,
// and a joiner predicts its own from a copy, by the same rule.
type queue struct {
	entries []wire.Entry
	// held is the input that the last entry to be used gave.
	held input
	// applied counts the entries that have been used.
	applied  int
	commands bucket.Bucket
}

// take uses the entries that are due in a tick. Several are due if they came late, and then they are merged,
// but a press or a release ends the tick's share, so that none is lost and each keeps its own pointer.
func (q *queue) take(tick storage.Tick, rate tickRate) (applied int, commands []wire.Command) {
	for edge := false; !edge && len(q.entries) > 0 && q.entries[0].Tick <= tick; applied++ {
		e := q.entries[0]
		if len(commands)+len(e.Commands) > wire.MaxCommands ||
			!q.commands.Spend(hostCommandLimit, rate.time(float64(tick)), float64(len(e.Commands))) {
			break
		}
		next := q.held.atRest().with(e.Values)
		edge = !slices.EqualFunc(q.held, next, func(a, b float64) bool { return phase(a) == phase(b) })
		q.held, q.entries, commands = next, q.entries[1:], append(commands, e.Commands...)
	}
	q.applied += applied
	return applied, commands
}

// phase tells apart the values between which a game may see a press: at rest, tilted or down, either way.
func phase(v float64) int { return cmp.Compare(v, 0) + int(min(max(2*v, -1), 1)) }

// drop forgets the first n entries, which the host has used. It reports whether there were that many.
func (q *queue) drop(n int) bool {
	if n < 0 || n > len(q.entries) {
		return false
	}
	q.entries, q.applied = q.entries[n:], q.applied+n
	return true
}

// waiting returns the number of commands in the entries.
func (q *queue) waiting() (commands int) {
	for _, e := range q.entries {
		commands += len(e.Commands)
	}
	return commands
}

// A sampler turns what the local player does into entries.
type sampler struct {
	// last is the input of the last entry, or nil if the next must be sent whatever it is.
	last     input
	commands bucket.Bucket
}

// sample reads the controls for a new tick, and adds an entry to a queue if there is anything to say.
func (p *sampler) sample(s *Session, tick storage.Tick, q *queue) (added bool) {
	controls, peer := framework.Controls{}, s.app.Peer()
	if s.config.Input != nil {
		controls = s.config.Input()
		peer.Input = controls
	}
	if peer.Player == 0 { // A spectator's controls are only for its client scripts.
		return false
	}
	if s.config.Shared != nil {
		controls = s.config.Shared(controls)
	}
	if len(q.entries) >= maxPendingEntries {
		return false
	}
	in, now := inputOf(s.app.Declared(), controls), s.rate().time(float64(tick))
	commands := takeSent(peer, min(int(p.commands.Room(commandLimit, now)), maxPendingCommands-q.waiting()))
	if p.last != nil && slices.Equal(in, p.last) && len(commands) == 0 {
		return false
	}
	p.commands.Spend(commandLimit, now, float64(len(commands)))
	p.last = in
	q.entries = append(q.entries, wire.Entry{Tick: tick + storage.Tick(s.stats.InputDelay), Values: in.since(in.atRest()), Commands: commands})
	return true
}

// takeSent takes up to n commands, and no more than fit in an entry.
func takeSent(peer *framework.Peer, n int) (commands []wire.Command) {
	for _, c := range peer.TakeSent(min(max(n, 0), wire.MaxCommands)) {
		commands = append(commands, wire.Command{Mod: c.Mod, Name: c.Name, Data: c.Data})
	}
	return commands
}

// weight is at least the bytes that values and commands take in a message.
func weight(values []wire.Value, commands []wire.Command) int {
	n := 16 + 11*len(values)
	for _, c := range commands {
		n += 6 + len(c.Mod) + len(c.Name) + len(c.Data)
	}
	return n
}
