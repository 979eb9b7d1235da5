package animation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// checkBones looks up the bones that declared children name.
func (p *Plugin) checkBones(report func(error, *diag.Pos)) {
	for _, e := range p.app.Game().Entities {
		if named := lastInit(e.Defaults, p.boneField); named.Text != "" && !e.Abstract && (p.app.Game().ParentComponent == nil || !e.Has(p.app.Game().ParentComponent)) {
			report(diag.Errorf(diag.Pos{}, "%s names a bone, and has no parent", e.Name).WithHint(`add "CParent" to its components`), named.Pos)
		}
		for _, child := range e.Children {
			inits := slices.Concat(child.Entity.Defaults, child.Set)
			bone, named := lastInit(inits, p.boneField), lastInit(e.Defaults, p.sourceField)
			if bone.Text == "" || e.Abstract {
				continue
			}
			if !e.Has(p.sourceField.Component) {
				report(errNoModel(e), bone.Pos)
			}
			if s, err := p.findSource(named.Text, named.Mod); err == nil && !s.broken {
				if _, err := s.findBone(bone.Text, e); err != nil {
					report(err, bone.Pos)
				}
			}
		}
	}
}

// checkBoneScales warns of a declared child whose Bone.Scale is not the scale at which its parent is drawn.
func (p *Plugin) checkBoneScales(e *schema.Entity, set []schema.Init, report func(error, *diag.Pos)) {
	scaleOf := func(init schema.Init) float32 {
		if init.Field == nil {
			return 1
		}
		return float32(init.Number)
	}
	if e.Abstract || len(e.Children) == 0 {
		return
	}
	drawnField, scaleField := builtinField(p.app, "Scale", "ScaleY"), builtinField(p.app, "Bone", "Scale")
	drawn, spawned := scaleOf(lastInit(slices.Concat(e.Defaults, set), drawnField)), lastInit(set, drawnField)
	for _, child := range e.Children {
		inits := slices.Concat(child.Entity.Defaults, child.Set)
		if bone, scale := lastInit(inits, p.boneField), scaleOf(lastInit(inits, scaleField)); bone.Text != "" && scale != drawn {
			report(diag.Warnf(diag.Pos{}, "%s is drawn scaled by %v, and its child %s follows a bone as if by %v", e.Name, drawn, child.Entity.Name, scale).
				WithHint(fmt.Sprintf("set the child's Bone.Scale to %v", drawn)), cmp.Or(spawned.Pos, bone.Pos))
		}
	}
}

// checkBoneLiteral warns of a name that no model has.
func (p *Plugin) checkBoneLiteral(l framework.Literal) error {
	names := map[string]int{}
	for _, sources := range p.sources {
		for _, s := range sources {
			if s.skeleton == nil {
				continue
			}
			if _, ok := s.skeleton.Bones[l.Text]; ok {
				return nil
			}
			maps.Copy(names, s.skeleton.Bones)
		}
	}
	return diag.Warnf(l.Pos, "there is no bone %.80q", l.Text).WithHint(diag.Suggest(l.Text, slices.Sorted(maps.Keys(names))))
}
