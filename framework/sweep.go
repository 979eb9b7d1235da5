package framework

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
)

// A Sweep is work on the chunks of one type that is repeatable: what it does to a
// chunk depends only on that chunk's rows, its inputs, the tick and the seed. Work that
// is run through App.Sweep need not be redone for chunks that a rollback does not reach.
type Sweep struct {
	Type *storage.Type
	// Run must touch no other chunk. If it has any effect on a chunk's behalf besides
	// writing its rows, it must call Chunk.Disturb.
	Run func(chunks []*storage.Chunk, inputs []float64)
	// Outward says that Run also looks at which other entities exist. It is then always redone.
	Outward bool

	chunks []*storage.Chunk
}

// A sweepLog is the sweeps that one type had in each kept tick. A sleeping chunk can
// stay asleep for as long as a redone tick repeats them.
type sweepLog struct {
	ticks []sweepList // at tick % len, once the type has had a sweep
	// The current tick has had this many sweeps, with this many inputs.
	sweeps, inputs int
}

type sweepList struct {
	sweeps []loggedSweep
	inputs []float64
}

type loggedSweep struct {
	*Sweep
	inputs int
}

func (l *sweepLog) at(tick storage.Tick) *sweepList { return &l.ticks[int(tick)%len(l.ticks)] }

// Sweep runs a sweep on the ticking entities of its type, from inside a system.
func (a *App) Sweep(s *Sweep, inputs []float64) {
	if s.Type.Cosmetic() && a.Redoing() {
		return
	}
	if !s.Type.Cosmetic() && a.game.Engine.Rollback {
		a.logSweep(s, inputs)
	}
	s.chunks = systems.AppendChunks(s.chunks[:0], s.Type)
	if a.revising {
		s.chunks = slices.DeleteFunc(s.chunks, (*storage.Chunk).Asleep)
	}
	a.store.Sweeping(true)
	s.Run(s.chunks, inputs)
	a.store.Sweeping(false)
}

func (a *App) logSweep(s *Sweep, inputs []float64) {
	log := &a.entities[s.Type.Index()].log
	if log.ticks == nil {
		log.ticks, a.swept = make([]sweepList, len(a.timeline.past)), append(a.swept, a.entities[s.Type.Index()])
	}
	list, entry := log.at(a.store.Tick()), loggedSweep{s, len(inputs)}
	same := func(x, y float64) bool { return math.Float64bits(x) == math.Float64bits(y) }
	if s.Outward || log.sweeps == len(list.sweeps) || list.sweeps[log.sweeps] != entry ||
		!slices.EqualFunc(list.inputs[log.inputs:][:len(inputs)], inputs, same) {
		a.diverge(s.Type, log)
		list.sweeps, list.inputs = append(list.sweeps, entry), append(list.inputs, inputs...)
	}
	log.sweeps, log.inputs = log.sweeps+1, log.inputs+len(inputs)
}

// diverge handles a tick that is no longer going as it was logged.
func (a *App) diverge(t *storage.Type, log *sweepLog) {
	if a.revising {
		for c := range t.Chunks() {
			c.Wake()
		}
	}
	list := log.at(a.store.Tick())
	list.sweeps, list.inputs = list.sweeps[:log.sweeps], list.inputs[:log.inputs]
}

// closeSweepLogs ends a tick, which may have had fewer sweeps than it did before.
func (a *App) closeSweepLogs() {
	for _, t := range a.swept {
		if t.log.sweeps < len(t.log.at(a.store.Tick()).sweeps) {
			a.diverge(t.stored, &t.log)
		}
		t.log.sweeps, t.log.inputs = 0, 0
	}
}

// catchUp gives a chunk that has just woken the sweeps that it slept through in this tick.
func (a *App) catchUp(c *storage.Chunk) {
	log := &a.entities[c.Type().Index()].log
	if log.sweeps == 0 || c.Ticking().Next(0) < 0 {
		return
	}
	list := log.at(a.store.Tick())
	a.store.Sweeping(true)
	inputs := list.inputs
	for _, s := range list.sweeps[:log.sweeps] {
		s.chunks = append(s.chunks[:0], c)
		s.Run(s.chunks, inputs[:s.inputs])
		inputs = inputs[s.inputs:]
	}
}
