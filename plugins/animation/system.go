package animation

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// An ending is a clip that has played to its end in this tick.
type ending struct {
	entity storage.Entity
	clip   storage.Name
}

func (p *Plugin) clock() clock {
	return clock{uint32(p.app.Elapsed()), float64(p.app.Game().Engine.TickRate)}
}

// playerOf returns nil unless the entity has CAnimation.
func (p *Plugin) playerOf(e storage.Entity) *player {
	if p.players == nil {
		return nil
	}
	if y := p.players[e.Type().Index()]; y != nil && y.filter.Passes(e) {
		return y
	}
	return nil
}

// catchUp starts what an entity's fields ask for.
func (p *Plugin) catchUp(e storage.Entity) (err error) {
	if y := p.playerOf(e); y != nil && e.Alive() {
		_, err = y.refresh(e, y.read(e), false)
	}
	return err
}

func (p *Plugin) spawned(e storage.Entity) error {
	y := p.playerOf(e)
	if p.players[e.Type().Index()] != nil {
		p.born = append(p.born, e.Handle())
	}
	if y == nil || y.read(e).source == 0 { // The script that spawns it may yet give it one.
		return nil
	}
	return p.catchUp(e)
}

func (p *Plugin) tick(app *framework.App) error {
	p.finished = p.finished[:0]
	for _, y := range p.players {
		if y == nil || y.stored.Cosmetic() && app.Redoing() {
			continue
		}
		for chunk := range y.stored.Chunks() {
			if err := y.sweep(chunk); err != nil {
				return err
			}
		}
	}
	for _, end := range p.finished {
		if err := p.ended.Call(end.entity, state.String(app.Store().Text(end.clip))); err != nil {
			return err
		}
		if err := p.catchUp(end.entity); err != nil {
			return err
		}
	}
	// These do not tick yet, and scripts may have changed them since their spawns.
	for _, h := range p.born {
		if e, ok := app.Store().Lookup(h); ok {
			if err := p.catchUp(e); err != nil {
				return err
			}
		}
	}
	return nil
}

// sweep only reads an entity whose clip goes on in the same frame, which is nearly all of them. It may keep
// the blocks while it writes, since a write leaves the other lanes of the old block as they were.
func (y *player) sweep(chunk *storage.Chunk) error {
	var in [rowCount][]uint32
	var mesh [rowsRow + 1][]uint32
	for i, row := range y.rows {
		in[i] = chunk.Read(row)
	}
	for i := range min(len(y.mesh), len(mesh)) {
		mesh[i] = chunk.Read(y.mesh[i])
	}
	var (
		at    = y.plugin.clock()
		b     playback
		last  [2]storage.Name
		c     *choice
		cells [rowCount]uint32
	)
	for lane := range y.filter.Ticking(chunk, &y.lanes).Lanes() {
		for i := range cells {
			cells[i] = in[i][lane]
		}
		b.decode(&cells)
		if b.clip == 0 && b.playing == 0 {
			continue
		}
		if key := [2]storage.Name{b.source, b.clip}; key != last || c == nil {
			last, c = key, y.choose(&b)
		}
		if c.err == nil && !b.unsettled(at) {
			seconds := b.time(c.clip, at)
			if b.over(c.clip, seconds) == b.done {
				if y.mesh == nil || c.isShown(&mesh, lane, seconds) {
					continue
				}
				if err := y.show(chunk.Entity(lane), c, seconds); err != nil {
					return err
				}
				continue
			}
		}
		ended, err := y.refresh(chunk.Entity(lane), b, true)
		if err != nil {
			return err
		}
		if ended && y.plugin.ended.Heard(y.stored) {
			y.plugin.finished = append(y.plugin.finished, ending{chunk.Entity(lane), b.clip})
		}
	}
	return nil
}

func (c *choice) isShown(mesh *[rowsRow + 1][]uint32, lane int, seconds float64) bool {
	return int32(mesh[frameRow][lane]) == c.cells[c.index(seconds)] &&
		(c.sheet.texture == 0 || c.sheet == sheet{storage.Name(mesh[textureRow][lane]), int(mesh[columnsRow][lane]), int(mesh[rowsRow][lane])})
}
