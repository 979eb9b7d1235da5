package animation

import (
	"cmp"
	"path"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/animation/internal/aseprite"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/render/scene"
)

// A sheetFile is a file of Aseprite's.
type sheetFile struct {
	*aseprite.Sheet
	// texture names the grid of its frames. It is the JSON's "mod:path", however the sheet was exported.
	texture string
	grid    *scene.Image
}

// sheetFormat counts each file in its mod's fingerprint, since it decides when clips end.
func sheetFormat(r *framework.Registry) asset.Format[sheetFile] {
	return asset.Format[sheetFile]{
		Noun: "sprite sheet", Extensions: []string{".json"},
		DecodeSource: func(file *asset.Source) (sheetFile, int, error) {
			r.SimulationFile(file.Mod, file.Path)
			return decodeSheet(file)
		},
	}
}

func decodeSheet(file *asset.Source) (f sheetFile, size int, err error) {
	f.Sheet, err = aseprite.Decode(file.Data)
	if err != nil {
		return f, 0, err
	}
	picture, err := findImage(file, f.Image)
	if err != nil {
		return f, 0, err
	}
	data, err := file.Mod.ReadFile(picture)
	if err != nil {
		return f, 0, err
	}
	exported, err := render.DecodeImage(data)
	if err != nil {
		d := diag.From(err)
		return f, 0, diag.Errorf(diag.Pos{}, "its image %s: %s", picture, d.Message).WithHint(d.Hint)
	}
	grid, err := f.Unpack(exported.RGBA)
	if err != nil {
		return f, 0, err
	}
	f.texture, f.grid = file.Mod.Name+":"+file.Path, &scene.Image{RGBA: grid, Translucent: exported.Translucent}
	return f, len(file.Data) + len(grid.Pix), nil
}

func findImage(file *asset.Source, written string) (string, error) {
	// Older versions write the whole path on the artist's disk.
	slashed := strings.ReplaceAll(written, `\`, "/")
	own := strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path)) + ".png"
	for _, name := range []string{slashed, path.Base(slashed), own} {
		if found, ok := file.Locate(path.Dir(file.Path), name); ok && file.Mod.HasFile(found) {
			return found, nil
		}
	}
	return "", diag.Errorf(diag.Pos{}, "its image %.200q is missing", cmp.Or(written, own)).WithHint("put the image in the same folder")
}
