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
	if p.players[e.Type().Index()] != nil || p.followers[e.Type().Index()] != nil {
		p.born = append(p.born, e.Handle())
	}
	if y != nil && y.read(e).source != 0 { // The script that spawns it may yet give it one.
		if err := p.catchUp(e); err != nil {
			return err
		}
	}
	_ = p.follow(e) // It may yet mend this too, and otherwise the system fails.
	return nil
}

func (p *Plugin) tick(app *framework.App) error {
	p.finished = p.finished[:0]
	for _, y := range p.players {
		if y == nil || y.stored.Cosmetic() && app.Redoing() {
			continue
		}
		if err := y.sweepAll(); err != nil {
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
	for _, h := range p.born {
		if e, ok := app.Store().Lookup(h); ok {
			if err := p.catchUp(e); err != nil {
				return err
			}
		}
	}
	return p.followBones()
}

// sweepAll sweeps the chunks that are not in a lull. The type has one only after a tick in which none
// was swept, since an entity starts to tick a tick after the spawn that the watch reports.
func (y *player) sweepAll() error {
	at, shortest := y.plugin.clock(), uint32(longestWait)
	y.noteWrites()
	if y.idle.left(at) > 0 {
		return nil
	}
	for chunk := range y.stored.Chunks() {
		ticking := y.filter.Ticking(chunk, &y.lanes)
		left := y.lullOf(chunk, ticking, at)
		shortest = min(shortest, left)
		if left > 0 {
			continue
		}
		if err := y.sweep(chunk, ticking, at); err != nil {
			return err
		}
	}
	y.idle = lull{at.now, shortest}
	return nil
}

// sweep visits the entities of a chunk whose frames may have changed.
func (y *player) sweep(chunk *storage.Chunk, ticking storage.Bitplane, at clock) error {
	plan, soonest := y.planOf(chunk, at), uint32(longestWait)
	for from, to := range ticking.Runs() {
		for lane := from; lane < to; lane++ {
			if wait := plan.due[lane] - at.now; int32(wait) > 0 {
				soonest = min(soonest, wait)
				continue
			}
			wait, err := y.visit(chunk.Entity(lane), plan.playback(lane), at)
			if err != nil {
				return err
			}
			plan.due[lane], soonest = at.now+wait, min(soonest, wait)
		}
	}
	plan.idle, plan.ticking = lull{at.now, soonest}, append(plan.ticking[:0], ticking...)
	if y.mesh != nil { // What it has just shown is no news.
		copy(plan.cells[rowCount+frameRow], chunk.Read(y.mesh[frameRow]))
	}
	return nil
}

// visit returns for how many ticks the entity needs no other, unless it is written.
func (y *player) visit(e storage.Entity, b playback, at clock) (wait uint32, err error) {
	if b.clip == 0 && b.playing == 0 {
		return longestWait, nil
	}
	if c := y.choose(&b); c.err == nil && !b.unsettled(at) {
		if seconds := b.time(c.clip, at); b.over(c.clip, seconds) == b.done {
			return b.wait(c.clip, seconds, at), y.show(e, c, seconds)
		}
	}
	ended, err := y.refresh(e, b, true)
	if ended && y.plugin.ended.Heard(y.stored) {
		y.plugin.finished = append(y.plugin.finished, ending{e, b.clip})
	}
	return 0, err
}
