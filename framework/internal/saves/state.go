package saves

import (
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/graph"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/storage"
)

// decodeTables reads the canonical encodings of two roots.
func decodeTables(data [2][]byte) (*graph.Graph, error) {
	var roots [2]*heap.Table
	for i := range roots {
		root, err := new(state.Journal).DecodeCanonical(data[i])
		if err != nil {
			return nil, err
		}
		roots[i] = (*heap.Table)(root)
	}
	return graph.FromTables(roots)
}

func decodeState(save *format.Save) (*graph.Graph, error) {
	if save.Version == 1 {
		return decodeTables(save.Tables)
	}
	return graph.Decode(save.State)
}

func (r *restoration) restoreState() error {
	saved, err := decodeState(r.File)
	if err != nil {
		return err
	}
	forbidden := 0
	losses, err := saved.Restore(graph.World{
		Roots: r.Roots(), Claim: r.claimTable, Renamed: r.renamed,
		Follow: func(h storage.Handle, cosmeticHolder bool) storage.Handle {
			h, ok := r.currentHandle(h, cosmeticHolder)
			if !ok {
				forbidden++
			}
			return h
		},
	})
	r.losses = append(r.losses, losses...)
	if forbidden > 0 {
		r.lose("the simulation's state cannot name entities that are now cosmetic, as it does %d times", forbidden)
	}
	return err
}

// claimTable returns the live table that has the name of a saved one, or nil.
func (r *restoration) claimTable(name string, isCosmetic, empty bool) *heap.Table {
	root := r.Roots()[0]
	if isCosmetic {
		root = r.Roots()[1]
	}
	// State that a plugin keeps for one mod ends with that mod's name.
	mod := name[strings.LastIndex(name, ".")+1:]
	switch {
	case root.Get(heap.String(name)).Table() != nil || r.external(name):
		return (*heap.Table)(r.State(name, isCosmetic))
	case empty:
	case mod != name && !r.hasMod(mod) && slices.ContainsFunc(r.File.Mods, func(m format.Mod) bool { return m.Name == mod }):
		r.lose("mod %.80s is gone, with its state", mod)
	default:
		r.lose("the plugin that keeps the state %.80q is gone, or does not ask for it while loading", name)
	}
	return nil
}
