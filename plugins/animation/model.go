package animation

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/render/model"
)

func isModel(file string) bool {
	return slices.Contains(model.Skeletons.Extensions, strings.ToLower(path.Ext(file)))
}

// shortestClip is the length of a clip that is just a pose.
const shortestClip = 0.001

// buildModel makes the clips of a glTF file. It counts in its mod's fingerprint, since it decides when they end, and where bones are.
func (l *loader) buildModel(d declaration) {
	skeleton, err := l.models.Find(d.mod, d.file)
	if err != nil {
		l.fail(d.source, err, d.filePos)
		return
	}
	for _, file := range skeleton.Paths {
		l.registry.SimulationFile(skeleton.Mod, file)
	}
	d.skeleton = skeleton
	for i, c := range skeleton.Clips[1:] {
		length := max(c.Seconds, shortestClip)
		d.clips[c.Name] = &clip{length: length, loops: true, ends: []float64{length}, inModel: i + 1}
	}
	for _, e := range d.edits {
		switch c := d.clips[e.name]; {
		case c == nil:
			l.faults = append(l.faults, diag.Errorf(e.pos, "%s has no clip %.80q", d.file, e.name).WithHint(suggestClip(e.name, d.clips)))
		case e.cells != nil || e.seconds != nil || e.direction != "" || e.passes != 0:
			l.faults = append(l.faults, diag.Errorf(e.pos, "of a model's clip, only loop can be changed").WithHint("for another rate or direction, give it a speed when it is played"))
		case e.loops != nil:
			c.loops = *e.loops
		}
	}
}

func suggestClip(name string, clips map[string]*clip) string {
	if len(clips) == 0 {
		return "it has none: export a model with its animations, or a sheet with named tags"
	}
	return diag.Suggest(name, slices.Sorted(maps.Keys(clips)))
}
