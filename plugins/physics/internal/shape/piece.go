package shape

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// flush is the distance within which two surfaces are one. It allows for positions in float32.
const flush = 5e-4

// A piece is a convex part of a shape, in world space: all that is within radius of its core.
// The core is a point, a segment, a flat polygon or a polyhedron.
type piece struct {
	*topology
	// normals has one for each face.
	corners, normals []geom.Vec
	radius           float64
	bounds           geom.Bounds
	// inner has a bit for each face that lies against another piece, and so is no surface.
	inner uint32
	// part has the bit of the part of a compound that it is.
	part uint64
	Material
}

// A Material is what a piece's surface is like.
type Material struct {
	Friction, Restitution float64
	// OneWay is zero, or the unit vector towards the only side from which the piece is solid.
	OneWay geom.Vec
}

// stops reports whether the piece is solid where its surface has a normal.
func (m *Material) stops(normal geom.Vec) bool {
	return m.OneWay == geom.Vec{} || m.OneWay.Dot(normal) > 0.5
}

// A topology says how the corners of a core are joined.
type topology struct {
	// faces has each one's corners, anticlockwise from outside.
	faces [][]uint8
	edges []edge
	// flat is set if the faces are the two sides of one polygon.
	flat bool
}

// An edge joins two corners. Its wings are a further corner of each of its faces.
type edge struct {
	from, to uint8
	wings    [2]uint8
}

var (
	pointTopology   = &topology{}
	segmentTopology = &topology{edges: []edge{{from: 0, to: 1}}}
	// A box's corner has bit 0 set if it is towards +X, and so on. Its faces are in faceOrder.
	boxTopology = joined([][]uint8{{1, 3, 7, 5}, {0, 4, 6, 2}, {4, 5, 7, 6}, {0, 2, 3, 1}, {2, 6, 7, 3}, {0, 1, 5, 4}})
)

// joined finds the edges that faces share.
func joined(faces [][]uint8) *topology {
	t := &topology{faces: faces, flat: len(faces) == 2}
	wings := map[[2]uint8]uint8{}
	for _, face := range faces {
		for i, from := range face {
			to, wing := face[(i+1)%len(face)], face[(i+2)%len(face)]
			if other, ok := wings[[2]uint8{to, from}]; ok {
				t.edges = append(t.edges, edge{from, to, [2]uint8{wing, other}})
			}
			wings[[2]uint8{from, to}] = wing
		}
	}
	return t
}

func (p *piece) outer(face int) bool { return p.inner>>face&1 == 0 }

// buried reports whether no face of the piece is a surface.
func (p *piece) buried() bool { return p.inner != 0 && uint64(p.inner) == 1<<len(p.faces)-1 }

// support returns the corner that is furthest in a direction, and how far that is.
func (p *piece) support(along geom.Vec) (corner int, reach float64) {
	reach = p.corners[0].Dot(along)
	for i, c := range p.corners[1:] {
		if d := c.Dot(along); d > reach {
			corner, reach = i+1, d
		}
	}
	return corner, reach
}

// extent returns how far the piece reaches in a unit direction.
func (p *piece) extent(along geom.Vec) float64 {
	_, reach := p.support(along)
	return reach + p.radius
}

// height returns how far a point is in front of the plane of a face of the core.
func (p *piece) height(face int, point geom.Vec) float64 {
	return p.normals[face].Dot(point.Sub(p.corners[p.faces[face][0]]))
}

// clearance returns how far another piece, once shifted, is in front of the plane of a face.
func (p *piece) clearance(face int, other *piece, shift geom.Vec) float64 {
	corner, _ := other.support(p.normals[face].Neg())
	return p.height(face, other.corners[corner].Add(shift)) - p.radius - other.radius
}

// facing returns the face that looks most nearly in a direction, and the cosine between them.
// That is -1 for a core without faces.
func (p *piece) facing(along geom.Vec) (face int, cos float64) {
	cos = -1
	for i, normal := range p.normals {
		if d := normal.Dot(along); d > cos {
			face, cos = i, d
		}
	}
	return face, cos
}

// holds reports whether a point is in the piece, or flush with it.
func (p *piece) holds(point geom.Vec) bool {
	spot := geom.Around(point, geom.Splat(flush))
	if !p.bounds.Overlaps(&spot) {
		return false
	}
	for face := range p.faces {
		if p.height(face, point) > p.radius+flush {
			return false
		}
	}
	if len(p.faces) > 0 && !p.flat {
		return true
	}
	return p.distance(point) <= flush
}

// distance returns how far a point is outside the piece. It is 0 or less for one inside.
func (p *piece) distance(point geom.Vec) float64 {
	apart, _ := nearest(p, &piece{corners: []geom.Vec{point}}, geom.Vec{})
	return apart.Len() - p.radius
}

// middle returns the mean of the corners.
func (p *piece) middle() (sum geom.Vec) {
	for _, c := range p.corners {
		sum = sum.Add(c)
	}
	return sum.Scale(1 / float64(len(p.corners)))
}

func boundsOf(points []geom.Vec) geom.Bounds {
	b := geom.Bounds{Lo: geom.Splat(math.Inf(1)), Hi: geom.Splat(math.Inf(-1))}
	for _, p := range points {
		b = geom.Bounds{Lo: b.Lo.Min(p), Hi: b.Hi.Max(p)}
	}
	return b
}
