package animation

import (
	"errors"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// The fields of CAnimation, and of CMeshRef.
const (
	sourceRow = iota
	clipRow
	speedRow
	loopRow
	doneRow
	playingRow
	rateRow
	startRow
	offsetRow
	rowCount

	textureRow, frameRow, columnsRow, rowsRow = 1, 2, 3, 4
)

// A player plays the clips of one entity type.
type player struct {
	plugin *Plugin
	entity *schema.Entity
	stored *storage.Type
	// mesh is nil for a type that is not drawn.
	rows, mesh []*storage.Row
	// fadeRows has the rest of CAnimation, and rotations those that it may be drawn with, the preferred first.
	fadeRows  []*storage.Row
	rotations [2][]*storage.Row
	filter    storage.Filter
	lanes     storage.Bitplane
	// chooser is the mod that gave the type its Source.
	chooser *schema.Mod
	found   map[[2]storage.Name]*choice
	// planned has the rows that a plan copies, and plans is by the ordinal of a chunk.
	planned []*storage.Row
	plans   []plan
	// written reports the lanes in which CAnimation may have changed, and hasSprites is set once MeshRef matters too.
	written    *storage.Watch
	hasSprites bool
	// idle is the lull of all the chunks.
	idle lull
}

// A choice is what a Source and a Clip lead to.
type choice struct {
	*clip
	// source is nil if there is none.
	source *source
	sheet  sheet
	// err is set if they lead nowhere, and warned once the log has said so.
	err    error
	warned bool
}

// newPlayer returns nil for a type without CAnimation.
func newPlayer(p *Plugin, t *storage.Type) *player {
	e := p.app.Definition(t)
	rows := p.app.Rows(e, "Animation.")
	if rows == nil {
		return nil
	}
	y := &player{
		plugin: p, entity: e, stored: t, rows: rows[:rowCount], fadeRows: rows[rowCount:], mesh: p.app.Rows(e, "MeshRef."), filter: storage.Requiring(rows[0]),
		chooser: lastInit(e.Defaults, p.sourceField).Mod, found: map[[2]storage.Name]*choice{},
	}
	y.rotations = [2][]*storage.Row{p.app.VisualRotation(e), p.app.Rotation(e)}
	y.planned = slices.Concat(y.rows, y.mesh)
	if y.mesh != nil && y.mesh[0].Presence() != nil {
		y.planned = append(y.planned, y.mesh[0].Presence())
	}
	watched := slices.Clone(y.rows)
	if presence := rows[0].Presence(); presence != nil {
		watched = append(watched, presence)
	}
	y.written = t.Watch(watched...)
	return y
}

// choose looks up the clip that is asked for.
func (y *player) choose(b *playback) *choice {
	key := [2]storage.Name{b.source, b.clip}
	if c := y.found[key]; c != nil {
		return c
	}
	store, c := y.plugin.app.Store(), &choice{}
	s, err := y.plugin.findSource(store.Text(b.source), y.chooser, y.entity.Mod)
	if err == nil {
		c.source, c.sheet = s, s.sheet
		c.clip, err = s.find(store.Text(b.clip))
	}
	c.err, y.found[key] = err, c
	return c
}

// fault returns a copy of the choice's error, since callers give it a place.
func (y *player) fault(c *choice) *diag.Diagnostic {
	d := diag.From(c.err)
	return diag.Errorf(diag.Pos{}, "cannot animate %s: %s", y.entity.Name, d.Message).WithHint(d.Hint)
}

func (b *playback) decode(cells *[rowCount]uint32) {
	*b = playback{
		source: storage.Name(cells[sourceRow]), clip: storage.Name(cells[clipRow]), playing: storage.Name(cells[playingRow]),
		speed: math.Float32frombits(cells[speedRow]), rate: math.Float32frombits(cells[rateRow]), offset: math.Float32frombits(cells[offsetRow]),
		start: cells[startRow], loop: Loop(cells[loopRow]), done: cells[doneRow] != 0,
	}
}

func (y *player) read(e storage.Entity) (b playback) {
	chunk, lane := e.Place()
	var cells [rowCount]uint32
	for i, row := range y.rows {
		cells[i] = chunk.Read(row)[lane]
	}
	b.decode(&cells)
	return b
}

// write stores the fields that differ.
func (y *player) write(e storage.Entity, b *playback) (err error) {
	values := [rowCount]float64{
		sourceRow: float64(b.source), clipRow: float64(b.clip), playingRow: float64(b.playing), speedRow: float64(b.speed),
		rateRow: float64(b.rate), offsetRow: float64(b.offset), startRow: float64(b.start), loopRow: float64(b.loop),
	}
	if b.done {
		values[doneRow] = 1
	}
	for i, v := range values {
		err = errors.Join(err, change(e, y.rows[i], v))
	}
	return err
}

func change(e storage.Entity, row *storage.Row, v float64) error {
	if e.Get(row) == v {
		return nil
	}
	return e.Set(row, v)
}

// refresh makes an entity play what b asks for, and shows the frame. It reports whether the clip has just
// ended. Unless mayEnd is set, it leaves an end for a later call to find.
func (y *player) refresh(e storage.Entity, b playback, mayEnd bool) (ended bool, err error) {
	if b.clip == 0 {
		b.playing, b.done = 0, false
		return false, y.write(e, &b)
	}
	c, at := y.choose(&b), y.plugin.clock()
	if c.err != nil {
		return false, y.miss(c, b.clip == b.playing)
	}
	starts := b.clip != b.playing
	if b.unsettled(at) {
		b.settle(c.clip, at)
	}
	if starts && c.inModel != 0 {
		if err := y.startFade(e, &b, at); err != nil {
			return false, err
		}
	}
	seconds := b.time(c.clip, at)
	over := b.over(c.clip, seconds)
	ended = over && !b.done && mayEnd
	b.done = over && (b.done || mayEnd)
	return ended, errors.Join(y.write(e, &b), y.show(e, c, seconds))
}

// miss handles a clip that is not there. One that had started is gone after an edit, and the game goes on.
func (y *player) miss(c *choice, started bool) error {
	if !started {
		d := y.fault(c)
		d.Pos = y.entity.Pos // No script is running, and a field does not record who wrote it.
		return d
	}
	if !c.warned {
		d := y.fault(c)
		c.warned = true
		y.plugin.app.Log().Warn().Str("hint", d.Hint).Msg(d.Message)
	}
	return nil
}

func (y *player) show(e storage.Entity, c *choice, seconds float64) error {
	if y.mesh == nil || c.inModel != 0 {
		return nil
	}
	y.hasSprites = true
	if !e.Present(y.mesh[0].Presence()) {
		return nil
	}
	err := change(e, y.mesh[frameRow], float64(c.cells[c.index(seconds)]))
	if s := c.sheet; s.texture != 0 {
		err = errors.Join(err, change(e, y.mesh[textureRow], float64(s.texture)),
			change(e, y.mesh[columnsRow], float64(s.columns)), change(e, y.mesh[rowsRow], float64(s.rows)))
	}
	return err
}
