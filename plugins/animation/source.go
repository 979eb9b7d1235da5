package animation

import (
	"maps"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render/model"
	"github.com/tnxrun/tnx/storage"
)

// A source is an [animation.NAME]: a set of named clips.
type source struct {
	mod   *schema.Mod
	name  string
	clips map[string]*clip
	// sheet is the zero one unless a file gives it.
	sheet sheet
	// skeleton is nil unless the file is a model.
	skeleton *model.Skeleton
	// broken is set if a fault may have cost it clips.
	broken bool
}

// A sheet is what MeshRef must have for a file's frames.
type sheet struct {
	texture       storage.Name
	columns, rows int
}

func (s *source) find(name string) (*clip, error) {
	if c := s.clips[name]; c != nil {
		return c, nil
	}
	return nil, diag.Errorf(diag.Pos{}, "[animation.%s] has no clip %.80q", s.name, name).WithHint(suggestClip(name, s.clips))
}

// findSource returns what "name" or "mod:name" means. A field does not record who wrote it, so among
// mods that have the same name it takes the first of those that are preferred, or else the last.
func (p *Plugin) findSource(name string, preferred ...*schema.Mod) (*source, error) {
	owner, local, qualified := strings.Cut(name, ":")
	candidates := p.sources[name]
	if qualified {
		candidates = slices.DeleteFunc(slices.Clone(p.sources[local]), func(s *source) bool { return s.mod.Name != owner })
	}
	if len(candidates) == 0 {
		hint := diag.Suggest(name, slices.Sorted(maps.Keys(p.sources)))
		if name == "" {
			return nil, diag.Errorf(diag.Pos{}, "Animation.Source is not set").WithHint("give it the name of an [animation.NAME] table")
		}
		if isModel(name) {
			hint = "name a table, [animation.NAME], and give that the model as its file"
		}
		return nil, diag.Errorf(diag.Pos{}, "there is no [animation.%.80s]", name).WithHint(hint)
	}
	for _, m := range preferred {
		if i := slices.IndexFunc(candidates, func(s *source) bool { return s.mod == m }); i >= 0 {
			return candidates[i], nil
		}
	}
	return candidates[len(candidates)-1], nil
}
