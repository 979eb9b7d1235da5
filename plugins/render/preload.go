package render

import (
	"cmp"

	"github.com/tnxrun/tnx/framework"
)

// preload decodes the mesh or the image that a string in a script names.
func (p *Plugin) preload(l framework.Literal) error {
	var field string
	if f := l.Field; f != nil && f.Component.Mod == p.app.Game().Builtin && f.Component.Name == "MeshRef" && l.Text != "" {
		field = f.Name
	}
	// A table with the key Mesh or Texture may be on its way to tnx.spawn, or be the script's own.
	switch {
	case field == "Mesh", l.Key == "Mesh" && p.meshes.Resembles(l.Text):
		return p.meshes.Preload(l)
	case field == "Texture", l.Key == "Texture" && p.images.Resembles(l.Text), l.Function == "hud.image" && l.Arg == 0:
		return p.images.Preload(l)
	}
	return cmp.Or(p.meshes.PreloadPath(l), p.images.PreloadPath(l))
}
