package storage

import (
	"math"
	"slices"
)

// A Repeater is work that can be done again on one chunk. What it does there depends only on the
// chunk's own rows, its inputs and the tick. It must be comparable, and is the same work while it is equal.
type Repeater interface {
	Repeat(c *Chunk, inputs []float64)
}

// A SweepLog records the sweeps that one type has had in each kept tick, and follows the one in
// progress through the type's chunks, in order. See the package's section on redoing.
type SweepLog struct {
	typ *Type
	// Of the sweep in progress: reached is the ordinal of its chunk, open is set until End, and drifted by Drift.
	reached       int
	open, drifted bool

	// ticks has the sweeps of each kept tick, at tick % len.
	ticks []sweepList
	// The open frame has had this many sweeps, with this many inputs.
	count, inputs int
}

type sweepList struct {
	sweeps []loggedSweep
	inputs []float64
}

type loggedSweep struct {
	Repeater
	inputs int
}

// BeginSweep notes that some work is about to be done on the ticking entities of a type. It is outward if
// it also looks at which other entities exist, and then it is always redone.
func (t *Type) BeginSweep(work Repeater, inputs []float64, outward bool) *SweepLog {
	s, sw := t.store, &t.sweep
	sw.typ, sw.open = t, false
	if !t.cosmetic && !s.config.NoRollback {
		sw.log(loggedSweep{work, len(inputs)}, inputs, outward)
	}
	sw.reached, sw.open, sw.drifted = 0, true, false
	s.setSweeping(true)
	return sw
}

func (sw *SweepLog) list() *sweepList { return &sw.ticks[int(sw.typ.store.tick)%len(sw.ticks)] }

func (sw *SweepLog) log(entry loggedSweep, inputs []float64, outward bool) {
	if s := sw.typ.store; sw.ticks == nil {
		sw.ticks, s.sweepLogs = make([]sweepList, s.Frames(Temporal)+1), append(s.sweepLogs, sw)
	}
	list := sw.list()
	same := func(x, y float64) bool { return math.Float64bits(x) == math.Float64bits(y) }
	if outward || sw.count == len(list.sweeps) || list.sweeps[sw.count] != entry ||
		!slices.EqualFunc(list.inputs[sw.inputs:][:len(inputs)], inputs, same) {
		sw.diverge()
		list.sweeps, list.inputs = append(list.sweeps, entry), append(list.inputs, inputs...)
	}
	sw.count, sw.inputs = sw.count+1, sw.inputs+len(inputs)
}

// diverge drops the rest of the open tick's log, which the tick no longer follows. Sleeping chunks
// would end with the results of those sweeps, so they wake first.
func (sw *SweepLog) diverge() {
	if sw.typ.store.redo.active {
		for c := range sw.typ.Chunks() {
			c.Wake()
		}
	}
	list := sw.list()
	list.sweeps, list.inputs = list.sweeps[:sw.count], list.inputs[:sw.inputs]
}

// Reach moves on to a chunk, and reports whether the work must be done on it.
func (sw *SweepLog) Reach(c *Chunk) bool {
	sw.reached = c.ordinal
	if sw.drifted {
		c.Wake()
		c.Disturb()
	}
	return !c.asleep
}

// Pause suspends the sweep at a chunk, before code that may touch anything, such as a scalar script.
// The chunk counts as disturbed, and so does any that is written before Resume.
func (sw *SweepLog) Pause(c *Chunk) {
	sw.reached = c.ordinal
	c.Disturb()
	sw.typ.store.setSweeping(false)
}

// Resume undoes Pause.
func (sw *SweepLog) Resume() { sw.typ.store.setSweeping(true) }

// Drift says that the work or its inputs are no longer those that were logged. Every chunk that the
// sweep reaches from here on is woken and disturbed, since the log could not repeat it.
func (sw *SweepLog) Drift() { sw.drifted = true }

// End ends the sweep.
func (sw *SweepLog) End() {
	sw.open = false
	sw.typ.store.setSweeping(false)
}

func (s *Store) setSweeping(on bool) { s.sweeping, s.redo.swept = on, s.epoch }

// endSweepLogs says that the open frame has had all its sweeps. If they are fewer than were logged
// for it, it has diverged.
func (s *Store) endSweepLogs() {
	for _, sw := range s.sweepLogs {
		if sw.count < len(sw.list().sweeps) {
			sw.diverge()
		}
	}
}

// closeSweeps resets each log for the next frame.
func (s *Store) closeSweeps(published bool) {
	if published {
		s.endSweepLogs()
	}
	for _, sw := range s.sweepLogs {
		sw.count, sw.inputs = 0, 0
	}
}

// catchUp gives a chunk that has just woken the sweeps that it slept through in the open frame.
func catchUp(c *Chunk) {
	sw := &c.typ.sweep
	if sw.count == 0 || c.ticking.Next(0) < 0 {
		return
	}
	list := sw.list()
	sweeps, inputs := list.sweeps[:sw.count], list.inputs
	if sw.open && c.ordinal >= sw.reached {
		sweeps = sweeps[:len(sweeps)-1] // The last has yet to reach the chunk, and will find it awake.
	}
	c.typ.store.setSweeping(true)
	for _, logged := range sweeps {
		logged.Repeat(c, inputs[:logged.inputs])
		inputs = inputs[logged.inputs:]
	}
}
