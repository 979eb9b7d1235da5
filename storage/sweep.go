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

// A Sweep is a Repeater on its way through the chunks of a type, in order. See the package's
// section on redoing.
type Sweep struct {
	typ *Type
	// reached is the ordinal of the chunk that it is at, and open is set until it ends.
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
func (t *Type) BeginSweep(work Repeater, inputs []float64, outward bool) *Sweep {
	s, sw := t.store, &t.sweep
	sw.typ, sw.open = t, false
	if !t.cosmetic && !s.config.NoRollback {
		sw.log(loggedSweep{work, len(inputs)}, inputs, outward)
	}
	sw.reached, sw.open, sw.drifted = 0, true, false
	s.setSweeping(true)
	return sw
}

func (sw *Sweep) list() *sweepList { return &sw.ticks[int(sw.typ.store.tick)%len(sw.ticks)] }

func (sw *Sweep) log(entry loggedSweep, inputs []float64, outward bool) {
	if s := sw.typ.store; sw.ticks == nil {
		sw.ticks, s.swept = make([]sweepList, s.Frames(Temporal)+1), append(s.swept, sw)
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

// diverge handles a tick that is no longer going as it was logged.
func (sw *Sweep) diverge() {
	if sw.typ.store.revision.active {
		for c := range sw.typ.Chunks() {
			c.Wake()
		}
	}
	list := sw.list()
	list.sweeps, list.inputs = list.sweeps[:sw.count], list.inputs[:sw.inputs]
}

// Reach moves on to a chunk, and reports whether the work must be done on it.
func (sw *Sweep) Reach(c *Chunk) bool {
	sw.reached = c.ordinal
	if sw.drifted {
		c.Wake()
		c.Disturb()
	}
	return !c.asleep
}

// Pause is called before code that may do anything, on behalf of a chunk, and Resume after it.
func (sw *Sweep) Pause(c *Chunk) {
	sw.reached = c.ordinal
	c.Disturb()
	sw.typ.store.setSweeping(false)
}

// Resume undoes Pause.
func (sw *Sweep) Resume() { sw.typ.store.setSweeping(true) }

// Drift says that the work or its inputs are no longer those that the sweep began with.
func (sw *Sweep) Drift() { sw.drifted = true }

// End ends the sweep.
func (sw *Sweep) End() {
	sw.open = false
	sw.typ.store.setSweeping(false)
}

func (s *Store) setSweeping(on bool) { s.sweeping, s.revision.swept = on, s.epoch }

// closeSweeps ends a frame. One that is published may have had fewer sweeps than it did before.
func (s *Store) closeSweeps(published bool) {
	for _, sw := range s.swept {
		if published && sw.count < len(sw.list().sweeps) {
			sw.diverge()
		}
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
