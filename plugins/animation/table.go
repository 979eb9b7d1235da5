package animation

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/animation/internal/aseprite"
)

const (
	defaultFPS = 10
	maxCell    = 1<<28 - 1
)

// A declaration is an [animation.NAME] as it was written. Its file is read once the game is known.
type declaration struct {
	*source
	file    string
	filePos diag.Pos
	edits   []edit
}

// An edit is an entry of clips: a new clip, or changes to one of the file's. What it leaves out is zero.
type edit struct {
	name string
	pos  diag.Pos
	// cells is nil for one of the file's. seconds has one time for all the frames, or one for each.
	cells     []int32
	seconds   []float64
	direction string
	passes    int
	loops     *bool
}

func (p *Plugin) readTable(m *schema.Mod, table framework.Node) {
	for _, n := range table.Entries("set of clips") {
		keys := n.Fields("[animation."+n.Key()+"]", "file", "fps", "clips")
		d := declaration{source: &source{mod: m, name: n.Key(), clips: map[string]*clip{}}, filePos: keys["file"].Pos()}
		d.file, _ = keys["file"].Text()
		fps, _ := keys["fps"].Number(0.001, 1000)
		// A tag's name may be anything, so these need not be identifiers.
		written, isTable := keys["clips"].Value().(map[string]any)
		names := slices.Sorted(maps.Keys(written))
		var clips map[string]framework.Node
		if isTable {
			clips = keys["clips"].Fields("clips", names...)
		}
		for _, name := range names {
			e, ok := p.readEdit(clips[name], fps)
			if ok {
				d.edits = append(d.edits, e)
			}
			d.broken = d.broken || !ok
		}
		switch {
		case !isTable && keys["clips"].Value() != nil:
			d.broken = true
			keys["clips"].Report(diag.Errorf(diag.Pos{}, "clips must be a table of clips by their names").WithHint("for example: clips.run = { from = 0, to = 5 }"))
		case d.file == "" && len(names) == 0:
			d.broken = true
			n.Report(diag.Errorf(n.KeyPos(), "[animation.%s] has no clips", n.Key()).WithHint(`for example: clips.run = { from = 0, to = 5 }, or file = "hero.json"`))
		case d.file != "" && fps > 0:
			keys["fps"].Report(diag.Errorf(diag.Pos{}, "a file has its own times").WithHint("give fps to one clip, or change Animation.Speed"))
		}
		p.declared, p.sources[d.name] = append(p.declared, d), append(p.sources[d.name], d.source)
	}
}

func (p *Plugin) readEdit(n framework.Node, sharedFPS float64) (e edit, ok bool) {
	keys := n.Fields("a clip", "frames", "from", "to", "fps", "durations", "direction", "repeat", "loop")
	has := func(key string) bool { return keys[key].Value() != nil }
	e = edit{name: n.Key(), pos: n.KeyPos()}
	if _, isTable := n.Value().(map[string]any); !isTable {
		return e, false // Fields has said so.
	}
	for _, item := range keys["frames"].Array() {
		cell, _ := item.Whole(0, maxCell)
		e.cells = append(e.cells, int32(cell))
	}
	from, _ := keys["from"].Whole(0, maxCell)
	to, _ := keys["to"].Whole(0, maxCell)
	for _, item := range keys["durations"].Array() {
		seconds, _ := item.Number(0.001, 1e6)
		e.seconds = append(e.seconds, cmp.Or(seconds, 1))
	}
	if fps, _ := keys["fps"].Number(0.001, 1000); e.seconds == nil && cmp.Or(fps, sharedFPS) > 0 {
		e.seconds = []float64{1 / cmp.Or(fps, sharedFPS)}
	}
	e.direction, _ = keys["direction"].Text()
	e.passes, _ = keys["repeat"].Whole(1, math.MaxUint16)
	if loops, ok := keys["loop"].Bool(); ok {
		e.loops = &loops
	}
	durations, isList := keys["durations"].Value().([]any)
	fault := func(message, hint string) (edit, bool) {
		n.Report(diag.Errorf(e.pos, "the clip %.80q %s", e.name, message).WithHint(hint))
		return e, false
	}
	switch {
	case e.name == "":
		return fault("has no name", "name it: an empty Animation.Clip plays nothing")
	case has("from") != has("to") || has("frames") && (has("from") || e.cells == nil):
		return fault("needs either frames, or both from and to", "for example: frames = [0, 1, 2], or from = 0, to = 2")
	case has("fps") && has("durations"):
		return fault("has both fps and durations", "keep one of them")
	case keys["direction"].Value() == "":
		return fault("has an empty direction", "leave the key out")
	case isList && len(durations) == 0:
		return fault("has no durations", "give each frame its time in seconds, or use fps")
	case to < from:
		return fault("ends before it starts", `swap from and to, and add direction = "reverse"`)
	case to-from >= p.rangeRoom:
		return fault("has too many frames", "a game's clips may have about a million in all")
	}
	for cell := from; has("from") && cell <= to; cell++ {
		e.cells, p.rangeRoom = append(e.cells, int32(cell)), p.rangeRoom-1
	}
	return e, true
}

// apply changes the draft that the file has under the edit's name, or else an empty one.
func (e edit) apply(d draft) (draft, error) {
	d.frames = slices.Clone(d.frames)
	if e.cells != nil {
		d.frames = make([]aseprite.Frame, len(e.cells))
		for i, cell := range e.cells {
			d.frames[i] = aseprite.Frame{Cell: cell, Seconds: 1.0 / defaultFPS}
		}
	}
	if len(e.seconds) > 1 && len(e.seconds) != len(d.frames) {
		return d, diag.Errorf(e.pos, "the clip %.80q has %d frames and %d durations", e.name, len(d.frames), len(e.seconds)).
			WithHint("give each frame its time in seconds, or use fps")
	}
	for i := 0; i < len(d.frames) && e.seconds != nil; i++ {
		d.frames[i].Seconds = e.seconds[i%len(e.seconds)]
	}
	d.direction, d.passes = cmp.Or(e.direction, d.direction, directions[0]), cmp.Or(e.passes, d.passes)
	d.loops = d.passes == 0
	if e.loops != nil {
		d.loops = *e.loops
	}
	return d, nil
}
