package shape

import (
	"cmp"
	"math"
	"slices"

	"github.com/tnxrun/tnx/systems/geom"
)

// MaxHullCorners is the most that a hull keeps.
const MaxHullCorners = 64

// A lattice point is a point on the grid that a hull is made on. The grid is coarse enough for a
// volume to be exact in 64 bits, so no rounding can leave a hull open or dented.
type lattice [3]int64

// latticeBits is the size of the grid.
const latticeBits = 19

func (p lattice) sub(q lattice) lattice { return lattice{p[0] - q[0], p[1] - q[1], p[2] - q[2]} }
func (p lattice) dot(q lattice) int64   { return p[0]*q[0] + p[1]*q[1] + p[2]*q[2] }
func (p lattice) vec() geom.Vec {
	return geom.Vec{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}
}

func (p lattice) cross(q lattice) lattice {
	return lattice{p[1]*q[2] - p[2]*q[1], p[2]*q[0] - p[0]*q[2], p[0]*q[1] - p[1]*q[0]}
}

// A facet is a triangle of a hull that is being made.
type facet struct {
	corners [3]int
	// normal is as long as twice the area.
	normal lattice
	// outside has points that are in front of it, of which furthest is so by reach.
	outside  []int
	furthest int
	reach    float64
}

// A wrapping is a hull that is being made, by Quickhull.
type wrapping struct {
	points []lattice
	facets []*facet
}

// Hull returns the convex hull of some points, or false if they lie in a plane. It takes the furthest
// first, so a hull that would have too many corners keeps those that matter most.
func Hull(points []geom.Vec) (Part, bool) {
	if len(points) < 4 {
		return Part{}, false
	}
	bounds := boundsOf(points)
	size := bounds.Hi.Sub(bounds.Lo)
	_, exponent := math.Frexp(max(size.X, size.Y, size.Z))
	step := math.Ldexp(1, max(exponent, -100)-latticeBits)
	w := wrapping{points: make([]lattice, len(points))}
	for i, p := range points {
		p = p.Sub(bounds.Lo).Scale(1 / step)
		w.points[i] = lattice{int64(math.Round(p.X)), int64(math.Round(p.Y)), int64(math.Round(p.Z))}
	}
	if !w.start() {
		return Part{}, false
	}
	for range 4 * MaxHullCorners { // A corner may be swallowed by a later one.
		next := slices.MaxFunc(w.facets, func(f, g *facet) int { return cmp.Compare(f.reach, g.reach) })
		if next.reach <= coplanar || len(w.facets) >= 2*MaxHullCorners-4 {
			break
		}
		w.add(next.furthest)
	}
	return w.finish(points), true
}

// coplanar is the distance, in steps of the grid, within which a point is on a facet.
const coplanar = 4

// start makes a tetrahedron, if there is one.
func (w *wrapping) start() bool {
	furthest := func(score func(lattice) float64) (index int, best float64) {
		for i, p := range w.points {
			if v := score(p); v > best {
				index, best = i, v
			}
		}
		return index, best
	}
	a, _ := furthest(func(p lattice) float64 { return p.sub(w.points[0]).vec().Len() })
	origin := w.points[a]
	b, _ := furthest(func(p lattice) float64 { return p.sub(origin).vec().Len() })
	c, _ := furthest(func(p lattice) float64 { return p.sub(origin).cross(w.points[b].sub(origin)).vec().Len() })
	normal := w.points[b].sub(origin).cross(w.points[c].sub(origin))
	d, volume := furthest(func(p lattice) float64 { return math.Abs(float64(normal.dot(p.sub(origin)))) })
	if volume <= 4*coplanar*normal.vec().Len() {
		return false
	}
	if normal.dot(w.points[d].sub(origin)) > 0 {
		b, c = c, b
	}
	all := make([]int, len(w.points))
	for i := range all {
		all[i] = i
	}
	w.cover([][3]int{{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}}, all)
	return true
}

func (w *wrapping) above(f *facet, point int) int64 {
	return f.normal.dot(w.points[point].sub(w.points[f.corners[0]]))
}

// cover adds facets, and gives each of some points to the first that it is in front of.
func (w *wrapping) cover(triangles [][3]int, points []int) {
	for _, t := range triangles {
		f := &facet{corners: t, normal: w.points[t[1]].sub(w.points[t[0]]).cross(w.points[t[2]].sub(w.points[t[0]]))}
		length, behind := f.normal.vec().Len(), points[:0]
		for _, p := range points {
			reach := float64(w.above(f, p)) / length
			if reach <= coplanar {
				behind = append(behind, p)
				continue
			}
			f.outside = append(f.outside, p)
			if reach > f.reach {
				f.furthest, f.reach = p, reach
			}
		}
		w.facets, points = append(w.facets, f), behind
	}
}

// add replaces the facets that a point sees with a cone from it to their rim.
func (w *wrapping) add(point int) {
	var edges [][2]int
	var orphans []int
	w.facets = slices.DeleteFunc(w.facets, func(f *facet) bool {
		if w.above(f, point) <= 0 {
			return false
		}
		c := f.corners
		edges, orphans = append(edges, [2]int{c[0], c[1]}, [2]int{c[1], c[2]}, [2]int{c[2], c[0]}), append(orphans, f.outside...)
		return true
	})
	var cone [][3]int
	for _, e := range edges {
		if !slices.Contains(edges, [2]int{e[1], e[0]}) {
			cone = append(cone, [3]int{e[0], e[1], point})
		}
	}
	w.cover(cone, orphans)
}

// finish joins the facets that lie in a plane into faces, from the largest down, so that a hull rests
// on the whole of one.
func (w *wrapping) finish(points []geom.Vec) Part {
	slices.SortStableFunc(w.facets, func(f, g *facet) int { return cmp.Compare(g.normal.vec().Len(), f.normal.vec().Len()) })
	var used []int
	triangles := make([][]uint8, len(w.facets))
	for i, f := range w.facets {
		for _, c := range f.corners {
			if !slices.Contains(used, c) {
				used = append(used, c)
			}
			triangles[i] = append(triangles[i], uint8(slices.Index(used, c)))
		}
	}
	p := piece{topology: &topology{}}
	for _, c := range used {
		p.corners = append(p.corners, points[c])
	}
	faceOf := map[[2]uint8]int{} // by each edge of each facet
	for i, f := range w.facets {
		if faceOf[[2]uint8(triangles[i])] != 0 {
			continue
		}
		var level []uint8
		for k, c := range used {
			if math.Abs(float64(w.above(f, c))) <= coplanar*f.normal.vec().Len() {
				level = append(level, uint8(k))
			}
		}
		a, b, c := p.corners[triangles[i][0]], p.corners[triangles[i][1]], p.corners[triangles[i][2]]
		normal := b.Sub(a).Cross(c.Sub(a)).Unit()
		if normal.Dot(f.normal.vec().Unit()) < 1-1e-8 { // A sliver's is known only on the grid.
			normal = f.normal.vec().Unit()
		}
		p.faces, p.normals = append(p.faces, outline(p.corners, level, normal)), append(p.normals, normal)
		for k, t := range triangles {
			apart := slices.ContainsFunc(t, func(c uint8) bool { return !slices.Contains(level, c) })
			if !apart && faceOf[[2]uint8(t)] == 0 && w.facets[k].normal.vec().Dot(normal) > 0 {
				faceOf[[2]uint8{t[0], t[1]}], faceOf[[2]uint8{t[1], t[2]}], faceOf[[2]uint8{t[2], t[0]}] = len(p.faces), len(p.faces), len(p.faces)
			}
		}
	}
	p.edges = slices.DeleteFunc(joined(triangles).edges, func(e edge) bool {
		return faceOf[[2]uint8{e.from, e.to}] == faceOf[[2]uint8{e.to, e.from}]
	})
	return Part{p, polyhedronMass(p.corners, triangles)}
}

// outline returns the rim of some corners that lie in a plane, anticlockwise about its normal, by Andrew's monotone chain.
func outline(corners []geom.Vec, level []uint8, normal geom.Vec) (rim []uint8) {
	along := corners[level[1]].Sub(corners[level[0]])
	across := normal.Cross(along)
	sorted := slices.SortedStableFunc(slices.Values(level), func(i, j uint8) int {
		return cmp.Or(cmp.Compare(corners[i].Dot(along), corners[j].Dot(along)), cmp.Compare(corners[i].Dot(across), corners[j].Dot(across)))
	})
	for range 2 {
		first := len(rim)
		for _, c := range sorted {
			for n := len(rim); n >= first+2 && corners[rim[n-1]].Sub(corners[rim[n-2]]).Cross(corners[c].Sub(corners[rim[n-2]])).Dot(normal) <= 0; n-- {
				rim = rim[:n-1]
			}
			rim = append(rim, c)
		}
		rim = rim[:len(rim)-1]
		slices.Reverse(sorted)
	}
	return rim
}
