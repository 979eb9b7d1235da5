package framework

import "time"

// A Zone is a row of the statistics for work that is not a system, such as a callback.
//
// At any moment, time is charged to exactly one zone or system. So the time in a zone is
// taken out of whatever entered it, and nothing is counted twice:
//
//	outer := zone.Enter()
//	callback()
//	outer.Resume()
//
// Zones are timed only while something has asked for it with [App.MeasureZones]. Until
// then each of those calls is one test. After that, the clock is read whenever the zone that
// is charged changes. A run of short calls therefore costs least if it enters a zone for each,
// and resumes only once, at the end.
type Zone struct {
	name, owner string
	watch       *stopwatch
	tallies     [periods]tally
}

type tally struct {
	calls int
	spent time.Duration
}

// A period is when time was spent.
type period uint8

const (
	betweenTicks period = iota
	// openTick is the tick that is running. Its tallies go to pastTicks if it turns out to count.
	openTick
	pastTicks
	periods
)

// NewZone adds a zone, at any time. The owner is the name of a mod or a plugin.
func (a *App) NewZone(name, owner string) *Zone {
	z := &Zone{name: name, owner: owner}
	a.watch.add(z)
	a.zones = append(a.zones, z)
	return z
}

// MeasureZones has zones timed until stop is called, and for as long as any other caller wants.
func (a *App) MeasureZones() (stop func()) {
	a.watch.observers++
	stopped := false
	return func() {
		if !stopped {
			stopped = true
			a.watch.observers--
		}
	}
}

// MeasuringZones reports whether zones are timed. It spares finding a zone that would not be.
func (a *App) MeasuringZones() bool { return a.watch.observers > 0 }

// Enter counts a call, and charges z from now on. It returns what was charged until now,
// to be resumed afterwards. Like the App, it is only for the goroutine that ticks.
func (z *Zone) Enter() (outer *Zone) {
	if z.watch.observers == 0 {
		return nil
	}
	return z.enter()
}

func (z *Zone) enter() (outer *Zone) {
	z.tallies[z.watch.period].calls++
	return z.watch.charge(z)
}

// Resume charges z again, which Enter returned. It does nothing if z is nil.
func (z *Zone) Resume() {
	if z != nil {
		z.watch.charge(z)
	}
}

// closeTick keeps or drops what z was charged in the tick that has just ended.
func (z *Zone) closeTick(keep bool) {
	open, past := &z.tallies[openTick], &z.tallies[pastTicks]
	if keep {
		past.calls += open.calls
		past.spent += open.spent
	}
	*open = tally{}
}

// A stopwatch divides an App's time among its zones. Each system has one too.
type stopwatch struct {
	origin time.Time
	// current has been charged since lap, which is measured from origin.
	current *Zone
	lap     time.Duration
	period  period
	// rest takes the time that belongs to no row.
	rest Zone
	// zones has those of the systems too.
	zones     []*Zone
	observers int
}

func (w *stopwatch) start() { w.origin, w.current, w.rest.watch = time.Now(), &w.rest, w }

// charge makes z the current zone, and returns the one that was.
func (w *stopwatch) charge(z *Zone) (previous *Zone) {
	if z == w.current {
		return z
	}
	now := time.Since(w.origin)
	previous = w.current
	previous.tallies[w.period].spent += now - w.lap
	w.current, w.lap = z, now
	return previous
}

// add makes z one of the stopwatch's zones.
func (w *stopwatch) add(z *Zone) { z.watch, w.zones = w, append(w.zones, z) }

// beginTick returns the zone that the tick interrupts, for endTick.
func (w *stopwatch) beginTick() (outer *Zone) {
	outer = w.charge(&w.rest)
	w.period = openTick
	return outer
}

// endTick keeps the tick's times only if it counts.
func (w *stopwatch) endTick(outer *Zone, counts bool) {
	w.charge(&w.rest)
	for _, z := range w.zones {
		z.closeTick(counts)
	}
	w.period = betweenTicks
	w.charge(outer)
}
