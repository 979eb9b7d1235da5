package graph

import (
	"errors"

	"github.com/tnxrun/tnx/framework/state/heap"
)

// A Graph is saved state. Its first two nodes are the roots of the simulation and of the cosmetic side.
type Graph struct{ nodes []*node }

// FromTables returns the graph of two roots that hold only plain data, as those of format 1 do.
func FromTables(roots [2]*heap.Table) (*Graph, error) {
	g, nodes := &Graph{}, map[*heap.Table]*node{}
	var tables []*heap.Table
	convert := func(v heap.Value, cosmetic bool) heap.Value {
		t := v.Table()
		if t == nil {
			return v
		}
		if nodes[t] == nil {
			nodes[t] = &node{kind: heap.KindTable, cosmetic: cosmetic, flags: flagItems, id: uint64(2*len(tables) + 1)}
			g.nodes, tables = append(g.nodes, nodes[t]), append(tables, t)
		}
		return nodes[t].ref()
	}
	convert(roots[0].Value(), false)
	convert(roots[1].Value(), true)
	for i := 0; i < len(tables); i++ {
		n, t := g.nodes[i], tables[i]
		n.list = make([]heap.Value, t.Prefix())
		for index := range n.list {
			n.list[index] = convert(t.Item(index+1), n.cosmetic)
		}
		for key, v := range unlisted(t) {
			n.entries = append(n.entries, entry{key: key, value: convert(v, n.cosmetic)})
		}
	}
	for _, root := range g.nodes[:2] {
		for _, e := range root.entries {
			if named := nodeOf(e.value); named != nil {
				named.id = 0 // It keeps the one that it has from its name.
			}
		}
	}
	return g, g.validate()
}

// validate checks what one node says of another.
func (g *Graph) validate() error {
	if err := g.validateRoots(); err != nil {
		return err
	}
	for _, n := range g.nodes {
		fits := func(v heap.Value, cells bool) bool {
			to := nodeOf(v)
			return to == nil || to != g.nodes[0] && to != g.nodes[1] && !to.isRoot() && (n.cosmetic || !to.cosmetic) &&
				(to.kind == heap.KindTable || v.Is(heap.KindTable) && (to.kind == heap.KindFunction || cells))
		}
		ok := n.meta.IsNil() || n.meta.Is(heap.KindTable) && nodeOf(n.meta).kind == heap.KindTable && fits(n.meta, false)
		for _, v := range n.list {
			ok = ok && fits(v, false)
		}
		for _, e := range n.entries {
			ok = ok && fits(e.key, false) && fits(e.value, n.kind == heap.KindFunction)
		}
		if !ok || n.isRoot() && n.patched() {
			return errMalformed
		}
	}
	return nil
}

func (g *Graph) validateRoots() error {
	for i, root := range g.nodes[:2] {
		ok, seen := root.kind == heap.KindTable && !root.loaded && side(root.cosmetic) == i && len(root.list) == 0, map[*node]bool{nil: true}
		for _, e := range root.entries {
			named := nodeOf(e.value)
			ok = ok && e.key.Is(heap.KindString) && e.value.Is(heap.KindTable) && !seen[named] && named != g.nodes[0] && named != g.nodes[1] &&
				named.kind == heap.KindTable && !named.loaded && named.cosmetic == root.cosmetic && named.flags&flagFrozen == 0
			seen[named] = true
		}
		if !ok {
			return errors.New("its state is not a list of named tables")
		}
	}
	return nil
}
