package formats

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/render/internal/gltf"
	"github.com/tnxrun/tnx/systems/geom"
)

// GLTFExtensions has the endings of glTF files.
var GLTFExtensions = []string{".glb", ".gltf"}

// IsGLTF goes by the ending of a name.
func IsGLTF(name string) bool {
	return slices.Contains(GLTFExtensions, strings.ToLower(path.Ext(name)))
}

// A gltfSource is a glTF file of a mod, with its nodes at rest.
type gltfSource struct {
	*asset.Source
	file     *gltf.File
	skeleton *gltf.Skeleton
	// others has the paths of the other files that have been read for it.
	others []string
}

func openGLTF(src *asset.Source) (s *gltfSource, err error) {
	if err := refuseLFSPointer(src.Data); err != nil {
		return nil, err
	}
	s = &gltfSource{Source: src}
	s.file, err = gltf.Open(src.Data, s.readOther)
	if err != nil {
		return nil, err
	}
	s.skeleton, err = s.file.Skeleton()
	return s, err
}

// readOther reads the file that a URI names. Exporters often forget to escape one, so it is tried both ways.
func (s *gltfSource) readOther(uri string) ([]byte, error) {
	unescaped, err := url.PathUnescape(uri)
	if err != nil {
		unescaped = uri
	}
	for _, written := range []string{unescaped, uri} {
		if found, ok := locate(s.Source, path.Dir(s.Path), written); ok {
			s.others = append(s.others, found)
			return s.Mod.ReadFile(found)
		}
	}
	return nil, diag.Errorf(diag.Pos{}, "its file %.200q is missing", unescaped).WithHint("put it beside the model, or export one .glb file")
}

// ReadSkeleton reads a glTF file's nodes and clips, and returns the paths of the other files that they came from.
func ReadSkeleton(src *asset.Source) (_ *gltf.Skeleton, others []string, _ error) {
	s, err := openGLTF(src)
	if err != nil {
		return nil, nil, err
	}
	err = s.file.Animate(s.skeleton)
	return s.skeleton, s.others, err
}

// gltfGeometry has an object for each node, at rest. A file has a vertex again for each normal and
// texture coordinate, and those are joined here so that triangles share their edges.
func gltfGeometry(src *asset.Source) (*Geometry, error) {
	s, err := openGLTF(src)
	if err != nil {
		return nil, err
	}
	g, joined, node := &Geometry{}, map[geom.Vec]int32{}, -1
	err = s.file.Scene(s.skeleton, false).Primitives(func(p *gltf.Primitive) {
		if p.Node != node {
			node, g.Objects = p.Node, append(g.Objects, Object{Name: p.Name})
		}
		indices := make([]int32, len(p.Vertices))
		for i := range p.Vertices {
			at := narrow(p.Vertices[i].Position).Vec()
			index, known := joined[at]
			if !known {
				index = int32(len(g.Positions))
				joined[at], g.Positions = index, append(g.Positions, at)
			}
			indices[i] = index
		}
		object := &g.Objects[len(g.Objects)-1]
		for t := range slices.Chunk(p.Indices, 3) {
			object.Triangles = append(object.Triangles, [3]int32{indices[t[0]], indices[t[1]], indices[t[2]]})
		}
	})
	g.Others = s.others
	return g, err
}
