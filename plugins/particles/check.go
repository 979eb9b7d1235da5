package particles

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// checkDefinitions looks up the effects that defaults and spawns name, and sees that each emitter has a place.
func (p *Plugin) checkDefinitions() (faults diag.List) {
	game := p.app.Game()
	var inits []schema.Init
	for _, e := range game.Entities {
		inits = append(inits, e.Defaults...)
		for _, child := range e.Children {
			inits = append(inits, child.Set...)
		}
	}
	for _, spawn := range game.Spawns {
		inits = append(inits, spawn.Set...)
	}
	checked := map[*diag.Pos]bool{nil: true}
	for _, init := range inits {
		if init.Field != p.emitterField || init.Text == "" || checked[init.Pos] {
			continue
		}
		checked[init.Pos] = true
		if _, err := p.find(init.Text, init.Mod); err != nil {
			faults = append(faults, asset.Place(err, *init.Pos))
		}
	}
	for _, t := range p.emitters {
		if t.place.position == nil && t.place.visual == nil && !t.entity.Broken {
			faults = append(faults, diag.Errorf(t.entity.Pos, "%s has CEmitter and no position", t.entity.Name).WithHint(placeHint))
		}
	}
	return faults
}

// checkLiteral warns of a name in a script that is no effect's.
func (p *Plugin) checkLiteral(l framework.Literal) error {
	if l.Text == "" || l.Field != p.emitterField && (l.Function != burstName || l.Arg != 0) {
		return nil
	}
	_, err := p.find(l.Text, l.Mod)
	if err == nil {
		return nil
	}
	d := diag.From(err)
	d.Severity = diag.Warning
	return d
}
