package gltf

import (
	"slices"
	"strconv"
)

// A boundSkin is the joints of a skin, each with its transform at rest, and its index in the Scene's Joints or 0.
type boundSkin struct {
	joints  []Joint
	rest    []Affine
	indices []uint16
}

func (s *Scene) skin(r ref) (*boundSkin, error) {
	if b := s.skins[r]; b != nil {
		return b, nil
	}
	written := &s.file.doc.Skins[r.index()]
	binds, err := s.file.table(written.InverseBindMatrices, "MAT4")
	switch {
	case err != nil:
		return nil, err
	case written.InverseBindMatrices != 0 && binds.len() < len(written.Joints):
		return nil, corrupt("skins[%d] has %d joints, and %d matrices", r.index(), len(written.Joints), binds.len())
	}
	if err := s.charge(len(written.Joints)); err != nil {
		return nil, err
	}
	b := &boundSkin{indices: make([]uint16, len(written.Joints))}
	for i, node := range written.Joints {
		j := Joint{node.index(), Identity}
		if i < binds.len() {
			j.Bind = affine(binds.at(i))
		}
		b.joints, b.rest = append(b.joints, j), append(b.rest, s.skeleton.Nodes[j.Node].Rest.After(&j.Bind))
	}
	s.skins[r] = b
	return b, nil
}

// maxInfluenceSets is how many of JOINTS_n are read, to find a vertex's four strongest.
const maxInfluenceSets = 8

// readInfluences leaves indices into the skin's joints in the vertices.
func (s *Scene) readInfluences(p *Primitive, a *attributes, joints int) {
	listed := make([][4]float32, len(p.Vertices))
	for set := range maxInfluenceSets {
		number := strconv.Itoa(set)
		if !a.each(a.named["JOINTS_"+number], vec4, func(i int, v []float32) { listed[i] = [4]float32(v) }) {
			return
		}
		a.each(a.named["WEIGHTS_"+number], vec4, func(i int, weights []float32) {
			v := &p.Vertices[i]
			for k, weight := range weights {
				if weight <= 0 {
					continue
				}
				if joint := listed[i][k]; joint < 0 || joint >= float32(min(joints, 1<<16)) {
					a.err = corrupt("nodes[%d] has a vertex on joint %.0f, and its skin has only %d", p.Node, joint, joints)
					return
				}
				weakest := slices.Index(v.Weights[:], slices.Min(v.Weights[:]))
				if v.Weights[weakest] > 0 {
					s.file.skip("the weakest bones of a vertex that has more than four")
				}
				if weight > v.Weights[weakest] {
					v.Joints[weakest], v.Weights[weakest] = uint16(listed[i][k]), weight
				}
			}
		})
	}
}

// bend gives a skinned primitive its joints, or in a model that never moves, bends it once to its pose at rest.
// Its own node's transform counts for nothing.
func (s *Scene) bend(p *Primitive, a *attributes) error {
	r := s.file.doc.Nodes[p.Node].Skin
	skin, err := s.skin(r)
	if err != nil {
		return err
	}
	if len(skin.joints) == 0 {
		return corrupt("skins[%d] has no joints", r.index())
	}
	s.readInfluences(p, a, len(skin.joints))
	mirrored := make([]bool, len(p.Vertices))
	for i := range p.Vertices {
		v := &p.Vertices[i]
		rest := skin.mix(v)
		p.include(i, rest.Apply(v.Position))
		if s.Joints == nil {
			v.move(&rest)
			mirrored[i] = rest.Mirrors()
			continue
		}
		v.Normal = v.Normal.Unit()
		for k, joint := range v.Joints {
			if skin.indices[joint] == 0 {
				skin.indices[joint], err = s.joint(skin.joints[joint])
				if err != nil {
					return err
				}
			}
			v.Joints[k] = skin.indices[joint]
		}
	}
	for t := range slices.Chunk(p.Indices, 3) {
		if mirrored[t[0]] {
			t[1], t[2] = t[2], t[1]
		}
	}
	return nil
}

// mix makes a vertex's weights add up to 1, and returns its transform at rest. One with no weights follows the first joint.
func (b *boundSkin) mix(v *Vertex) (sum Affine) {
	total := float64(v.Weights[0]) + float64(v.Weights[1]) + float64(v.Weights[2]) + float64(v.Weights[3])
	if total == 0 {
		v.Weights[0], total = 1, 1
	}
	for k, joint := range v.Joints {
		weight, rest := float64(v.Weights[k])/total, &b.rest[joint]
		v.Weights[k] = float32(weight)
		if weight > 0 {
			sum.Origin = sum.Origin.Along(rest.Origin, weight)
			for axis := range sum.Axes {
				sum.Axes[axis] = sum.Axes[axis].Along(rest.Axes[axis], weight)
			}
		}
	}
	return sum
}
