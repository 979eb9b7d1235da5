package framework

import (
	"errors"
	"strings"

	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

const (
	// profilePrefix starts the names of the state that outlives a game.
	profilePrefix = "profile."
	// modStatePrefix starts the names of mods' own state. It is only for messages.
	modStatePrefix = "scripting.mod."
)

// decodeRoot returns named tables that belong to no world.
func decodeRoot(data []byte) (*state.Table, error) {
	root, err := new(state.Journal).DecodeCanonical(data)
	if err != nil {
		return nil, err
	}
	seen := map[*state.Table]bool{nil: true, root: true}
	for name, v := range root.All() {
		if name.Kind() != state.KindString || seen[v.Table()] {
			return nil, errors.New("its state is not a list of named tables")
		}
		seen[v.Table()] = true
	}
	return root, nil
}

func (r *restoration) restoreState() error {
	var roots [2]*state.Table
	var grafts [2]*graft
	forbidden := 0
	for i := range roots {
		var err error
		if roots[i], err = decodeRoot(r.save.State[i]); err != nil {
			return err
		}
		grafts[i] = newGraft(r.timeline.roots[i], func(h storage.Handle) storage.Handle {
			h, ok := r.follow(h, i == cosmetic)
			if !ok {
				forbidden++
			}
			return h
		})
		r.claimTables(grafts[i], roots[i], i == cosmetic)
	}
	var moves []move
	for _, root := range roots {
		moves = append(moves, r.takeRenamed(root)...)
	}
	for _, g := range grafts {
		g.finish()
	}
	for _, m := range moves {
		g := grafts[side(m.owner.Cosmetic())]
		m.to.Set(state.Entity(m.owner), g.copy(m.value, nil))
		g.finish()
	}
	if forbidden > 0 {
		r.lose("the simulation's state cannot name entities that are now cosmetic, as it does %d times", forbidden)
	}
	return nil
}

// claimTables pairs each saved table with the live one of its name.
func (r *restoration) claimTables(g *graft, saved *state.Table, isCosmetic bool) {
	for key, v := range saved.All() {
		name := key.Text()
		mod, ofMod := strings.CutPrefix(name, modStatePrefix)
		switch {
		case g.root.Get(key).Table() != nil || strings.HasPrefix(name, profilePrefix):
			g.pair(v.Table(), r.State(name, isCosmetic))
		case v.Table().Size() == 0:
		case ofMod && !r.hasMod(mod):
			r.lose("mod %.80s is gone, with its state", mod)
		default:
			r.lose("the plugin that keeps the state %.80q is gone", name)
		}
	}
}

// A move is what a plugin keeps about an entity that has changed sides.
type move struct {
	to    *state.Table
	owner storage.Handle
	value state.Value
}

// takeRenamed removes what is kept about the entities whose handles did not survive.
// A plugin keeps such things by handle, in a table that has one name on both sides.
func (r *restoration) takeRenamed(saved *state.Table) (moves []move) {
	if len(r.renamed) == 0 {
		return nil
	}
	for name, table := range saved.All() {
		sim, cos := r.timeline.roots[simulation].Get(name).Table(), r.timeline.roots[cosmetic].Get(name).Table()
		if sim == nil || cos == nil {
			continue
		}
		for key, v := range table.Table().All() {
			if now, renamed := r.renamed[key.Entity()]; renamed {
				if table.Table().Set(key, state.Value{}); now != 0 {
					moves = append(moves, move{[2]*state.Table{sim, cos}[side(now.Cosmetic())], now, v})
				}
			}
		}
	}
	return moves
}
