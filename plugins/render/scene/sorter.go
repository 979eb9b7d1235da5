package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/tnxrun/tnx/systems/geom"
)

// A sorter puts the blended triangles of one mesh in order from back to front.
//
// A triangle on the far side of the mesh is placed by its furthest corner, and one on the near side by
// its nearest. Where the two overlap, the far one then always comes first, so the order is exact for a
// convex mesh and for pieces at separate depths. Ties go by position, and never by the order in the file.
type sorter struct {
	mesh      *Mesh
	triangles []triangle
	// order is for the view. Each has a depth in its upper half, and an index into triangles in its lower.
	order []uint64
	view  view
}

type triangle struct {
	// first is its place in the mesh's Indices.
	first uint32
	// outwards is a normal that points away from what the mesh encloses.
	outwards Float3
}

// A view is a camera in the coordinates of a mesh.
type view struct {
	// eye is a position, or for an orthographic camera the direction in which that lies.
	eye          geom.Vec
	orthographic bool
	// nearness has a greater dot product with a point that is closer.
	nearness geom.Vec
}

func (i *Instance) view(c *Camera) view {
	axes, scale := i.Axes(), i.Scale.Vec()
	behind := axes.Local(c.Rotation.Axes()[2])
	eye := axes.Local(c.Position.Sub(i.Position.Vec()))
	if c.Orthographic {
		eye = behind
	}
	return view{eye.Mul(i.InverseScale()), c.Orthographic, behind.Mul(scale)}
}

func newSorter(mesh *Mesh, parts []Part) *sorter {
	s := &sorter{mesh: mesh}
	for _, part := range parts {
		for first := part.First; first < part.End; first += 3 {
			s.triangles = append(s.triangles, triangle{first: uint32(first)})
		}
	}
	slices.SortFunc(s.triangles, s.compare)
	var centre geom.Vec
	for _, t := range s.triangles {
		a, b, c := s.corners(t)
		centre = centre.Along(a.Add(b).Add(c), 1/float64(3*len(s.triangles)))
	}
	// The volume is negative if the mesh is wound inside out, as a mirrored export is.
	volume := 0.0
	for _, t := range s.triangles {
		a, b, c := s.corners(t)
		volume += b.Sub(a).Cross(c.Sub(a)).Dot(a.Sub(centre))
	}
	for i, t := range s.triangles {
		a, b, c := s.corners(t)
		normal, side := b.Sub(a).Cross(c.Sub(a)).Unit(), volume
		if s.vertex(t, 0).OneSided {
			side = normal.Dot(a.Sub(centre)) // It may be the inner half of a wall, whose winding points in.
		}
		normal = normal.Scale(math.Copysign(1, side))
		s.triangles[i].outwards = Float3{float32(normal.X), float32(normal.Y), float32(normal.Z)}
	}
	return s
}

func (s *sorter) vertex(t triangle, corner uint32) *Vertex {
	return &s.mesh.Vertices[s.mesh.Indices[t.first+corner]]
}

func (s *sorter) corners(t triangle) (a, b, c geom.Vec) {
	return s.vertex(t, 0).Position.Vec(), s.vertex(t, 1).Position.Vec(), s.vertex(t, 2).Position.Vec()
}

func (s *sorter) compare(t, u triangle) int {
	for corner := range uint32(3) {
		if order := slices.Compare(s.vertex(t, corner).Position[:], s.vertex(u, corner).Position[:]); order != 0 {
			return order
		}
	}
	return cmp.Compare(s.vertex(t, 0).Color, s.vertex(u, 0).Color)
}

func (s *sorter) sort(v view) {
	if s.order != nil && v == s.view {
		return
	}
	s.order, s.view = s.order[:0], v
	for i, t := range s.triangles {
		a, b, c := s.corners(t)
		toEye := v.eye
		if !v.orthographic {
			toEye = toEye.Sub(a)
		}
		na, nb, nc := a.Dot(v.nearness), b.Dot(v.nearness), c.Dot(v.nearness)
		nearness := min(na, nb, nc)
		if t.outwards.Vec().Dot(toEye) > 0 {
			nearness = max(na, nb, nc)
		}
		s.order = append(s.order, uint64(ordered(float32(nearness)))<<32|uint64(i))
	}
	slices.Sort(s.order)
}

// ordered returns an integer that sorts as a float does.
func ordered(v float32) uint32 {
	bits := math.Float32bits(v)
	if bits>>31 != 0 {
		return ^bits
	}
	return bits | 1<<31
}

// maxRuns bounds the draw calls of a mesh whose textures alternate in depth. One that needs
// more is drawn a part at a time.
const maxRuns = 64

// appendSorted adds the triangles of the blended parts to indices, from back to front. It
// returns a Part for each run of them that has one surface.
func (s *sorter) appendSorted(indices []uint32, parts []Part, v view) (_ []uint32, runs []Part) {
	s.sort(v)
	type placed struct {
		first uint32
		part  int
	}
	list, changes := make([]placed, len(s.order)), 0
	// rank numbers the parts as they are met, from 1.
	rank, met := make([]int, len(parts)), 0
	for i, key := range s.order {
		first := s.triangles[uint32(key)].first
		part, _ := slices.BinarySearchFunc(parts, int(first), func(p Part, first int) int { return cmp.Compare(p.End-1, first) })
		list[i] = placed{first, part}
		if i == 0 || part != list[i-1].part {
			changes++
		}
		if rank[part] == 0 {
			met++
			rank[part] = met
		}
	}
	if changes > maxRuns {
		slices.SortStableFunc(list, func(a, b placed) int { return rank[a.part] - rank[b.part] })
	}
	for i, t := range list {
		if i == 0 || t.part != list[i-1].part {
			runs = append(runs, Part{Span{First: len(indices)}, parts[t.part].Surface})
		}
		indices = append(indices, s.mesh.Indices[t.first:][:3]...)
		runs[len(runs)-1].End = len(indices)
	}
	return indices, runs
}
