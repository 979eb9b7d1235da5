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
	// sourceMod is the mod that gave the type its Source.
	sourceMod *schema.Mod
	found     map[[2]storage.Name]*lookup
	// scheduled has the rows that a schedule copies, and schedules is by the ordinal of a chunk.
	scheduled []*storage.Row
	schedules []schedule
	// written reports the lanes in which CAnimation may have changed, and hasSprites is set once MeshRef matters too.
	written    *storage.Watch
	hasSprites bool
	// idle is the idleSpan of all the chunks.
	idle idleSpan
}

// A lookup is what a Source and a Clip lead to.
type lookup struct {
	*clip
	// source is nil if there is none.
	source *source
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
	pl := &player{
		plugin: p, entity: e, stored: t, rows: rows[:rowCount], fadeRows: rows[rowCount:], mesh: p.app.Rows(e, "MeshRef."), filter: storage.Requiring(rows[0]),
		sourceMod: lastInit(e.Defaults, p.sourceField).Mod, found: map[[2]storage.Name]*lookup{},
	}
	pl.rotations = [2][]*storage.Row{p.app.VisualRotation(e), p.app.Rotation(e)}
	pl.scheduled = slices.Concat(pl.rows, pl.mesh)
	if pl.mesh != nil && pl.mesh[0].Presence() != nil {
		pl.scheduled = append(pl.scheduled, pl.mesh[0].Presence())
	}
	watched := slices.Clone(pl.rows)
	if presence := rows[0].Presence(); presence != nil {
		watched = append(watched, presence)
	}
	pl.written = t.Watch(watched...)
	return pl
}

// lookUp finds the clip that is asked for.
func (pl *player) lookUp(b *playback) *lookup {
	key := [2]storage.Name{b.source, b.clip}
	if c := pl.found[key]; c != nil {
		return c
	}
	store, c := pl.plugin.app.Store(), &lookup{}
	s, err := pl.plugin.findSource(store.Text(b.source), pl.sourceMod, pl.entity.Mod)
	if err == nil {
		c.source = s
		c.clip, err = s.find(store.Text(b.clip))
	}
	c.err, pl.found[key] = err, c
	return c
}

// fault returns a copy of the lookup's error, since callers give it a place.
func (pl *player) fault(c *lookup) *diag.Diagnostic {
	d := diag.From(c.err)
	return diag.Errorf(diag.Pos{}, "cannot animate %s: %s", pl.entity.Name, d.Message).WithHint(d.Hint)
}

func (b *playback) decode(cells *[rowCount]uint32) {
	*b = playback{
		source: storage.Name(cells[sourceRow]), clip: storage.Name(cells[clipRow]), playing: storage.Name(cells[playingRow]),
		speed: math.Float32frombits(cells[speedRow]), rate: math.Float32frombits(cells[rateRow]), offset: math.Float32frombits(cells[offsetRow]),
		start: cells[startRow], loop: Loop(cells[loopRow]), done: cells[doneRow] != 0,
	}
}

func (pl *player) read(e storage.Entity) (b playback) {
	chunk, lane := e.Place()
	var cells [rowCount]uint32
	for i, row := range pl.rows {
		cells[i] = chunk.Read(row)[lane]
	}
	b.decode(&cells)
	return b
}

// write stores the fields that differ.
func (pl *player) write(e storage.Entity, b *playback) (err error) {
	values := [rowCount]float64{
		sourceRow: float64(b.source), clipRow: float64(b.clip), playingRow: float64(b.playing), speedRow: float64(b.speed),
		rateRow: float64(b.rate), offsetRow: float64(b.offset), startRow: float64(b.start), loopRow: float64(b.loop),
	}
	if b.done {
		values[doneRow] = 1
	}
	for i, v := range values {
		err = errors.Join(err, change(e, pl.rows[i], v))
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
func (pl *player) refresh(e storage.Entity, b playback, mayEnd bool) (ended bool, err error) {
	if b.clip == 0 {
		b.playing, b.done = 0, false
		return false, pl.write(e, &b)
	}
	c, at := pl.lookUp(&b), pl.plugin.clock()
	if c.err != nil {
		return false, pl.miss(c, b.clip == b.playing)
	}
	starts := b.clip != b.playing
	if b.unsettled(at) {
		b.settle(c.clip, at)
	}
	if starts && c.inModel != 0 {
		if err := pl.startFade(e, &b, at); err != nil {
			return false, err
		}
	}
	seconds := b.time(c.clip, at)
	over := b.over(c.clip, seconds)
	ended = over && !b.done && mayEnd
	b.done = over && (b.done || mayEnd)
	return ended, errors.Join(pl.write(e, &b), pl.show(e, c, seconds))
}

// miss handles a clip that is not there. One that had started is gone after an edit, and the game goes on.
func (pl *player) miss(c *lookup, started bool) error {
	if !started {
		d := pl.fault(c)
		d.Pos = pl.entity.Pos // No script is running, and a field does not record who wrote it.
		return d
	}
	if !c.warned {
		d := pl.fault(c)
		c.warned = true
		pl.plugin.app.Log().Warn().Str("hint", d.Hint).Msg(d.Message)
	}
	return nil
}

func (pl *player) show(e storage.Entity, c *lookup, seconds float64) error {
	if pl.mesh == nil || c.inModel != 0 {
		return nil
	}
	pl.hasSprites = true
	if !e.Present(pl.mesh[0].Presence()) {
		return nil
	}
	err := change(e, pl.mesh[frameRow], float64(c.cells[c.index(seconds)]))
	if s := c.source.sheet; s.texture != 0 {
		err = errors.Join(err, change(e, pl.mesh[textureRow], float64(s.texture)),
			change(e, pl.mesh[columnsRow], float64(s.columns)), change(e, pl.mesh[rowsRow], float64(s.rows)))
	}
	return err
}
