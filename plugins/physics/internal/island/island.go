// Package island groups the bodies that push on each other, so that each group can be solved and
// put to sleep by itself. It is union-find, with bodies and contacts known by number.
package island

import "slices"

// A Graph is the bodies and contacts of one step. The zero Graph is empty.
type Graph struct {
	nodes []node
	edges []edge
	// islands has slices of the other two.
	islands          []Island
	bodies, contacts []int
}

// An Island has its bodies and contacts in the order that they were added.
type Island struct{ Bodies, Contacts []int }

// An island's root is its lowest body. Islands threads a list of the bodies and one of the contacts
// from there, and none ends a list.
type node struct{ parent, next, firstEdge int }

type edge struct{ contact, body, next int }

const none = -1

// Reset empties the graph, and keeps its memory.
func (g *Graph) Reset() { g.nodes, g.edges = g.nodes[:0], g.edges[:0] }

// AddBody returns the number of a new body, counting from 0.
func (g *Graph) AddBody() int {
	g.nodes = append(g.nodes, node{parent: len(g.nodes), next: none, firstEdge: none})
	return len(g.nodes) - 1
}

// AddContact joins two bodies. For a contact that moves only one, give that one twice.
func (g *Graph) AddContact(contact, a, b int) {
	a, b = g.root(a), g.root(b)
	g.nodes[max(a, b)].parent = min(a, b)
	g.edges = append(g.edges, edge{contact: contact, body: a})
}

func (g *Graph) root(i int) int {
	for g.nodes[i].parent != i {
		g.nodes[i].parent = g.nodes[g.nodes[i].parent].parent
		i = g.nodes[i].parent
	}
	return i
}

// Islands returns them all, in the order of their first bodies. It may be called once between resets.
func (g *Graph) Islands() []Island {
	g.islands, g.bodies, g.contacts = g.islands[:0], slices.Grow(g.bodies[:0], len(g.nodes)), slices.Grow(g.contacts[:0], len(g.edges))
	for i := len(g.nodes) - 1; i >= 0; i-- {
		if root := g.root(i); root != i {
			g.nodes[i].next, g.nodes[root].next = g.nodes[root].next, i
		}
	}
	for i := len(g.edges) - 1; i >= 0; i-- {
		root := &g.nodes[g.root(g.edges[i].body)]
		g.edges[i].next, root.firstEdge = root.firstEdge, i
	}
	for first, root := range g.nodes {
		if root.parent != first {
			continue
		}
		bodies, contacts := len(g.bodies), len(g.contacts)
		for i := first; i != none; i = g.nodes[i].next {
			g.bodies = append(g.bodies, i)
		}
		for i := root.firstEdge; i != none; i = g.edges[i].next {
			g.contacts = append(g.contacts, g.edges[i].contact)
		}
		g.islands = append(g.islands, Island{g.bodies[bodies:], g.contacts[contacts:]})
	}
	return g.islands
}
