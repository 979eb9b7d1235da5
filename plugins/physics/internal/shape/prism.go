package shape

import "github.com/tnxrun/tnx/systems/geom"

// MaxPolygon is the most corners that AddPrism takes.
const MaxPolygon = 32

// prisms has a topology for each number of corners. Corner 2i is at the low end of the polygon's
// corner i, and 2i+1 at the high end. The ends have no faces, since nothing reaches them.
var prisms = func() (all [MaxPolygon + 1]topology) {
	for n := 2; n <= MaxPolygon; n++ {
		t := &all[n]
		t.flat = n == 2
		for i := range n {
			before, at, after := uint8((i+n-1)%n*2), uint8(i*2), uint8((i+1)%n*2)
			t.faces = append(t.faces, []uint8{at, after, after + 1, at + 1})
			t.edges = append(t.edges, edge{at, at + 1, [2]uint8{before, after}})
		}
	}
	return all
}()

// AddPrism adds a convex polygon in XY, drawn out along Z until nothing in a region can tell that it
// ends. Its corners go either way round, from an origin. Bit i of inner is for the edge from corner i.
func (s *Scratch) AddPrism(origin geom.Vec, corners []geom.Vec, inner uint32, m Material, in Region) {
	var flat [MaxPolygon]geom.Vec
	area, n, hidden := 0.0, 0, uint32(0)
	for i, c := range corners {
		next := corners[(i+1)%len(corners)]
		if c.X != next.X || c.Y != next.Y {
			flat[n], hidden = geom.Vec{X: origin.X + c.X, Y: origin.Y + c.Y}, hidden|inner>>i&1<<n
			area, n = area+c.Sub(corners[0]).Cross(next.Sub(corners[0])).Z, n+1
		}
	}
	if n < 2 {
		return
	}
	p := s.add(&prisms[n], 2*n)
	p.Material, p.bounds = m, boundsOf(flat[:n])
	beyond := 2 * (p.bounds.Hi.Sub(p.bounds.Lo).Len() + in.Hi.Sub(in.Lo).Len())
	p.bounds.Lo.Z, p.bounds.Hi.Z = in.Lo.Z-beyond, in.Hi.Z+beyond
	for i := range n {
		from, to, side := i, (i+1)%n, i
		if area < 0 {
			from, to = (n-i)%n, n-1-i
			side = to
		}
		c, along := flat[from], flat[to].Sub(flat[from])
		p.corners[2*i], p.corners[2*i+1] = geom.Vec{X: c.X, Y: c.Y, Z: p.bounds.Lo.Z}, geom.Vec{X: c.X, Y: c.Y, Z: p.bounds.Hi.Z}
		p.normals[i], p.inner = geom.Vec{X: along.Y, Y: 0 - along.X}.Unit(), p.inner|hidden>>side&1<<i
	}
}
