package gltf

import (
	"cmp"
	"slices"
)

// maxNodes and maxDepth bound the work of a pose, and of finding one node in it.
const maxNodes, maxDepth = 1 << 16, 1 << 10

// A Skeleton is a file's nodes, and the clips that move them. It never changes, and keeps nothing else of the file.
type Skeleton struct {
	Nodes []Node
	// Clips starts with one that has no name and no length, and stands for the pose at rest.
	Clips []Clip
	// order has the nodes with parents before children, and moving has those of them that move.
	order, moving []int
	// Bytes is about the memory that it takes.
	Bytes int
}

// A Node is a bone, or an object.
type Node struct {
	Name string
	// Parent is -1 for a root.
	Parent int
	// Rest takes it to the model's space while no clip plays.
	Rest Affine
	// Moves is set if some clip moves it, or an ancestor.
	Moves bool
	// Depth counts its ancestors.
	Depth int

	local    Affine
	parts    placement
	animated bool
}

// A Moment is a time in one of a skeleton's clips.
type Moment struct {
	Clip    int
	Seconds float64
}

// A Pose is a Moment, mixed with a fraction of another that is Fading out.
type Pose struct {
	Moment
	From   Moment
	Fading float64
}

// Skeleton reads the nodes, at rest.
func (f *File) Skeleton() (*Skeleton, error) {
	nodes := f.doc.Nodes
	if len(nodes) > maxNodes {
		return nil, tooLarge(maxNodes, "nodes")
	}
	const bytesEach = 400
	s := &Skeleton{Nodes: make([]Node, len(nodes)), Clips: make([]Clip, 1), Bytes: bytesEach * len(nodes)}
	for i := range nodes {
		s.Nodes[i] = newNode(&nodes[i])
	}
	for i := range nodes {
		for _, child := range nodes[i].Children {
			if s.Nodes[child.index()].Parent >= 0 {
				return nil, corrupt("nodes[%d] is a child twice", child.index())
			}
			s.Nodes[child.index()].Parent = i
		}
	}
	for i := range nodes {
		if s.Nodes[i].Parent < 0 {
			s.order = append(s.order, i)
		}
	}
	for at := 0; at < len(s.order); at++ {
		n := &s.Nodes[s.order[at]]
		if n.Depth >= maxDepth {
			return nil, tooLarge(maxDepth, "levels of nodes")
		}
		for _, r := range nodes[s.order[at]].Children {
			child := &s.Nodes[r.index()]
			child.Rest, child.Depth, s.order = n.Rest.After(&child.local), n.Depth+1, append(s.order, r.index())
		}
	}
	if len(s.order) < len(nodes) {
		return nil, corrupt("nodes[%d] is its own ancestor", s.inCycle())
	}
	return s, nil
}

// inCycle returns a node that is its own ancestor. Only a cycle's nodes and their descendants have a parent and no Depth.
func (s *Skeleton) inCycle() int {
	node := slices.IndexFunc(s.Nodes, func(n Node) bool { return n.Parent >= 0 && n.Depth == 0 })
	for range s.Nodes {
		node = s.Nodes[node].Parent
	}
	return node
}

func newNode(n *node) Node {
	scale, rotation := or(n.Scale, floats3{1, 1, 1}), or(n.Rotation, floats4{3: 1})
	parts := placement{vec(n.Translation[:]), quat(rotation[:]).Unit(), vec(scale[:])}
	local := parts.affine()
	if n.Matrix != nil && (affine(n.Matrix[:]) != Identity) {
		local = affine(n.Matrix[:])
		parts = local.placement()
	}
	return Node{Name: n.Name, Parent: -1, Rest: local, local: local, parts: parts}
}

// local returns a node's transform to its parent's space.
func (s *Skeleton) local(node int, p *Pose) Affine {
	n := &s.Nodes[node]
	if !n.animated {
		return n.local
	}
	parts := s.Clips[p.Clip].place(node, n.parts, p.Seconds)
	if p.Fading > 0 {
		from := s.Clips[p.From.Clip].place(node, n.parts, p.From.Seconds)
		parts = parts.towards(&from, p.Fading)
	}
	return parts.affine()
}

// Place returns a node's transform to the model's space, in a pose. Its work is in proportion to the node's depth.
func (s *Skeleton) Place(node int, p Pose) Affine {
	n := &s.Nodes[node]
	if !n.Moves {
		return n.Rest
	}
	local := s.local(node, &p)
	if n.Parent < 0 {
		return local
	}
	parent := s.Place(n.Parent, p)
	return parent.After(&local)
}

// AtRest returns the Rest of each node.
func (s *Skeleton) AtRest() []Affine {
	places := make([]Affine, len(s.Nodes))
	for i := range places {
		places[i] = s.Nodes[i].Rest
	}
	return places
}

// PlaceAll is Place for every node that moves, in a list that AtRest has made.
func (s *Skeleton) PlaceAll(places []Affine, p Pose) {
	for _, node := range s.moving {
		places[node] = s.local(node, &p)
		if parent := s.Nodes[node].Parent; parent >= 0 {
			places[node] = places[parent].After(&places[node])
		}
	}
}

// A Clip moves some of the nodes.
type Clip struct {
	// Name is unlike that of any other.
	Name   string
	Length float64
	// channels is in order of node.
	channels []channel
}

// place changes the parts of a node that the clip has channels for.
func (c *Clip) place(node int, p placement, seconds float64) placement {
	first, _ := slices.BinarySearchFunc(c.channels, node, func(c channel, node int) int { return cmp.Compare(c.node, node) })
	for i := first; i < len(c.channels) && c.channels[i].node == node; i++ {
		switch channel := &c.channels[i]; channel.path {
		case translation:
			p.translation = channel.sample(seconds).V
		case rotation:
			p.rotation = channel.sample(seconds).Unit()
		case scale:
			p.scale = channel.sample(seconds).V
		}
	}
	return p
}
