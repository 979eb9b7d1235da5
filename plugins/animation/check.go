package animation

import (
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// lastInit returns the one that has the last word on a field, or the zero one.
func lastInit(inits []schema.Init, f *schema.Field) schema.Init {
	for _, init := range slices.Backward(inits) {
		if init.Field == f {
			return init
		}
	}
	return schema.Init{}
}

// checkDefinitions looks up the sources and the clips that defaults and spawns name.
func (p *Plugin) checkDefinitions() (faults diag.List) {
	reported := map[*diag.Pos]bool{nil: true}
	report := func(err error, at *diag.Pos) {
		if !reported[at] {
			reported[at], faults = true, append(faults, asset.Place(err, *at))
		}
	}
	check := func(e *schema.Entity, set []schema.Init) {
		inits := slices.Concat(e.Defaults, set)
		named, played := lastInit(inits, p.sourceField), lastInit(inits, p.clipField)
		if named.Text == "" {
			return // A subtype or a script may give it.
		}
		s, err := p.findSource(named.Text, named.Mod)
		if err != nil {
			report(err, named.Pos)
		} else if played.Text != "" && !s.broken && s.clips[played.Text] == nil {
			_, err = s.find(played.Text)
			report(err, played.Pos)
		}
	}
	p.checkBones(report)
	game := p.app.Game()
	for _, e := range game.Entities {
		check(e, nil)
		p.checkBoneScales(e, nil, report)
		for _, child := range e.Children {
			check(child.Entity, child.Set)
			p.checkMesh(child.Entity, child.Set, report)
			p.checkBoneScales(child.Entity, child.Set, report)
		}
	}
	for _, spawn := range game.Spawns {
		check(spawn.Entity, spawn.Set)
		p.checkMesh(spawn.Entity, spawn.Set, report)
		p.checkBoneScales(spawn.Entity, spawn.Set, report)
	}
	return faults
}

// checkMesh warns of a spawn that plays a model's clips, and is drawn as the default cube.
func (p *Plugin) checkMesh(e *schema.Entity, set []schema.Init, report func(error, *diag.Pos)) {
	inits, meshField := slices.Concat(e.Defaults, set), builtinField(p.app, "MeshRef", "Mesh")
	named := lastInit(inits, p.sourceField)
	if named.Text == "" || !e.Has(meshField.Component) || lastInit(inits, meshField).Pos != nil {
		return
	}
	if s, err := p.findSource(named.Text, named.Mod); err == nil && s.skeleton != nil {
		report(diag.Warnf(diag.Pos{}, "%s plays the clips of a model, and is drawn as a cube", e.Name).WithHint("set MeshRef.Mesh to the model's file too"), named.Pos)
	}
}

// clipNames returns those of every source.
func (p *Plugin) clipNames(*schema.Mod) []string { return slices.Sorted(maps.Keys(p.named)) }

// checkLiteral warns of a name in a script that no source has.
func (p *Plugin) checkLiteral(l framework.Literal) error {
	switch {
	case l.Text == "":
	case l.Field == p.boneField && !p.broken:
		return p.checkBoneLiteral(l)
	case l.Field == p.sourceField:
		if _, err := p.findSource(l.Text); err != nil {
			d := diag.From(err)
			return diag.Warnf(l.Pos, "%s", d.Message).WithHint(d.Hint)
		}
	case (l.Field == p.clipField || l.Function == playName && l.Arg == 1) && !p.named[l.Text] && !p.broken:
		return diag.Warnf(l.Pos, "there is no clip %.80q", l.Text).WithHint(diag.Suggest(l.Text, p.clipNames(nil)))
	}
	return nil
}
