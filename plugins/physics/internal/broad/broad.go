// Package broad is the broad phase: it finds the bodies that are close enough to be worth testing.
//
// Each body has fat bounds, larger than it needs, and a list of its neighbours: the bodies that it
// can collide with whose fat bounds overlap its own. While a body stays inside its fat bounds the
// lists hold, so only one that leaves them searches a tree.
//
// There is a tree for each class and lowest layer, so a heap of bodies that cannot collide with
// each other is never searched by its own members. Lists are by rank, whatever the trees' history.
package broad

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/bvh"
	"github.com/tnxrun/tnx/systems/geom"
)

// A Proxy is what a body's neighbours look at. It fills one cache line, and is best kept in an array.
type Proxy[B any] struct {
	// Swept holds all that the body can touch in this step.
	Swept geom.Bounds
	// Rank orders the bodies. No two in a Phase may share one.
	Rank uint64
	Body B
}

// ByRank compares two proxies.
func ByRank[B any](p, q *Proxy[B]) int { return cmp.Compare(p.Rank, q.Rank) }

// A Node is a body's part of the broad phase, which the body embeds.
type Node[B any] struct {
	*Proxy[B]
	// neighbours is by rank, and is stored in inline while it is short.
	neighbours []*Proxy[B]
	inline     [10]*Proxy[B]
	fat        geom.Bounds
	leaf       bvh.Leaf
	// Filter must not change while the body is in a Phase.
	Filter
}

func (n *Node[B]) node() *Node[B] { return n }

// Placed reports whether the body is in a Phase.
func (n *Node[B]) Placed() bool { return n.leaf != 0 }

// Fits reports whether the body is placed, with fat bounds that still hold its swept ones.
func (n *Node[B]) Fits() bool { return n.leaf != 0 && n.fat.Contains(&n.Swept) }

// Slack returns how much larger a placed body's fat bounds are than its swept ones, summed over the axes.
func (n *Node[B]) Slack() float64 {
	d := n.fat.Hi.Sub(n.fat.Lo).Sub(n.Swept.Hi.Sub(n.Swept.Lo))
	return d.X + d.Y + d.Z
}

// Neighbours returns the body's own list, by rank.
func (n *Node[B]) Neighbours() []*Proxy[B] { return n.neighbours }

// A Body is a pointer to a struct that embeds a Node.
type Body[B any] interface{ node() *Node[B] }

// A Phase holds bodies. The zero Phase is empty.
type Phase[B Body[B]] struct {
	trees []*tree[B]
	// links counts the entries in all lists of neighbours.
	links int
	own   Searcher[B]
}

// A Searcher is the memory for a search. Several may search one Phase at once.
type Searcher[B Body[B]] struct {
	found   []*Proxy[B]
	scratch []bvh.Leaf
}

type tree[B any] struct {
	bvh.Tree[*Proxy[B]]
	class       Class
	lowestLayer int
	// layers has every one that a body here has been in.
	layers uint32
}

func (p *Phase[B]) treeFor(f Filter) *tree[B] {
	lowest := bits.TrailingZeros32(f.Layer)
	for _, t := range p.trees {
		if t.class == f.Class && t.lowestLayer == lowest {
			return t
		}
	}
	p.trees = append(p.trees, &tree[B]{class: f.Class, lowestLayer: lowest})
	return p.trees[len(p.trees)-1]
}

// Place adds a body, or gives it new fat bounds. If the lists already have more than maxLinks
// entries it returns false and leaves them incomplete, so that a heap of bodies in one place
// cannot take all memory. Search and Cast find the body either way.
func (p *Phase[B]) Place(n *Node[B], fat geom.Bounds, maxLinks int) (linked bool) {
	n.fat, linked = fat, p.links <= maxLinks
	if linked { // First, since a search is the quickest way to bring the tree's nodes into the cache.
		found := slices.DeleteFunc(p.Search(&n.fat, n.Mask, n.collides), func(other *Proxy[B]) bool {
			return other == n.Proxy || !n.Collides(other.Body.node().Filter)
		})
		slices.SortFunc(found, ByRank)
		p.relink(n, found)
	}
	t := p.treeFor(n.Filter)
	if n.Placed() {
		t.Remove(n.leaf)
	}
	n.leaf, t.layers = t.Insert(n.fat, n.Proxy), t.layers|n.Layer
	return linked
}

// Remove takes a body out, if it is placed.
func (p *Phase[B]) Remove(n *Node[B]) {
	if n.Placed() {
		p.treeFor(n.Filter).Remove(n.leaf)
		p.relink(n, nil)
		n.leaf = 0
	}
}

// relink replaces a body's neighbours. It walks the old and new lists together, to update the
// lists of the bodies that it loses and gains.
func (p *Phase[B]) relink(n *Node[B], neighbours []*Proxy[B]) {
	for old, now := n.neighbours, neighbours; len(old) > 0 || len(now) > 0; {
		switch {
		case len(old) > 0 && len(now) > 0 && old[0] == now[0]:
			old, now = old[1:], now[1:]
		case len(now) == 0 || len(old) > 0 && old[0].Rank <= now[0].Rank:
			lost := old[0].Body.node()
			i, _ := slices.BinarySearchFunc(lost.neighbours, n.Proxy, ByRank)
			lost.neighbours, old = slices.Delete(lost.neighbours, i, i+1), old[1:]
		default:
			gained := now[0].Body.node()
			i, _ := slices.BinarySearchFunc(gained.neighbours, n.Proxy, ByRank)
			gained.neighbours, now = slices.Insert(gained.neighbours, i, n.Proxy), now[1:]
		}
	}
	p.links += 2 * (len(neighbours) - len(n.neighbours))
	if len(neighbours) <= len(n.inline) {
		n.neighbours = n.inline[:0]
	}
	n.neighbours = append(n.neighbours[:0], neighbours...)
}

// Search returns the bodies of the wanted classes whose fat bounds overlap some bounds. They are in
// no order, may include some that are not in the mask, and are good until the next call on p.
func (p *Phase[B]) Search(bounds *geom.Bounds, mask uint32, wanted func(Class) bool) []*Proxy[B] {
	return p.own.Search(p, bounds, mask, wanted)
}

// Search is Phase.Search, with results that are good until the next call on s.
func (s *Searcher[B]) Search(p *Phase[B], bounds *geom.Bounds, mask uint32, wanted func(Class) bool) []*Proxy[B] {
	s.found = s.found[:0]
	for _, t := range p.trees {
		if t.layers&mask != 0 && wanted(t.class) {
			s.found = t.AppendOverlapping(&s.scratch, s.found, bounds)
		}
	}
	return s.found
}

// Cast visits the bodies whose fat bounds a box with some half extents enters up to a limit, which a
// visit may lower. As with Search, some may not be in the mask.
func (p *Phase[B]) Cast(origin, half, dir geom.Vec, mask uint32, limit *float64, visit func(B)) {
	for _, t := range p.trees {
		if t.layers&mask != 0 {
			t.Cast(origin, half, dir, *limit, func(found *Proxy[B]) float64 {
				visit(found.Body)
				return *limit
			})
		}
	}
}
