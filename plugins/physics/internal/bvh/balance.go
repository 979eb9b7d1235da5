package bvh

import "github.com/tnxrun/tnx/systems/geom"

// maxLean bounds the difference in height between two siblings. Area alone would let
// coincident or nested leaves make a list.
const maxLean = 12

// bestSibling descends for as long as a child could be a cheaper partner than its parent.
func (t *Tree[T]) bestSibling(bounds *geom.Bounds) Leaf {
	own, at := area(*bounds), t.root
	joined := area(t.nodes[at].bounds.Union(bounds))
	best, cheapest, inherited := at, joined, 0.0
	for n := &t.nodes[at]; n.height > 0; n = &t.nodes[at] {
		inherited += joined - area(n.bounds)
		var floor, areas [2]float64
		for side, i := range n.children {
			child := &t.nodes[i]
			areas[side] = area(child.bounds.Union(bounds))
			cost := inherited + areas[side]
			if cost <= cheapest {
				best, cheapest = i, cost
			}
			floor[side] = cost
			if child.height > 0 {
				floor[side] = inherited + (areas[side] - area(child.bounds)) + own
			}
		}
		side := 0
		if floor[1] < floor[0] || floor[1] == floor[0] && t.offset(n.children[1], bounds) < t.offset(n.children[0], bounds) {
			side = 1
		}
		if floor[side] > cheapest {
			break
		}
		at, joined = n.children[side], areas[side]
	}
	return best
}

// offset grows with the distance between two centres.
func (t *Tree[T]) offset(i Leaf, bounds *geom.Bounds) float64 {
	n := &t.nodes[i].bounds
	d := n.Lo.Add(n.Hi).Sub(bounds.Lo.Add(bounds.Hi))
	return d.Dot(d)
}

// refitUp refits a node and those above it, until one is left as it was.
func (t *Tree[T]) refitUp(i Leaf) {
	for ; i != 0; i = t.nodes[i].parent {
		n := &t.nodes[i]
		bounds, height := n.bounds, n.height
		t.rotate(i)
		t.refit(i)
		if n.bounds == bounds && n.height == height {
			return
		}
	}
}

func (t *Tree[T]) refit(i Leaf) {
	n := &t.nodes[i]
	a, b := &t.nodes[n.children[0]], &t.nodes[n.children[1]]
	n.bounds, n.height = a.bounds.Union(&b.bounds), 1+max(a.height, b.height)
}

// rotate swaps one child of a node with a child of the other, if that saves area or
// lifts a branch that hangs too low.
func (t *Tree[T]) rotate(i Leaf) {
	var down, up Leaf
	saving, pair := 0.0, t.nodes[i].children
	for side, candidate := range pair {
		uncle, branch := &t.nodes[candidate], &t.nodes[pair[1-side]]
		if branch.height == 0 {
			continue
		}
		for k, nephew := range branch.children {
			lifted, stays := &t.nodes[nephew], &t.nodes[branch.children[1-k]]
			if branch.height > uncle.height+maxLean && lifted.height >= stays.height {
				t.swap(candidate, nephew)
				t.rotate(pair[1-side])
				t.refit(pair[1-side])
				return
			}
			saved := area(branch.bounds) - area(uncle.bounds.Union(&stays.bounds))
			if saved > saving && max(uncle.height, stays.height) < lifted.height+maxLean {
				down, up, saving = candidate, nephew, saved
			}
		}
	}
	if down != 0 {
		t.swap(down, up)
	}
}

func (t *Tree[T]) swap(uncle, nephew Leaf) {
	top, branch := t.nodes[uncle].parent, t.nodes[nephew].parent
	t.replace(top, uncle, nephew)
	t.replace(branch, nephew, uncle)
	t.refit(branch)
}

// area returns half of the surface area, which is the cost of a node.
func area(b geom.Bounds) float64 {
	size := b.Hi.Sub(b.Lo)
	return size.Dot(geom.Vec{X: size.Y, Y: size.Z, Z: size.X})
}
