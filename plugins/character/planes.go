package character

import "github.com/tnxrun/tnx/systems/geom"

// mostHits bounds the surfaces that one sweep deals with.
const mostHits = 8

// planes is the unit normals of the surfaces that a sweep has met.
type planes struct {
	normals [mostHits]geom.Vec
	count   int
}

// add keeps the newest of those that face the same way.
func (p *planes) add(normal geom.Vec) {
	for i, n := range p.normals[:p.count] {
		if n.Dot(normal) > 0.9999 {
			p.normals[i] = normal
			return
		}
	}
	p.normals[p.count] = normal
	p.count++
}

// clip returns the nearest motion to v that goes into none of the planes: along one, along
// the crease of two, or nowhere. It never turns back on v, so a corner does not throw it to and fro.
func (p *planes) clip(v geom.Vec) geom.Vec {
	normals, slack := p.normals[:p.count], float64(-1e-9*v.Len())
	var best geom.Vec
	try := func(w geom.Vec) {
		for _, n := range normals {
			if w.Dot(n) < slack {
				return
			}
		}
		if w.Dot(w) > best.Dot(best) {
			best = w
		}
	}
	try(v)
	for i, n := range normals {
		try(v.Along(n, -v.Dot(n)))
		for _, m := range normals[:i] {
			crease := n.Cross(m).Unit()
			try(crease.Scale(v.Dot(crease)))
		}
	}
	if best.Len() < -1000*slack {
		return geom.Vec{}
	}
	return best
}
