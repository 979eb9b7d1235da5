// Package bvh is a dynamic bounding volume hierarchy: a tree of boxes that changes a leaf at a time.
//
// A leaf goes where it adds least surface area, and rotations on the way back up keep
// the area low whatever the order of insertion. So one huge leaf ends near the root, and
// costs the small ones nothing. The shape of the tree depends on its history, and so
// does the order of a search: a caller that needs a defined order sorts.
package bvh

import (
	"slices"

	"github.com/tnxrun/tnx/systems/geom"
)

// A Leaf names an item in a Tree. The zero Leaf is none.
type Leaf int32

// A Tree holds items with bounds. The zero Tree is empty.
type Tree[T any] struct {
	nodes []node // the first is unused
	items []T    // by node
	root  Leaf
	free  []Leaf
	stack []Leaf
}

// A node fills one cache line.
type node struct {
	bounds   geom.Bounds
	parent   Leaf
	children [2]Leaf
	height   int32 // 0 for a leaf
}

// Insert adds an item.
func (t *Tree[T]) Insert(bounds geom.Bounds, item T) Leaf {
	leaf := t.allocate(node{bounds: bounds})
	t.items[leaf] = item
	if t.root == 0 {
		t.root = leaf
		return leaf
	}
	sibling := t.bestSibling(&bounds)
	above := t.nodes[sibling].parent
	branch := t.allocate(node{children: [2]Leaf{sibling, leaf}})
	t.replace(above, sibling, branch)
	t.nodes[sibling].parent, t.nodes[leaf].parent = branch, branch
	t.refitUp(branch)
	return leaf
}

// Remove takes an item out.
func (t *Tree[T]) Remove(leaf Leaf) {
	var none T
	t.items[leaf], t.free = none, append(t.free, leaf)
	branch := t.nodes[leaf].parent
	if branch == 0 {
		t.root = 0
		return
	}
	pair, above := t.nodes[branch].children, t.nodes[branch].parent
	t.replace(above, branch, pair[0]^pair[1]^leaf)
	t.free = append(t.free, branch)
	t.refitUp(above)
}

// AppendOverlapping appends the items whose bounds meet the given ones. It goes breadth first, so
// that a whole level of nodes is fetched from memory at once. The scratch memory is the caller's, so
// that several can search one tree together.
func (t *Tree[T]) AppendOverlapping(scratch *[]Leaf, found []T, bounds *geom.Bounds) []T {
	if t.root == 0 {
		return found
	}
	room := slices.Grow((*scratch)[:0], 2*len(t.nodes)+4)
	*scratch = room
	queue, leaves := room[:len(t.nodes)+2], room[len(t.nodes)+2:cap(room)]
	queue[0] = t.root
	hits := 0
	for head, tail := 0, 1; head < tail; head++ {
		n := &t.nodes[queue[head]]
		meets, branch := 0, int(uint32(-n.height)>>31)
		if n.bounds.Overlaps(bounds) {
			meets = 1 // As a number, so that no branch is mispredicted and cache misses overlap.
		}
		queue[tail], queue[tail+1], leaves[hits] = n.children[0], n.children[1], queue[head]
		tail, hits = tail+2*(meets&branch), hits+meets&^branch
	}
	for _, leaf := range leaves[:hits] {
		found = append(found, t.items[leaf])
	}
	return found
}

// Cast visits the items whose bounds a moving box, with some half extents, enters up to a limit.
// Each visit returns the limit for the rest.
func (t *Tree[T]) Cast(origin, half, dir geom.Vec, limit float64, visit func(T) float64) {
	if t.root == 0 {
		return
	}
	t.stack = append(t.stack[:0], t.root)
	for stack := t.stack; len(stack) > 0; t.stack = stack {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		n := &t.nodes[i]
		grown := geom.Bounds{Lo: n.bounds.Lo.Sub(half), Hi: n.bounds.Hi.Add(half)}
		switch _, _, enters := grown.Entry(origin, dir, limit); {
		case !enters:
		case n.height == 0:
			limit = visit(t.items[i])
		default:
			near, far := n.children[0], n.children[1]
			if t.nodes[far].bounds.Lo.Sub(t.nodes[near].bounds.Lo).Dot(dir) < 0 {
				near, far = far, near
			}
			stack = append(stack, far, near)
		}
	}
}

func (t *Tree[T]) allocate(n node) Leaf {
	if last := len(t.free) - 1; last >= 0 {
		i := t.free[last]
		t.nodes[i], t.free = n, t.free[:last]
		return i
	}
	if t.nodes == nil {
		t.nodes, t.items = make([]node, 1), make([]T, 1)
	}
	var none T
	t.nodes, t.items = append(t.nodes, n), append(t.items, none)
	return Leaf(len(t.nodes) - 1)
}

// replace puts a node in the place of a child, or of the root if parent is 0.
func (t *Tree[T]) replace(parent, child, with Leaf) {
	t.nodes[with].parent = parent
	switch pair := &t.nodes[parent].children; {
	case parent == 0:
		t.root = with
	case pair[0] == child:
		pair[0] = with
	default:
		pair[1] = with
	}
}
