package formats

import (
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/systems/geom"
)

// A Geometry is the shape of a model without its looks. Package model gives it to the simulation,
// so it must have the same bits on every CPU: no fused multiply-add, and nothing transcendental.
type Geometry struct {
	Positions []geom.Vec
	Objects   []Object
	// Others has the paths of the other files that the geometry was read from.
	Others []string
}

// An Object is the triangles that a file names together.
type Object struct {
	Name      string
	Triangles [][3]int32
}

// GeometryExtensions has the endings of the files that ReadGeometry takes.
var GeometryExtensions = []string{".glb", ".gltf", ".obj"}

// ReadGeometry reads a model's triangles, and none of its materials.
func ReadGeometry(src *asset.Source) (*Geometry, error) {
	if IsGLTF(src.Path) {
		return gltfGeometry(src)
	}
	obj, err := readOBJ(src.Mod.Path(src.Path), src.Data)
	if err != nil {
		return nil, err
	}
	return obj.geometry(), nil
}

// An objectStart is an o or a g statement, and the first face after it.
type objectStart struct {
	name string
	face int
}

// geometry divides the faces by the file's o statements, or if it has none by its g statements.
func (o *objFile) geometry() *Geometry {
	g := &Geometry{Positions: make([]geom.Vec, len(o.lists[positions]))}
	for i, p := range o.lists[positions] {
		g.Positions[i] = p.Vec()
	}
	starts, name := o.objects, ""
	if starts == nil {
		starts = o.groups
	}
	for i, f := range o.faces {
		begins := i == 0
		for ; len(starts) > 0 && starts[0].face == i; starts = starts[1:] {
			name, begins = starts[0].name, true
		}
		if begins {
			g.Objects = append(g.Objects, Object{Name: name})
		}
		object := &g.Objects[len(g.Objects)-1]
		for t := f.triangles; len(t) > 0; t = t[3:] {
			object.Triangles = append(object.Triangles, [3]int32{f.corners[t[0]][positions] - 1, f.corners[t[1]][positions] - 1, f.corners[t[2]][positions] - 1})
		}
	}
	return g
}

// started notes that an object starts at a face, in place of one that has no faces.
func started(starts []objectStart, name string, face int) []objectStart {
	if last := len(starts) - 1; last >= 0 && starts[last].face == face {
		starts = starts[:last]
	}
	return append(starts, objectStart{name, face})
}
