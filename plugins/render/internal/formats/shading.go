package formats

import (
	"hash/maphash"
	"math"

	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// build gives each corner a normal and a colour. It takes a material for each of the file's names.
func (o *objFile) build(materials []material) (*scene.Mesh, int) {
	o.markTwins()
	smooth, b := o.smoothNormals(), newBuilder()
	var p polygon
	for i := range o.faces {
		f := &o.faces[i]
		p = polygon{points: p.points[:0], triangles: f.triangles, material: &materials[f.material], oneSided: f.twinned, flat: true}
		var sum geom.Vec
		for _, c := range f.corners {
			uv := o.at(c, coordinates)
			at := point{position: o.at(c, positions), normal: o.at(c, normals).Unit(), u: float32(uv.X), color: white}
			if c[coordinates] > 0 {
				at.v = float32(1 - uv.Y)
			}
			if int(c[positions]) <= len(o.colors) {
				at.color = o.colors[c[positions]-1]
			}
			if at.normal == (geom.Vec{}) {
				at.normal = f.sideOf(smooth[f.junction(c)].Unit())
			}
			if at.normal == (geom.Vec{}) {
				at.normal = f.normal
			} else {
				p.flat = false
			}
			p.points, sum = append(p.points, at), sum.Add(at.normal)
		}
		// A mirrored export has normals that point out of the back.
		for k := 0; k < len(p.points) && sum.Dot(f.normal) < 0; k++ {
			p.points[k].normal = p.points[k].normal.Neg()
		}
		b.add(&p)
	}
	return b.finish()
}

// markTwins finds the faces that a file has in both windings, as modellers write a wall with two sides.
// They would fight over the same pixels, so each is to be drawn only from its front.
func (o *objFile) markTwins() {
	type pair struct {
		first   int32
		opposed bool
	}
	// An outline is known by the sum of its positions' hashes, which is the same in any order.
	seed, outlines, pairs := maphash.MakeSeed(), make([]uint64, len(o.faces)), make(map[uint64]pair, len(o.faces))
	for i, f := range o.faces {
		for _, c := range f.corners {
			outlines[i] += maphash.Comparable(seed, o.lists[positions][c[positions]-1])
		}
		if p, known := pairs[outlines[i]]; !known {
			pairs[outlines[i]] = pair{first: int32(i)}
		} else if o.faces[p.first].normal.Dot(f.normal) < 0 {
			pairs[outlines[i]] = pair{opposed: true, first: p.first}
		}
	}
	for i := range o.faces {
		o.faces[i].twinned = pairs[outlines[i]].opposed
	}
}

// A junction is a position at which the faces of a smoothing group meet.
type junction struct {
	position, group int32
	twinned         bool
}

func (f *face) junction(c corner) junction { return junction{c[positions], f.group, f.twinned} }

// sideOf turns a normal to the front of a twinned face, which shares its junctions with its twin.
func (f *face) sideOf(normal geom.Vec) geom.Vec {
	if f.twinned && normal.Dot(f.normal) < 0 {
		return normal.Neg()
	}
	return normal
}

// smoothNormals sums the normals of the faces at each junction. Each counts by its angle there, so
// that the result does not depend on how a surface was cut into faces.
func (o *objFile) smoothNormals() map[junction]geom.Vec {
	sums := map[junction]geom.Vec{}
	for _, f := range o.faces {
		for i, c := range f.corners {
			if f.group == 0 || o.at(c, normals) != (geom.Vec{}) {
				continue
			}
			n, here := len(f.corners), o.at(c, positions)
			next, previous := o.at(f.corners[(i+1)%n], positions).Sub(here), o.at(f.corners[(i+n-1)%n], positions).Sub(here)
			angle := math.Atan2(next.Cross(previous).Len(), next.Dot(previous))
			sums[f.junction(c)] = f.sideOf(sums[f.junction(c)]).Along(f.normal, angle)
		}
	}
	return sums
}
