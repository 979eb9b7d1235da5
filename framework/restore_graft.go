package framework

import (
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// A graft copies saved tables, with their sharing, into one side of a world's state.
// It refills the table that is already in the same place wherever there is one, since
// a plugin or the top level of a script may be holding it.
type graft struct {
	root *state.Table
	// follow gives 0 for a handle that is to be left out.
	follow func(storage.Handle) storage.Handle
	copies map[*state.Table]*state.Table
	// taken holds the live tables that are spoken for.
	taken map[*state.Table]bool
	// queue holds the saved tables whose copies are still to be filled.
	queue []*state.Table
}

func newGraft(root *state.Table, follow func(storage.Handle) storage.Handle) *graft {
	g := &graft{root: root, follow: follow, copies: map[*state.Table]*state.Table{}, taken: map[*state.Table]bool{}}
	for _, named := range root.All() {
		g.taken[named.Table()] = true
	}
	return g
}

func (g *graft) pair(saved, live *state.Table) {
	g.copies[saved], g.taken[live], g.queue = live, true, append(g.queue, saved)
}

// copy returns the live form of a saved value, given the table that is in its place.
func (g *graft) copy(v state.Value, occupant *state.Table) state.Value {
	switch v.Kind() {
	case state.KindEntity:
		if h := g.follow(v.Entity()); h != 0 {
			return state.Entity(h)
		}
		return state.Value{}
	case state.KindTable:
		if g.copies[v.Table()] == nil {
			if occupant == nil || g.taken[occupant] {
				occupant = g.root.Journal().NewTable()
			}
			g.pair(v.Table(), occupant)
		}
		return g.copies[v.Table()].Value()
	}
	return v
}

// finish fills every table that has been paired, and all that those reach.
func (g *graft) finish() {
	for ; len(g.queue) > 0; g.queue = g.queue[1:] {
		saved, live := g.queue[0], g.copies[g.queue[0]]
		for key := range live.All() {
			if saved.Get(key).Kind() == state.KindNil {
				live.Set(key, state.Value{})
			}
		}
		for key, v := range saved.All() {
			if key = g.copy(key, nil); key.CanBeKey() {
				live.Set(key, g.copy(v, live.Get(key).Table()))
			}
		}
	}
}
