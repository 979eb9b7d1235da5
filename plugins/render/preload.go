package render

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/render/internal/formats"
)

// preload decodes the mesh or the image that a string in a script names.
func (p *Plugin) preload(l framework.Literal) error {
	var faults diag.List
	if err := p.preloadFile(l); err != nil {
		faults = append(faults, diag.From(err))
	}
	faults = append(faults, p.assetWarnings()...)
	if len(faults) == 0 {
		return nil
	}
	return faults
}

func (p *Plugin) preloadFile(l framework.Literal) error {
	var field string
	if f := l.Field; f != nil && f.Component.Mod == p.app.Game().Builtin && f.Component.Name == "MeshRef" && l.Text != "" {
		field = f.Name
	}
	// A table with the key Mesh or Texture may be on its way to tnx.spawn, or be the script's own.
	switch {
	case field == "Mesh", l.Key == "Mesh" && p.meshes.Resembles(l.Text):
		return p.meshLibrary(l.Text).Preload(l)
	case (l.Function == "hud.image" || l.Function == "hud.panel") && l.Arg == 0:
		return p.images.Preload(l)
	case l.Mod.API >= 2 && slices.Contains(fontFormat.Extensions, strings.ToLower(path.Ext(l.Text))):
		return p.fonts.PreloadPath(l) // A released mod may name a font that it never draws with.
	case field == "Texture", l.Key == "Texture" && p.images.Resembles(l.Text):
		return warnUnlessPNG(l, p.images.Preload(l))
	case l.Mod.API < 2 && formats.IsGLTF(l.Text):
		return nil // A released mod may name a model that it never draws.
	}
	return cmp.Or(p.meshes.PreloadPath(l), warnUnlessPNG(l, p.images.PreloadPath(l)))
}

// warnUnlessPNG makes a fault in a JPEG or a WebP a warning. A mod from when only PNG was
// read may mention any such file, and must still load.
func warnUnlessPNG(l framework.Literal, err error) error {
	if err == nil || strings.EqualFold(path.Ext(l.Text), ".png") {
		return err
	}
	d := diag.From(err)
	d.Severity = diag.Warning
	return d
}
