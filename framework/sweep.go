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

// A Walker is a sweep that stops at some entities to run code that may do anything. It
// therefore takes the chunks of its type in order, and lets those that are asleep lie
// for as long as its inputs stay as they began. It must Disturb every chunk in which
// it stops, and Wake and Disturb every chunk that it sweeps with other inputs.
type Walker interface {
	Type() *storage.Type
	// Outward is as in Sweep.
	Outward() bool
	// Inputs reads the inputs. The slice lasts until the next call.
	Inputs() []float64
	// Walk brackets with Store.Sweeping all but the code that it stops for.
	Walk(inputs []float64) error
	// Passed reports whether the walk in progress has left a chunk behind.
	Passed(*storage.Chunk) bool
	// Repeat sweeps a chunk that slept through a walk, and so has nothing to stop for.
	// It may be called from inside Walk.
	Repeat(c *storage.Chunk, inputs []float64)
}

// A repeater is a sweep as the log sees it.
type repeater interface {
	Repeat(c *storage.Chunk, inputs []float64)
}

// plainSweep keeps Repeat out of Sweep's methods.
type plainSweep Sweep

func (s *plainSweep) Repeat(c *storage.Chunk, inputs []float64) {
	s.chunks = append(s.chunks[:0], c)
	s.Run(s.chunks, inputs)
}

// A sweepLog is the sweeps that one type had in each kept tick. A sleeping chunk can
// stay asleep for as long as a redone tick repeats them.
type sweepLog struct {
	ticks []sweepList // at tick % len, once the type has had a sweep
	// The current tick has had this many sweeps, with this many inputs.
	sweeps, inputs int
	// walking is the last of them, while that is a walk in progress.
	walking Walker
}

type sweepList struct {
	sweeps []loggedSweep
	inputs []float64
}

type loggedSweep struct {
	repeater
	inputs int
}

func (l *sweepLog) at(tick storage.Tick) *sweepList { return &l.ticks[int(tick)%len(l.ticks)] }

// Sweep runs a sweep on the ticking entities of its type, from inside a system.
func (a *App) Sweep(s *Sweep, inputs []float64) {
	if s.Type.Cosmetic() && a.Redoing() {
		return
	}
	a.logSweep(s.Type, (*plainSweep)(s), inputs, s.Outward)
	s.chunks = systems.AppendChunks(s.chunks[:0], s.Type)
	if a.revising {
		s.chunks = slices.DeleteFunc(s.chunks, (*storage.Chunk).Asleep)
	}
	a.store.Sweeping(true)
	s.Run(s.chunks, inputs)
	a.store.Sweeping(false)
}

// Walk is Sweep for a Walker. It returns the error of the code that the walk stopped for.
func (a *App) Walk(w Walker) error {
	t := w.Type()
	if t.Cosmetic() && a.Redoing() {
		return nil
	}
	inputs, log := w.Inputs(), &a.entities[t.Index()].log
	a.logSweep(t, w, inputs, w.Outward())
	log.walking = w
	defer func() { log.walking = nil }()
	return w.Walk(inputs)
}

func (a *App) logSweep(t *storage.Type, s repeater, inputs []float64, outward bool) {
	if t.Cosmetic() || !a.game.Engine.Rollback {
		return
	}
	log := &a.entities[t.Index()].log
	if log.ticks == nil {
		log.ticks, a.swept = make([]sweepList, len(a.timeline.past)), append(a.swept, a.entities[t.Index()])
	}
	list, entry := log.at(a.store.Tick()), loggedSweep{s, len(inputs)}
	same := func(x, y float64) bool { return math.Float64bits(x) == math.Float64bits(y) }
	if outward || log.sweeps == len(list.sweeps) || list.sweeps[log.sweeps] != entry ||
		!slices.EqualFunc(list.inputs[log.inputs:][:len(inputs)], inputs, same) {
		a.diverge(t, log)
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
	sweeps, inputs := list.sweeps[:log.sweeps], list.inputs
	if log.walking != nil && !log.walking.Passed(c) {
		sweeps = sweeps[:len(sweeps)-1] // The walk will find the chunk awake.
	}
	a.store.Sweeping(true)
	for _, s := range sweeps {
		s.Repeat(c, inputs[:s.inputs])
		inputs = inputs[s.inputs:]
	}
}
