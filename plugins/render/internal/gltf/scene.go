package gltf

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

// maxTriangles bounds the triangles of a scene, where a mesh counts for each node that shows it.
const maxTriangles = 2_000_000

// maxJoints bounds those of a model that moves.
const maxJoints = 1 << 14

// A Joint moves vertices with a node: they go by Bind to its space, and from there with it. With a Node of -1 it does nothing.
type Joint struct {
	Node int
	Bind Affine
}

// A Scene reads the triangles of a file.
type Scene struct {
	// Joints has those that the primitives so far have used, if the skeleton moves. The first does nothing.
	Joints []Joint

	file     *File
	skeleton *Skeleton
	// hidden has the names of the nodes that are left out, with their descendants.
	hidden map[string]bool
	// looks is set if more than positions is wanted.
	looks bool
	// work counts the triangles so far, and whatever else takes as long as one.
	work   int
	skins  map[ref]*boundSkin
	joints map[Joint]uint16
	// slots is zero between primitives. Within one, it has 1 + the new index of each vertex that is used.
	slots []int32
}

// Scene returns a reader of the file's default scene. Without looks, its primitives have only their positions.
func (f *File) Scene(s *Skeleton, looks bool) *Scene {
	scene := &Scene{file: f, skeleton: s, looks: looks, skins: map[ref]*boundSkin{}, joints: map[Joint]uint16{}}
	if len(s.moving) > 0 {
		scene.Joints = []Joint{{-1, Identity}}
	}
	return scene
}

// Hide leaves out the nodes of some names, and their descendants. Their bones still move others.
func (s *Scene) Hide(names []string) error {
	s.hidden = map[string]bool{}
	for _, n := range s.skeleton.Nodes {
		if n.Name != "" {
			s.hidden[n.Name] = false
		}
	}
	for _, name := range names {
		if _, known := s.hidden[name]; !known {
			return diag.Errorf(diag.Pos{}, "it has no node %.80q to hide", name).WithHint(s.suggestNode(name))
		}
		s.hidden[name] = true
	}
	return nil
}

// suggestNode lists the nodes that have meshes, since an editor is the only other way to learn their names.
func (s *Scene) suggestNode(name string) string {
	const most = 40
	var names []string
	for _, n := range s.file.doc.Nodes {
		if n.Mesh != 0 && n.Name != "" && len(names) < most {
			names = append(names, fmt.Sprintf("%.80q", n.Name))
		}
	}
	switch near := diag.Nearest(name, slices.Sorted(maps.Keys(s.hidden))); {
	case near != "":
		return fmt.Sprintf("did you mean %.80q?", near)
	case names == nil:
		return "name its objects, and export it again"
	}
	return "its meshes are on " + strings.Join(names, ", ")
}

// shown says which nodes are in the default scene. A file with no scenes shows them all.
func (s *Scene) shown() []bool {
	doc := s.file.doc
	shown := make([]bool, len(doc.Nodes))
	for i := range shown {
		shown[i] = len(doc.Scenes) == 0 && s.skeleton.Nodes[i].Parent < 0
	}
	if len(doc.Scenes) > 0 {
		for _, root := range doc.Scenes[max(doc.Scene.index(), 0)].Nodes {
			shown[root.index()] = true
		}
	}
	if len(doc.Scenes) > 1 {
		s.file.skip("scenes other than the default one")
	}
	for _, node := range s.skeleton.order {
		n := &s.skeleton.Nodes[node]
		shown[node] = (shown[node] || n.Parent >= 0 && shown[n.Parent]) && !s.hidden[n.Name]
	}
	return shown
}

// Primitives calls yield for each that has triangles, in the order of the nodes. It is an error if there are none.
func (s *Scene) Primitives(yield func(*Primitive)) error {
	found := false
	for index, shown := range s.shown() {
		n := &s.file.doc.Nodes[index]
		if shown && n.Camera != 0 {
			s.file.skip("cameras")
		}
		if !shown || n.Mesh == 0 {
			continue
		}
		copies, err := s.copies(n)
		if err != nil {
			return err
		}
		m := &s.file.doc.Meshes[n.Mesh.index()]
		for _, offset := range copies {
			for i := range m.Primitives {
				p := &Primitive{Node: index, Name: cmp.Or(n.Name, m.Name)}
				if err := s.read(p, &m.Primitives[i], &offset); err != nil {
					return err
				}
				if len(p.Indices) > 0 {
					found = true
					yield(p)
				}
			}
		}
	}
	if !found {
		d := corrupt("its scene has no triangles").WithHint("export it with its meshes")
		if skipped := s.file.Skipped(); len(skipped) > 0 {
			d.Notes = append(d.Notes, "these parts of it are not drawn: "+strings.Join(skipped, "; "))
		}
		return d
	}
	return nil
}

func (s *Scene) charge(triangles int) error {
	s.work += triangles
	if s.work > maxTriangles {
		return tooLarge(maxTriangles, "triangles, counting each use of a mesh")
	}
	return nil
}

// copies returns where a node has its mesh: just once, unless it has EXT_mesh_gpu_instancing.
func (s *Scene) copies(n *node) ([]Affine, error) {
	var parts [3]table
	count := 1
	for i, attribute := range [...]struct{ name, element string }{{"TRANSLATION", "VEC3"}, {"ROTATION", "VEC4"}, {"SCALE", "VEC3"}} {
		t, err := s.file.table(n.Extensions.Instancing.Attributes[attribute.name], attribute.element)
		if err != nil {
			return nil, err
		}
		parts[i], count = t, max(count, t.len())
	}
	if err := s.charge(count - 1); err != nil {
		return nil, err
	}
	copies := make([]Affine, count)
	for i := range copies {
		p := Identity.placement()
		if i < parts[translation].len() {
			p.translation = vec(parts[translation].at(i))
		}
		if i < parts[rotation].len() {
			p.rotation = quat(parts[rotation].at(i)).Unit()
		}
		if i < parts[scale].len() {
			p.scale = vec(parts[scale].at(i))
		}
		copies[i] = p.affine()
	}
	return copies, nil
}

// joint returns the index of a joint in Joints.
func (s *Scene) joint(j Joint) (uint16, error) {
	index, known := s.joints[j]
	if known {
		return index, nil
	}
	if len(s.Joints) == maxJoints {
		return 0, tooLarge(maxJoints, "bones and moving objects")
	}
	index = uint16(len(s.Joints))
	s.joints[j], s.Joints = index, append(s.Joints, j)
	return index, nil
}
