package animation

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/animation/internal/aseprite"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/render/model"
)

// wholeFile names the clip of a file that has no tags.
const wholeFile = "default"

// A loader makes the clips of the declarations.
type loader struct {
	app      *framework.App
	registry *framework.Registry
	models   *asset.Library[*model.Skeleton]
	files    *asset.Library[sheetFile]
	room     int
	faults   diag.List
}

func (l *loader) fail(s *source, err error, at diag.Pos) {
	s.broken, l.faults = true, append(l.faults, asset.Place(err, at))
}

func (l *loader) build(d declaration) {
	if isModel(d.file) {
		l.buildModel(d)
		return
	}
	drafts, places := map[string]draft{}, map[string]diag.Pos{}
	if d.file != "" {
		file, err := l.files.Find(d.mod, d.file)
		if err != nil && slices.Contains([]string{".ase", ".aseprite", ".png"}, strings.ToLower(path.Ext(d.file))) {
			err = diag.From(err).WithHint(aseprite.ExportHint)
		} else if err != nil && slices.Contains([]string{".blend", ".fbx", ".dae", ".obj"}, strings.ToLower(path.Ext(d.file))) {
			err = diag.Errorf(diag.Pos{}, "the clips of %.200q cannot be read", d.file).WithHint("export the model as glTF 2.0, with its animations")
		}
		if err != nil {
			l.fail(d.source, err, d.filePos)
			return
		}
		l.useSheet(d, file, drafts)
	}
	for _, e := range d.edits {
		if e.cells == nil && drafts[e.name].frames == nil {
			fault := diag.Errorf(diag.Pos{}, "the clip %.80q has no frames", e.name).WithHint("for example: frames = [0, 1, 2], or from = 0, to = 2")
			if d.file != "" {
				fault = diag.Errorf(diag.Pos{}, "%s has no tag %.80q", d.file, e.name).WithHint(diag.Suggest(e.name, slices.Sorted(maps.Keys(drafts))))
			}
			l.fail(d.source, fault, e.pos)
			continue
		}
		edited, err := e.apply(drafts[e.name])
		if err != nil {
			l.fail(d.source, err, e.pos)
			continue
		}
		drafts[e.name], places[e.name] = edited, e.pos
	}
	for _, name := range slices.Sorted(maps.Keys(drafts)) {
		c, err := drafts[name].unroll(&l.room)
		if err != nil {
			l.fail(d.source, err, cmp.Or(places[name], d.filePos))
			return
		}
		d.clips[name] = c
	}
}

// useSheet adds a draft for each tag.
func (l *loader) useSheet(d declaration, file sheetFile, drafts map[string]draft) {
	d.sheet = sheet{l.app.Store().Intern(file.texture), file.Columns, file.Rows}
	if drawing, ok := framework.PluginOf[*render.Plugin](l.app); ok {
		drawing.AddTexture(file.texture, file.grid)
	}
	tags := file.Tags
	if len(tags) == 0 {
		tags = []aseprite.Tag{{Name: wholeFile, To: len(file.Frames) - 1}}
	}
	var passed []string
	for _, t := range tags {
		if t.Name == "" || drafts[t.Name].frames != nil {
			passed = append(passed, t.Name)
			continue
		}
		drafts[t.Name] = draft{file.Frames[t.From : t.To+1], cmp.Or(t.Direction, directions[0]), t.Repeat, t.Repeat == 0}
	}
	if passed != nil {
		l.faults = append(l.faults, diag.Warnf(d.filePos, "%d of the tags in %s cannot be played, such as a later %.80q", len(passed), d.file, passed[0]).
			WithHint("give each tag a name of its own"))
	}
}

func builtinField(app *framework.App, component, field string) *schema.Field {
	c, _ := app.Game().Builtin.Component(component) // The engine or this plugin defines it.
	f, _ := c.Field(field)
	return f
}
