package gltf

import (
	"slices"
	"strconv"

	"github.com/tnxrun/tnx/systems/geom"
)

// A Primitive is triangles of one material, on one node.
type Primitive struct {
	Node int
	// Name is the node's, or else its mesh's.
	Name string
	// Material is -1 for the default one.
	Material int
	// Indices has three for each triangle, anticlockwise from the front.
	Indices []uint32
	// Vertices has only those that are used.
	Vertices []Vertex
	// Bounds is around them at rest.
	Bounds geom.Bounds
	// Mapped says whether it has the coordinates that its material's textures need.
	Mapped bool
}

// A Vertex is in the model's space at rest, unless its Scene has Joints, which then take it there.
type Vertex struct {
	// Normal is zero if the file gives none.
	Position, Normal geom.Vec
	// Color is linear, and UV is for each of the material's Mappings, before its transform.
	Color [4]float32
	UV    [2][2]float32
	// Weights adds up to 1, if the Scene has Joints.
	Joints  [4]uint16
	Weights [4]float32
}

// The modes of a primitive that have triangles.
const (
	triangles = 4 + iota
	strip
	fan
)

// read fills in a primitive, or leaves it with no Indices. The offset is within its node.
func (s *Scene) read(p *Primitive, written *primitive, offset *Affine) error {
	p.Material = written.Material.index()
	if err := s.charge(1); err != nil {
		return err
	}
	mode := or(written.Mode, triangles)
	if mode > fan {
		return corrupt("the mesh of nodes[%d] has the unknown mode %d", p.Node, mode)
	}
	if mode < triangles {
		s.file.skip("points and lines")
		return nil
	}
	if written.Attributes["POSITION"] == 0 {
		s.file.skip("primitives that have no positions")
		return nil
	}
	positions, err := s.file.table(written.Attributes["POSITION"], "VEC3")
	if err != nil {
		return err
	}
	p.Indices, err = s.triangulate(written.Indices, mode, positions.len())
	if err != nil || len(p.Indices) == 0 {
		return err
	}
	a := attributes{File: s.file, named: written.Attributes, count: positions.len(), used: s.renumber(p.Indices, positions.len())}
	p.Vertices = make([]Vertex, len(a.used))
	for i, from := range a.used {
		p.Vertices[i] = Vertex{Position: vec(positions.at(from)), Color: [4]float32{1, 1, 1, 1}}
	}
	if s.looks {
		s.readLooks(p, &a)
	}
	if err := s.morph(p, written, &a); err != nil {
		return err
	}
	if s.file.doc.Nodes[p.Node].Skin != 0 && written.Attributes["JOINTS_0"] != 0 && written.Attributes["WEIGHTS_0"] != 0 {
		err = s.bend(p, &a)
	} else {
		err = s.attach(p, offset)
	}
	switch {
	case a.err != nil:
		return a.err
	case err == nil && (!bounded(p.Bounds.Lo) || !bounded(p.Bounds.Hi)):
		return corrupt("nodes[%d] has a vertex further than %g from the origin", p.Node, maxCoordinate)
	}
	return err
}

// triangulate returns three indices for each triangle. A strip's triangles that have no area only join its runs, and are left out.
func (s *Scene) triangulate(accessor ref, mode whole, vertices int) ([]uint32, error) {
	listed, err := s.file.table(accessor, "SCALAR")
	if err != nil {
		return nil, err
	}
	corners := vertices
	if accessor != 0 {
		corners = listed.len()
	}
	count := max(corners-2, 0)
	if mode == triangles {
		count = corners / 3
	}
	if corners > 0 && count == 0 || mode == triangles && corners%3 != 0 {
		s.file.skip("triangles that lack a corner")
	}
	if err := s.charge(max(count-1, 0)); err != nil { // The primitive itself has counted as one.
		return nil, err
	}
	indices := make([]uint32, 0, 3*count)
	for i := range count {
		t := [3]int{3 * i, 3*i + 1, 3*i + 2}
		switch mode {
		case strip:
			t = [3]int{i, i + 1 + i%2, i + 2 - i%2}
		case fan:
			t = [3]int{i + 1, i + 2, 0}
		}
		for k := 0; k < len(t) && accessor != 0; k++ {
			v := listed.numbers[t[k]]
			if v < 0 || v >= float32(vertices) {
				return nil, corrupt("accessors[%d] has the index %.0f, and there are only %d vertices", accessor.index(), v, vertices)
			}
			t[k] = int(v)
		}
		if mode != strip || t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
			indices = append(indices, uint32(t[0]), uint32(t[1]), uint32(t[2]))
		}
	}
	return indices, nil
}

// renumber makes indices count only the vertices that they use, and returns the old index of each.
// Primitives may each use a few of one long list, and must not each pay for it all.
func (s *Scene) renumber(indices []uint32, vertices int) (used []int) {
	if len(s.slots) < vertices {
		s.slots = make([]int32, vertices)
	}
	for i, old := range indices {
		if s.slots[old] == 0 {
			used = append(used, int(old))
			s.slots[old] = int32(len(used))
		}
		indices[i] = uint32(s.slots[old] - 1)
	}
	for _, old := range used {
		s.slots[old] = 0
	}
	return used
}

// attributes reads the accessors of one primitive, and keeps the first error.
type attributes struct {
	*File
	named map[string]ref
	// count is how many elements each must have, and used says which of them the primitive's Vertices are.
	count int
	used  []int
	err   error
}

// each calls yield with the element for each vertex, and reports whether there is such an accessor.
func (a *attributes) each(r ref, types []string, yield func(vertex int, element []float32)) bool {
	if r == 0 || a.err != nil {
		return false
	}
	t, err := a.table(r, types...)
	if err == nil && t.len() < a.count {
		err = corrupt("accessors[%d] has %d elements for %d vertices", r.index(), t.len(), a.count)
	}
	a.err = err
	for i := 0; i < len(a.used) && err == nil; i++ {
		yield(i, t.at(a.used[i]))
	}
	return err == nil
}

var vec2, vec3, vec4, colors = []string{"VEC2"}, []string{"VEC3"}, []string{"VEC4"}, []string{"VEC3", "VEC4"}

func (s *Scene) readLooks(p *Primitive, a *attributes) {
	a.each(a.named["NORMAL"], vec3, func(i int, v []float32) { p.Vertices[i].Normal = vec(v) })
	a.each(a.named["COLOR_0"], colors, func(i int, v []float32) { copy(p.Vertices[i].Color[:], v) })
	p.Mapped = true
	for k, m := range s.file.mappings(p.Material) {
		found := a.each(a.named["TEXCOORD_"+strconv.Itoa(m.set)], vec2, func(i int, v []float32) { p.Vertices[i].UV[k] = [2]float32(v) })
		p.Mapped = p.Mapped && found
	}
}

// morph adds the morph targets, by the weights that they have at rest.
func (s *Scene) morph(p *Primitive, written *primitive, a *attributes) error {
	n := &s.file.doc.Nodes[p.Node]
	weights := n.Weights
	if weights == nil {
		weights = s.file.doc.Meshes[n.Mesh.index()].Weights
	}
	weights = weights[:min(len(weights), len(written.Targets))]
	const perTriangle = 64 // A target does far less for a vertex than all the rest does.
	if err := s.charge(len(weights) / perTriangle); err != nil {
		return err
	}
	for t, weight := range weights {
		if weight == 0 {
			continue
		}
		if err := s.charge(len(p.Vertices) / perTriangle); err != nil {
			return err
		}
		a.each(written.Targets[t]["POSITION"], vec3, func(i int, v []float32) { p.Vertices[i].Position = p.Vertices[i].Position.Along(vec(v), weight) })
		if s.looks && a.named["NORMAL"] != 0 {
			a.each(written.Targets[t]["NORMAL"], vec3, func(i int, v []float32) { p.Vertices[i].Normal = p.Vertices[i].Normal.Along(vec(v), weight) })
		}
	}
	return nil
}

// attach puts a rigid primitive where its node rests. If that moves, it is given a joint.
func (s *Scene) attach(p *Primitive, offset *Affine) (err error) {
	n := &s.skeleton.Nodes[p.Node]
	rest := n.Rest.After(offset)
	place, joint := &rest, uint16(0)
	if n.Moves {
		bind, ok := n.Rest.inverse()
		if !ok { // A clip may grow it from nothing, so it stays in its node's space.
			place = offset
		}
		joint, err = s.joint(Joint{p.Node, bind})
	}
	for i := range p.Vertices {
		v := &p.Vertices[i]
		p.include(i, rest.Apply(v.Position))
		v.move(place)
		v.Joints[0], v.Weights[0] = joint, 1
	}
	if place.Mirrors() {
		p.flip()
	}
	return err
}

func (v *Vertex) move(a *Affine) { v.Position, v.Normal = a.Apply(v.Position), a.Normal(v.Normal) }

// include widens Bounds to where a vertex rests.
func (p *Primitive) include(vertex int, at geom.Vec) {
	if vertex == 0 {
		p.Bounds = geom.Bounds{Lo: at, Hi: at}
	}
	p.Bounds = geom.Bounds{Lo: p.Bounds.Lo.Min(at), Hi: p.Bounds.Hi.Max(at)}
}

func (p *Primitive) flip() {
	for t := range slices.Chunk(p.Indices, 3) {
		t[1], t[2] = t[2], t[1]
	}
}
