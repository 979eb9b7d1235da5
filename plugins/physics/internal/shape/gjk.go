package shape

import "github.com/tnxrun/tnx/systems/geom"

// touching is the distance below which two cores have no direction between them to be trusted.
const touching = 1e-7

// A vertex is a corner of B less a corner of A.
type vertex struct {
	at       geom.Vec
	ofA, ofB int
}

// A simplex is up to three vertices, with their point that is nearest the origin.
type simplex struct {
	count    int
	vertices [3]vertex
	weights  [3]float64
	nearest  geom.Vec
}

// nearest returns the shortest vector from A's core to B's, once B is shifted, and where on A's it
// starts. If they meet, the vector is zero and the place means nothing. This is the algorithm of Gilbert, Johnson and Keerthi.
func nearest(a, b *piece, shift geom.Vec) (apart, onA geom.Vec) {
	const mostSteps = 48
	s := corner(vertex{at: b.corners[0].Add(shift).Sub(a.corners[0])})
search:
	for range mostSteps {
		square := s.nearest.Dot(s.nearest)
		if square < touching*touching {
			s.nearest = geom.Vec{}
			break
		}
		var w vertex
		w.ofA, _ = a.support(s.nearest)
		w.ofB, _ = b.support(s.nearest.Neg())
		w.at = b.corners[w.ofB].Add(shift).Sub(a.corners[w.ofA])
		reach := w.at.Dot(s.nearest)
		if reach >= square*(1-1e-12) {
			break
		}
		for _, v := range s.vertices[:s.count] {
			if v.ofA == w.ofA && v.ofB == w.ofB {
				break search
			}
		}
		if s.count == 3 && reach <= 0 && s.encloses(w.at) {
			s.nearest = geom.Vec{}
			break
		}
		next := s.with(w)
		if !(next.nearest.Dot(next.nearest) < square) {
			break
		}
		s = next
	}
	for i, v := range s.vertices[:s.count] {
		onA = onA.Along(a.corners[v.ofA], s.weights[i])
	}
	return s.nearest, onA
}

// encloses reports whether the origin is inside the three faces that a new vertex makes with a triangle.
func (s *simplex) encloses(w geom.Vec) bool {
	a, b, c := s.vertices[0].at, s.vertices[1].at, s.vertices[2].at
	x, y, z := w.Dot(a.Cross(b)), w.Dot(b.Cross(c)), w.Dot(c.Cross(a))
	return x >= 0 && y >= 0 && z >= 0 || x <= 0 && y <= 0 && z <= 0
}

// with returns the part of the simplex and a new vertex that is nearest the origin.
func (s *simplex) with(w vertex) simplex {
	v := &s.vertices
	switch s.count {
	case 1:
		return segment(w, v[0])
	case 2:
		return triangle(w, v[0], v[1])
	}
	return nearer(triangle(w, v[0], v[1]), nearer(triangle(w, v[1], v[2]), triangle(w, v[2], v[0])))
}

func nearer(s, t simplex) simplex {
	if t.nearest.Dot(t.nearest) < s.nearest.Dot(s.nearest) {
		return t
	}
	return s
}

func corner(v vertex) simplex { return simplex{1, [3]vertex{v}, [3]float64{1}, v.at} }

// segment and triangle find the nearest point by cross products, not from the weights, so that its
// direction is right however close to the origin it is.
func segment(a, b vertex) simplex {
	along := b.at.Sub(a.at)
	square, t := along.Dot(along), -a.at.Dot(along)
	switch {
	case t <= 0:
		return corner(a)
	case t >= square:
		return corner(b)
	}
	t /= square
	return simplex{2, [3]vertex{a, b}, [3]float64{1 - t, t}, along.Cross(a.at.Cross(along)).Scale(1 / square)}
}

// triangle leaves out the edge from b to c, since a is the vertex that has brought the simplex nearer.
func triangle(a, b, c vertex) simplex {
	ab, ac := b.at.Sub(a.at), c.at.Sub(a.at)
	normal := ab.Cross(ac)
	square, v, w := normal.Dot(normal), normal.Dot(ac.Cross(a.at)), normal.Dot(a.at.Cross(ab))
	if v <= 0 || w <= 0 || v+w >= square || square <= 1e-24*ab.Dot(ab)*ac.Dot(ac) {
		return nearer(segment(a, b), segment(a, c))
	}
	v, w = v/square, w/square
	return simplex{3, [3]vertex{a, b, c}, [3]float64{1 - v - w, v, w}, normal.Scale(normal.Dot(a.at) / square)}
}
