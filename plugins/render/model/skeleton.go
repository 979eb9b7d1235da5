package model

import (
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/plugins/render/internal/formats"
	"github.com/tnxrun/tnx/plugins/render/internal/gltf"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// A Skeleton is the bones of a glTF file, and the clips that move them. It must not be changed.
type Skeleton struct {
	Origin
	// Clips is as a scene.Skin has them: the first has no name, and stands for the pose at rest.
	Clips []Clip
	// Bones has the index of each node that has a name. Of several with one name, it is the first that moves, or else the first.
	Bones map[string]int

	nodes *gltf.Skeleton
}

// A Clip is an animation of a Skeleton.
type Clip struct {
	Name    string
	Seconds float64
}

// Skeletons reads glTF files.
var Skeletons = asset.Format[*Skeleton]{
	Noun: "model", Extensions: formats.GLTFExtensions,
	DecodeSource: func(src *asset.Source) (*Skeleton, int, error) {
		nodes, others, err := formats.ReadSkeleton(src)
		if err != nil {
			return nil, 0, err
		}
		s := &Skeleton{Origin: Origin{src.Mod, append([]string{src.Path}, others...)}, Bones: map[string]int{}, nodes: nodes}
		for _, c := range nodes.Clips {
			s.Clips = append(s.Clips, Clip{c.Name, c.Length})
		}
		for i := range nodes.Nodes {
			n := &nodes.Nodes[i]
			if first, taken := s.Bones[n.Name]; n.Name != "" && (!taken || n.Moves && !nodes.Nodes[first].Moves) {
				s.Bones[n.Name] = i
			}
		}
		return s, nodes.Bytes, nil
	},
}

// Place returns where a bone is in the model's space, and how it is turned there. It is safe for concurrent use.
func (s *Skeleton) Place(bone int, a scene.Animation) (geom.Vec, geom.Quat) {
	place := s.nodes.Place(bone, gltf.Pose{Moment: gltf.Moment(a.Moment), From: gltf.Moment(a.From), Fading: a.Fading})
	if !place.Bounded() {
		place = gltf.Identity
	}
	return place.Origin, place.Rotation()
}
