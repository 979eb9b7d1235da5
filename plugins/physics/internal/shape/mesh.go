package shape

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

var triangleTopology = joined([][]uint8{{0, 1, 2}, {0, 2, 1}})

// addTriangle adds one that is given in a shape's own axes. Its second face is its back.
func (s *Scratch) addTriangle(at *Shape, origin, a, b, c geom.Vec) *piece {
	p := s.add(triangleTopology, 3)
	p.corners[0], p.corners[1], p.corners[2] = origin.Add(at.axes.Apply(a)), origin.Add(at.axes.Apply(b)), origin.Add(at.axes.Apply(c))
	p.normals[0] = at.axes.Apply(b.Sub(a).Cross(c.Sub(a)).Unit())
	p.normals[1], p.bounds = p.normals[0].Neg(), boundsOf(p.corners)
	return p
}

// A Mesh is a Form of triangles, each of which is solid from both sides. They are kept in a tree of
// boxes that is made once, so the cost of touching a mesh follows the triangles that are near.
type Mesh struct {
	positions []geom.Vec
	triangles [][3]int32
	// nodes is depth first, so a branch's first child follows it.
	nodes []meshNode
}

// A meshNode is a leaf of count triangles from index, or else a branch whose second child is at index.
type meshNode struct {
	bounds       geom.Bounds
	index, count int32
}

const (
	leafTriangles = 4
	// Below this depth a node is cut in half by count, which bounds the depth of the tree.
	deepestSpatialCut = 40
	deepestNode       = deepestSpatialCut + 32
)

// NewMesh keeps the positions, and those of the triangles that have an area. It returns nil if none has.
func NewMesh(positions []geom.Vec, triangles [][3]int32) *Mesh {
	m := &Mesh{positions: positions}
	var middles []geom.Vec
	for _, t := range triangles {
		a, b, c := positions[t[0]], positions[t[1]], positions[t[2]]
		if u, v := b.Sub(a), c.Sub(a); u.Cross(v).Len() > 1e-10*(u.Dot(u)+v.Dot(v)) {
			m.triangles, middles = append(m.triangles, t), append(middles, a.Min(b).Min(c).Add(a.Max(b).Max(c)))
		}
	}
	if len(m.triangles) == 0 {
		return nil
	}
	m.nodes = make([]meshNode, 0, len(m.triangles)*3/4)
	m.build(middles, 0, 0)
	return m
}

func (m *Mesh) boundsOf(t [3]int32) geom.Bounds {
	a, b, c := m.positions[t[0]], m.positions[t[1]], m.positions[t[2]]
	return geom.Bounds{Lo: a.Min(b).Min(c), Hi: a.Max(b).Max(c)}
}

// build adds the tree of the triangles from first on that have some middles, by cutting across their longest side.
func (m *Mesh) build(middles []geom.Vec, first, depth int) geom.Bounds {
	self, triangles := len(m.nodes), m.triangles[first:first+len(middles)]
	m.nodes = append(m.nodes, meshNode{m.boundsOf(triangles[0]), int32(first), int32(len(triangles))})
	if len(triangles) <= leafTriangles {
		for _, t := range triangles {
			m.nodes[self].bounds = m.nodes[self].bounds.Union(new(m.boundsOf(t)))
		}
		return m.nodes[self].bounds
	}
	spread, axis := boundsOf(middles), 0
	for i, size := 1, spread.Hi.Sub(spread.Lo); i < 3; i++ {
		if size.At(i) > size.At(axis) {
			axis = i
		}
	}
	split, cut := 0, (spread.Lo.At(axis)+spread.Hi.At(axis))/2
	for i := range middles {
		if middles[i].At(axis) < cut {
			middles[i], middles[split], triangles[i], triangles[split] = middles[split], middles[i], triangles[split], triangles[i]
			split++
		}
	}
	if split == 0 || depth >= deepestSpatialCut {
		split = len(middles) / 2
	}
	low, second := m.build(middles[:split], first, depth+1), len(m.nodes)
	m.nodes[self] = meshNode{bounds: low.Union(new(m.build(middles[split:], first+split, depth+1))), index: int32(second)}
	return m.nodes[self].bounds
}

// Outline is that of a Form.
func (m *Mesh) Outline() Outline { return surfaceOutline(m.nodes[0].bounds) }

func surfaceOutline(box geom.Bounds) Outline {
	return Outline{Concavity: Surface, Box: box, Radius: box.Lo.Abs().Max(box.Hi.Abs()).Len()}
}

// Bounds is that of a Form.
func (m *Mesh) Bounds(at *Shape) geom.Bounds { return at.toWorld(&m.nodes[0].bounds) }

// Gather is that of a Form.
func (m *Mesh) Gather(to *Scratch, at *Shape, in Region) {
	local, origin := at.toLocal(&in.Bounds), at.Origin()
	var stack [deepestNode]int32
	for top := 1; top > 0 && !to.Full(); {
		top--
		i := stack[top]
		switch n := &m.nodes[i]; {
		case !n.bounds.Overlaps(&local):
		case n.count == 0:
			stack[top], stack[top+1], top = n.index, i+1, top+2
		default:
			for _, t := range m.triangles[n.index:][:n.count] {
				if bounds := m.boundsOf(t); bounds.Overlaps(&local) {
					to.addTriangle(at, origin, m.positions[t[0]], m.positions[t[1]], m.positions[t[2]])
				}
			}
		}
	}
}

// Follow is that of a Form. It takes the nearer child first, so that a hit spares it the other.
func (m *Mesh) Follow(s *Scratch, at *Shape, path *Path) {
	local, origin, before := path.toLocal(at), at.Origin(), s.mark()
	var stack [deepestNode]struct {
		node  int32
		entry float64
	}
	for top := 1; top > 0; {
		top--
		i := stack[top].node
		switch n := &m.nodes[i]; {
		case stack[top].entry > path.Limit:
		case n.count == 0:
			first := top
			for _, child := range [...]int32{i + 1, n.index} {
				if entry, ok := local.entry(&m.nodes[child].bounds, path.Limit); ok {
					stack[top].node, stack[top].entry, top = child, entry, top+1
				}
			}
			if top == first+2 && stack[first].entry < stack[first+1].entry {
				stack[first], stack[first+1] = stack[first+1], stack[first]
			}
		default:
			s.Visited++
			for _, t := range m.triangles[n.index:][:n.count] {
				if _, ok := local.entry(new(m.boundsOf(t)), path.Limit); ok {
					s.addTriangle(at, origin, m.positions[t[0]], m.positions[t[1]], m.positions[t[2]])
				}
			}
			s.try(at, path, before.pieces)
			s.release(before)
		}
	}
}

func (m *Mesh) nearest(s *Scratch, at *Shape, point geom.Vec, limit float64) float64 {
	local, origin, best := at.axes.Local(point.Sub(at.Origin())), at.Origin(), math.Inf(1)
	var search func(i int32)
	search = func(i int32) {
		switch n := &m.nodes[i]; {
		case distanceTo(&n.bounds, local) > min(limit, best):
		case n.count > 0:
			for _, t := range m.triangles[n.index:][:n.count] {
				s.release(mark{})
				best = min(best, s.addTriangle(at, origin, m.positions[t[0]], m.positions[t[1]], m.positions[t[2]]).distance(point))
			}
		case distanceTo(&m.nodes[i+1].bounds, local) <= distanceTo(&m.nodes[n.index].bounds, local):
			search(i + 1)
			search(n.index)
		default:
			search(n.index)
			search(i + 1)
		}
	}
	search(0)
	return best
}

// A localPath is a Path in a shape's own axes.
type localPath struct {
	from geom.Bounds
	// inverse has 1 over each part of the direction.
	inverse geom.Vec
}

func (p *Path) toLocal(at *Shape) localPath {
	dir := at.axes.Local(p.Dir)
	over := func(d float64) float64 { return sign(d) / max(math.Abs(d), 1e-30) }
	return localPath{at.toLocal(&p.Bounds), geom.Vec{X: over(dir.X), Y: over(dir.Y), Z: over(dir.Z)}}
}

// entry returns where the path first meets some bounds, if it does within a limit.
func (p *localPath) entry(b *geom.Bounds, limit float64) (at float64, ok bool) {
	low, high := b.Lo.Sub(p.from.Hi).Mul(p.inverse), b.Hi.Sub(p.from.Lo).Mul(p.inverse)
	enter, leave := low.Min(high), low.Max(high)
	at = max(enter.X, enter.Y, enter.Z, 0)
	return at, at <= min(leave.X, leave.Y, leave.Z, limit)
}
