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
	if pl := p.players[e.Type().Index()]; pl != nil && pl.filter.Passes(e) {
		return pl
	}
	return nil
}

// catchUp starts what an entity's fields ask for.
func (p *Plugin) catchUp(e storage.Entity) (err error) {
	if pl := p.playerOf(e); pl != nil && e.Alive() {
		_, err = pl.refresh(e, pl.read(e), false)
	}
	return err
}

func (p *Plugin) spawned(e storage.Entity) error {
	pl := p.playerOf(e)
	if p.players[e.Type().Index()] != nil || p.followers[e.Type().Index()] != nil {
		p.newborn = append(p.newborn, e.Handle())
	}
	if pl != nil && pl.read(e).source != 0 { // The script that spawns it may yet give it one.
		if err := p.catchUp(e); err != nil {
			return err
		}
	}
	_ = p.follow(e) // It may yet mend this too, and otherwise the system fails.
	return nil
}

func (p *Plugin) tick(app *framework.App) error {
	p.finished = p.finished[:0]
	for _, pl := range p.players {
		if pl == nil || pl.stored.Cosmetic() && app.Redoing() {
			continue
		}
		if err := pl.sweepAll(); err != nil {
			return err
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
	for _, h := range p.newborn {
		if e, ok := app.Store().Lookup(h); ok {
			if err := p.catchUp(e); err != nil {
				return err
			}
		}
	}
	return p.followBones()
}

// sweepAll sweeps the chunks that are not idle. The whole type is idle only after a tick in which none
// was swept, since an entity starts to tick a tick after the spawn that the watch reports.
func (pl *player) sweepAll() error {
	at, shortest := pl.plugin.clock(), uint32(longestWait)
	pl.noteWrites()
	if pl.idle.left(at) > 0 {
		return nil
	}
	for chunk := range pl.stored.Chunks() {
		ticking := pl.filter.Ticking(chunk, &pl.lanes)
		left := pl.idleTicks(chunk, ticking, at)
		shortest = min(shortest, left)
		if left > 0 {
			continue
		}
		if err := pl.sweep(chunk, ticking, at); err != nil {
			return err
		}
	}
	pl.idle = idleSpan{at.now, shortest}
	return nil
}

// sweep visits the entities of a chunk whose frames may have changed.
func (pl *player) sweep(chunk *storage.Chunk, ticking storage.Bitplane, at clock) error {
	schedule, soonest := pl.scheduleOf(chunk, at), uint32(longestWait)
	for from, to := range ticking.Runs() {
		for lane := from; lane < to; lane++ {
			if wait := schedule.due[lane] - at.now; int32(wait) > 0 {
				soonest = min(soonest, wait)
				continue
			}
			wait, err := pl.visit(chunk.Entity(lane), schedule.playback(lane), at)
			if err != nil {
				return err
			}
			schedule.due[lane], soonest = at.now+wait, min(soonest, wait)
		}
	}
	schedule.idle, schedule.ticking = idleSpan{at.now, soonest}, append(schedule.ticking[:0], ticking...)
	if pl.mesh != nil { // What it has just shown is no news.
		copy(schedule.cells[rowCount+frameRow], chunk.Read(pl.mesh[frameRow]))
	}
	return nil
}

// visit returns for how many ticks the entity needs no other, unless it is written.
func (pl *player) visit(e storage.Entity, b playback, at clock) (wait uint32, err error) {
	if b.clip == 0 && b.playing == 0 {
		return longestWait, nil
	}
	if c := pl.lookUp(&b); c.err == nil && !b.unsettled(at) {
		if seconds := b.time(c.clip, at); b.over(c.clip, seconds) == b.done {
			return b.wait(c.clip, seconds, at), pl.show(e, c, seconds)
		}
	}
	ended, err := pl.refresh(e, b, true)
	if ended && pl.plugin.ended.Heard(pl.stored) {
		pl.plugin.finished = append(pl.plugin.finished, ending{e, b.clip})
	}
	return 0, err
}
