// Package effect matches what the ticks of a corrected timeline show with what their earlier runs have
// shown, so that each thing is shown once.
//
// An effect has a kind, such as a sound's file, and a detail, such as its pitch. A rewind makes those of
// the undone ticks candidates. The effects of the redone ticks wait until the last of those, and are then
// paired with the candidates: first the identical ones, then those whose tick has moved, then those
// whose detail has too. One that finds no candidate is new. A candidate that is left over is an orphan.
// It may only have moved into the future, so a new tick's effect can still claim it, for a while.
package effect

import (
	"cmp"
	"slices"

	"github.com/tnxrun/tnx/storage"
)

// An Effect is one thing that a tick shows.
type Effect[T any] struct {
	Tick         storage.Tick
	Kind, Detail uint64
	Value        T
}

// A Ledger has the effects of the ticks that can still be redone.
type Ledger[T any] struct {
	// Tolerance is how many ticks an effect can move and still be the same one.
	Tolerance storage.Tick

	// shown is in order of tick, and waiting has those of redone ticks.
	shown, waiting, candidates []Effect[T]
	// orphans has, by kind, those whose Tick is now that of the redo's end, oldest first.
	orphans map[uint64][]Effect[T]
}

// Claim returns the orphan that an effect of a new tick repeats, if there is one. That then stands for it.
func (l *Ledger[T]) Claim(e Effect[T]) (first T, repeats bool) {
	orphans := l.orphans[e.Kind]
	if len(orphans) == 0 {
		return first, false
	}
	e.Value, l.orphans[e.Kind] = orphans[0].Value, orphans[1:]
	l.Show(e)
	return e.Value, true
}

// Show notes an effect of a new tick.
func (l *Ledger[T]) Show(e Effect[T]) { l.shown = append(l.shown, e) }

// Wait notes an effect of a redone tick.
func (l *Ledger[T]) Wait(e Effect[T]) { l.waiting = append(l.waiting, e) }

// splitAfter returns the effects up to a tick, and the rest.
func splitAfter[T any](effects []Effect[T], tick storage.Tick) (kept, later []Effect[T]) {
	i, _ := slices.BinarySearchFunc(effects, tick+1, func(e Effect[T], tick storage.Tick) int { return cmp.Compare(e.Tick, tick) })
	return effects[:i], effects[i:]
}

// Discard forgets the effects of the tick after last, which has failed.
func (l *Ledger[T]) Discard(last storage.Tick) {
	l.shown, _ = splitAfter(l.shown, last)
	l.waiting, _ = splitAfter(l.waiting, last)
}

// Rewind goes back to the end of a tick. It returns the effects that were waiting, and now never will be shown.
func (l *Ledger[T]) Rewind(last storage.Tick) (dropped []Effect[T]) {
	var undone []Effect[T]
	l.shown, undone = splitAfter(l.shown, last)
	l.candidates = slices.Concat(undone, l.candidates)
	l.waiting, dropped = splitAfter(l.waiting, last)
	return slices.Clone(dropped)
}

// Settle ends a redo at a tick. It calls repeat or show for each effect that was waiting, in order.
func (l *Ledger[T]) Settle(now storage.Tick, repeat func(again, first T), show func(T)) {
	// partners has for each waiting effect the index of its candidate, plus 1.
	partners, taken := make([]int, len(l.waiting)), make([]bool, len(l.candidates))
	type key struct{ kind, detail uint64 }
	for _, pass := range [...]struct {
		tolerance storage.Tick
		details   uint64
	}{{0, ^uint64(0)}, {l.Tolerance, ^uint64(0)}, {l.Tolerance, 0}} {
		queues := map[key][]int{}
		for i, c := range l.candidates {
			if k := (key{c.Kind, c.Detail & pass.details}); !taken[i] {
				queues[k] = append(queues[k], i)
			}
		}
		for i := 0; i < len(l.waiting) && len(queues) > 0; i++ {
			e := &l.waiting[i]
			k := key{e.Kind, e.Detail & pass.details}
			queue := queues[k]
			for len(queue) > 0 && l.candidates[queue[0]].Tick < e.Tick-pass.tolerance {
				queue = queue[1:]
			}
			if partners[i] == 0 && len(queue) > 0 && l.candidates[queue[0]].Tick <= e.Tick+pass.tolerance {
				partners[i], taken[queue[0]], queue = queue[0]+1, true, queue[1:]
			}
			queues[k] = queue
		}
	}
	for i, e := range l.waiting {
		if partners[i] > 0 {
			first := l.candidates[partners[i]-1].Value
			repeat(e.Value, first)
			e.Value = first
			l.Show(e)
		} else if first, repeats := l.Claim(e); repeats {
			repeat(e.Value, first)
		} else {
			show(e.Value)
			l.Show(e)
		}
	}
	for i, c := range l.candidates {
		if !taken[i] {
			l.orphan(c, now)
		}
	}
	l.waiting, l.candidates = nil, nil
}

func (l *Ledger[T]) orphan(e Effect[T], now storage.Tick) {
	if l.orphans == nil {
		l.orphans = map[uint64][]Effect[T]{}
	}
	e.Tick = now
	l.orphans[e.Kind] = append(l.orphans[e.Kind], e)
}

// Expire forgets the effects up to the oldest tick that can be returned to, and retracts the orphans
// that nothing has claimed by now.
func (l *Ledger[T]) Expire(oldest, now storage.Tick, retract func(T)) {
	_, l.shown = splitAfter(l.shown, oldest)
	for kind, orphans := range l.orphans {
		expired, rest := splitAfter(orphans, now-l.Tolerance)
		for _, e := range expired {
			retract(e.Value)
		}
		l.orphans[kind] = rest
		if len(rest) == 0 {
			delete(l.orphans, kind)
		}
	}
}

// Tolerance returns a Ledger's for a tick rate. It is about the time in which two sounds or flashes are seen as one.
func Tolerance(tickRate int) storage.Tick { return storage.Tick(max(tickRate*150/1000, 2)) }
