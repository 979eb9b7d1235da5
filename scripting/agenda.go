package scripting

import (
	"math"

	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/storage"
)

// An agenda is the timers of the simulation, or of the cosmetic side. They are kept
// in state, which is all it takes to roll them back, checksum them and save them:
//
//	last              the number of timers ever made
//	timers[id]        the timer: its owner, method, arguments and times
//	due[tick][id]     true, for the tick of game time in which it next fires
//	owned[entity][id] true, so that an entity's timers go with it
//
// A script knows a timer by its id, which is negative on the cosmetic side.
type agenda struct {
	root *state.Table
	// A timer with no arguments and no system is bare, and needs fewer slots.
	bare, full *heap.Shape
}

var (
	keyLast, keyTimers, keyDue, keyOwned = state.String("last"), state.String("timers"), state.String("due"), state.String("owned")
	// The owner is an entity, or the name of a mod for its main script.
	keyOwner, keySystem, keyMethod, keyArgs, keyCount = state.String("owner"), state.String("system"), state.String("method"), state.String("args"), state.String("n")
	// It fires for the n'th time at start + n*period, in ticks, so that it never drifts.
	keyStart, keyPeriod, keyFired, keyRepeats = state.String("start"), state.String("period"), state.String("fired"), state.String("repeats")
)

// newAgenda gives each key a slot, which is faster and smaller than a hash table's entry.
func newAgenda(root *state.Table, names *heap.Names) agenda {
	for _, key := range []state.Value{
		keyLast, keyTimers, keyDue, keyOwned, keyOwner, keySystem, keyMethod, keyArgs, keyCount, keyStart, keyPeriod, keyFired, keyRepeats,
	} {
		names.Intern(key.Text())
	}
	bare := []string{keyMethod.Text(), keyOwner.Text(), keyStart.Text(), keyPeriod.Text(), keyRepeats.Text(), keyFired.Text()}
	return agenda{root, names.Shape(heap.Unordered, bare...), names.Shape(heap.Unordered, append(bare, keyArgs.Text(), keySystem.Text())...)}
}

func (s agenda) keep(t *heap.Table) *state.Table {
	return (*state.Table)((*heap.Journal)(s.root.Journal()).Keep(t))
}

// newTimer returns a table for the caller to fill and add.
func (s agenda) newTimer(bare bool) *state.Table {
	if bare {
		return s.keep(s.bare.NewTable(0))
	}
	return s.keep(s.full.NewTable(0))
}

// child returns the table at a key, making it if need be.
func (s agenda) child(t *state.Table, key state.Value) *state.Table {
	inner := t.Get(key).Table()
	if inner == nil {
		inner = s.keep(s.bare.Empty().NewSparseTable())
		t.Set(key, inner.Value())
	}
	return inner
}

// remove deletes a key from the table that a path leads to, and the tables that this empties.
func remove(t *state.Table, path ...state.Value) {
	if inner := t.Get(path[0]).Table(); len(path) > 1 {
		if inner == nil {
			return
		}
		remove(inner, path[1:]...)
		if inner.Size() > 0 {
			return
		}
	}
	t.Set(path[0], state.Value{})
}

// dueTick returns the first tick that is not before a timer's next time.
func dueTick(timer *state.Table) state.Value {
	// 0.1 seconds at 60 Hz is 6 ticks, whichever way the product rounds.
	const slack = 1e-6
	ticks := float64((timer.Get(keyFired).Number() + 1) * timer.Get(keyPeriod).Number())
	return state.Number(timer.Get(keyStart).Number() + max(math.Ceil(ticks-slack), 1))
}

func (s agenda) add(timer *state.Table) state.Value {
	id := state.Number(s.root.Get(keyLast).Number() + 1)
	if !id.CanBeKey() { // The count is from a damaged save.
		id = state.Number(1)
	}
	s.root.Set(keyLast, id)
	s.child(s.root, keyTimers).Set(id, timer.Value())
	s.child(s.child(s.root, keyDue), dueTick(timer)).Set(id, state.Bool(true))
	if owner := timer.Get(keyOwner); owner.Kind() == state.KindEntity {
		s.child(s.child(s.root, keyOwned), owner).Set(id, state.Bool(true))
	}
	return id
}

func (s agenda) empty() bool { return s.root.Get(keyDue).Table() == nil }

func (s agenda) timer(id state.Value) *state.Table {
	if timers := s.root.Get(keyTimers).Table(); timers != nil {
		return timers.Get(id).Table()
	}
	return nil
}

// values yields each function and argument of every timer, with its owner.
func (s agenda) values(yield func(owner, v heap.Value) bool) {
	timers := s.root.Get(keyTimers).Heap().Table()
	if timers == nil {
		return
	}
	for _, timer := range timers.All() {
		t := timer.Table()
		if t == nil {
			continue
		}
		owner := t.Get(keyOwner.Heap())
		if !yield(owner, t.Get(keyMethod.Heap())) {
			return
		}
		if args := t.Get(keyArgs.Heap()).Table(); args != nil {
			for _, v := range args.All() {
				if !yield(owner, v) {
					return
				}
			}
		}
	}
}

func (s agenda) cancel(id state.Value) bool {
	timer := s.timer(id)
	if timer != nil {
		remove(s.root, keyDue, dueTick(timer), id)
		if owner := timer.Get(keyOwner); owner.Kind() == state.KindEntity {
			remove(s.root, keyOwned, owner, id)
		}
		remove(s.root, keyTimers, id)
	}
	return timer != nil
}

func (s agenda) cancelOwnedBy(h storage.Handle) {
	if owned := s.root.Get(keyOwned).Table(); owned != nil {
		if ids := owned.Get(state.Entity(h)).Table(); ids != nil {
			for id := range ids.All() {
				s.cancel(id)
			}
		}
	}
}

func (s agenda) cancelAll() {
	for _, key := range []state.Value{keyTimers, keyDue, keyOwned} {
		s.root.Set(key, state.Value{})
	}
}

// keepsTime is false only of a timer from a damaged save, which might never catch up.
func keepsTime(timer *state.Table, now storage.Tick) bool {
	// A cosmetic timer can fall behind by a rollback window.
	const maxLateness = 1 << 13
	fired := timer.Get(keyFired).Number()
	return timer.Get(keyPeriod).Number()*maxFirings >= 1 && timer.Get(keyStart).Number() >= 0 &&
		fired >= 0 && fired+1 > fired && dueTick(timer).Number() >= float64(now-maxLateness)
}

// take returns the earliest timer that is due by a tick, having moved it on or removed it.
func (s agenda) take(now storage.Tick) (timer *state.Table) {
	var id state.Value
	for due := s.root.Get(keyDue).Table(); due != nil && timer == nil; due = s.root.Get(keyDue).Table() {
		tick, ids := due.Next(state.Value{})
		if ids.Table() == nil || tick.Number() > float64(now) {
			break
		}
		id, _ = ids.Table().Next(state.Value{})
		if !id.CanBeKey() {
			remove(s.root, keyDue, tick)
			continue
		}
		remove(s.root, keyDue, tick, id)
		timer = s.timer(id)
	}
	switch {
	case timer == nil:
	case timer.Get(keyRepeats).Bool() && keepsTime(timer, now):
		timer.Set(keyFired, state.Number(timer.Get(keyFired).Number()+1))
		s.child(s.child(s.root, keyDue), dueTick(timer)).Set(id, state.Bool(true))
	default:
		s.cancel(id)
	}
	return timer
}
