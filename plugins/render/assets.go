package render

import (
	"errors"
	"slices"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render/internal/formats"
	"github.com/tnxrun/tnx/plugins/render/scene"
)

// An assetUse is a name that TOML gives to the Mesh or the Texture of a type.
type assetUse struct {
	entity *schema.Entity
	name   string
}

// checkDefinitions loads the assets that defaults and spawns name.
func (p *Plugin) checkDefinitions() (faults diag.List) {
	game := p.app.Game()
	p.namedBy = map[assetUse]*schema.Mod{}
	checked := map[*diag.Pos]bool{}
	check := func(e *schema.Entity, inits []schema.Init) {
		for _, init := range inits {
			if c := init.Field.Component; c.Mod != game.Builtin || c.Name != "MeshRef" || init.Text == "" {
				continue
			}
			p.namedBy[assetUse{e, init.Text}] = init.Mod
			if checked[init.Pos] {
				continue
			}
			checked[init.Pos] = true
			var err error
			if init.Field.Name == "Mesh" {
				_, err = p.meshLibrary(init.Text).Find(init.Mod, init.Text)
			} else {
				_, err = p.images.Find(init.Mod, init.Text)
			}
			if err != nil {
				faults = append(faults, asset.Place(err, *init.Pos))
			}
		}
	}
	for _, spawn := range game.Spawns {
		check(spawn.Entity, spawn.Set)
	}
	for _, e := range game.Entities {
		check(e, e.Defaults)
	}
	return append(faults, p.assetWarnings()...)
}

// AddTexture gives MeshRef.Texture a name for an image that has no file. Call it while the App loads.
func (p *Plugin) AddTexture(name string, image *scene.Image) { p.added[name] = image }

// meshLibrary returns the library that has the mesh of some name.
func (p *Plugin) meshLibrary(name string) *asset.Library[*scene.Mesh] {
	if formats.IsHeightMap(name) {
		return p.heights
	}
	return p.meshes.Library
}

// assetWarnings takes those of the files that have been decoded since the last call.
func (p *Plugin) assetWarnings() diag.List {
	return append(p.meshes.Warnings(), p.images.Warnings()...)
}

func (p *Plugin) logAssetWarnings() {
	for _, d := range p.assetWarnings() {
		p.app.Log().Warn().Stringer("at", d.Pos).Str("hint", d.Hint).Msg(d.Message)
	}
}

// findAssets loads what a MeshRef names, on the renderer's goroutine. A name that a script has
// made up is only found to be wrong here, which must not change the game: it gets a warning,
// and a plain cube.
func (p *Plugin) findAssets(e *schema.Entity, meshName, textureName string) (mesh *scene.Mesh, texture *scene.Image) {
	if meshName == "" {
		return nil, nil
	}
	mesh = findInMods(p, e, meshName, p.meshLibrary(meshName).Find)
	if mesh == nil {
		mesh = formats.Cube()
	}
	texture = p.added[textureName]
	if texture == nil && textureName != "" {
		texture = findInMods(p, e, textureName, p.images.Find)
	}
	p.logAssetWarnings()
	return mesh, texture
}

// findInMods returns a file of the first mod that has it. A field does not record who wrote it, so
// it tries the mod whose TOML gives this type that name, the type's own, and the rest, last first.
func findInMods[T any](p *Plugin, e *schema.Entity, name string, find func(*schema.Mod, string) (*T, error)) *T {
	mods := slices.Concat(p.app.Game().Mods, []*schema.Mod{e.Mod, p.namedBy[assetUse{e, name}]})
	var fault error
	for _, m := range slices.Backward(mods) {
		if m == nil || m == p.app.Game().Builtin {
			continue
		}
		found, err := find(m, name)
		if err == nil {
			return found
		}
		if missing := errors.Is(err, asset.ErrMissing); fault == nil || !missing {
			fault = err
			if !missing {
				break
			}
		}
	}
	const mostWarnings = 100
	p.warnings++
	if p.warnings <= mostWarnings {
		d := diag.From(fault)
		p.app.Log().Warn().Str("mod", e.Mod.Name).Str("entity", e.Name).Str("hint", d.Hint).Msg(d.Message)
	}
	return nil
}
