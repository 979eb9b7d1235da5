package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// A mote is what the rules change: position, velocity and life.
type mote [7]float64

// A simulation is one implementation of a rule.
type simulation interface {
	// advance runs some ticks and returns the time of each.
	advance(ticks int) ([]time.Duration, error)
	// motes returns the state, in the order the entities were made.
	motes() ([]mote, error)
	close() error
}

// errMissing marks a peer that is not installed.
var errMissing = errors.New("skipped")

type contestant struct {
	name string
	// entities divides the time of a tick.
	entities int
	start    func() (simulation, error)
	// warmUp is the ticks to run first if there is no rule, or 0 for checkedTicks.
	warmUp int
	// rule, if set, is what the result is checked against before any timing, at tickRate and to within tolerance.
	rule      rule
	tickRate  int
	tolerance float64

	simulation simulation
	skipped    error
	// turns holds the median tick of each round, in nanoseconds per entity.
	turns []float64
}

const (
	// checkedTicks is long enough for motes to bounce, and to touch every slot of the longest ring.
	checkedTicks = 256
	// shortWarmUp is two laps of the default ring, for a slow contestant with nothing else to settle.
	shortWarmUp = 16
	// A turn is at least minTicks long, and otherwise about turnLength.
	turnLength = 8 * time.Millisecond
	minTicks   = 4
	// A tick as long as slowTick gains nothing from warm caches, and is a whole turn.
	slowTick = 50 * time.Millisecond
)

// A field is the contestants, in the order that they take their turns.
type field []*contestant

func (f *field) enter(contestants ...*contestant) error {
	for _, c := range contestants {
		if c == nil || slices.Contains(*f, c) {
			continue
		}
		*f = append(*f, c)
		var err error
		c.simulation, err = c.start()
		if errors.Is(err, errMissing) {
			c.skipped = err
			continue
		} else if err == nil {
			err = c.check()
		}
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

func (c *contestant) check() error {
	if c.rule == nil {
		_, err := c.simulation.advance(cmp.Or(c.warmUp, checkedTicks))
		return err
	}
	initial, err := c.simulation.motes()
	if err != nil {
		return err
	}
	reference := newGoLoop(c.rule, initial, 1/float64(c.tickRate), 0)
	_, _ = reference.advance(checkedTicks) // A Go loop cannot fail.
	want, _ := reference.motes()
	if _, err := c.simulation.advance(checkedTicks); err != nil {
		return err
	}
	got, err := c.simulation.motes()
	if err != nil {
		return err
	}
	return agree(got, want, c.tolerance)
}

// agree allows a few motes to differ: rounding can move a bounce by one tick.
func agree(got, want []mote, tolerance float64) error {
	if len(got) != len(want) || len(want) == 0 {
		return fmt.Errorf("has %d motes, want %d", len(got), len(want))
	}
	var wrong []int
	for i := range want {
		if !slices.EqualFunc(got[i][:], want[i][:], func(a, b float64) bool { return math.Abs(a-b) <= tolerance*max(1, math.Abs(b)) }) {
			wrong = append(wrong, i)
		}
	}
	if len(wrong) > len(want)/50 {
		return fmt.Errorf("%d of %d motes differ from the Go loop: mote %d is %v, want %v", len(wrong), len(want), wrong[0], got[wrong[0]], want[wrong[0]])
	}
	return nil
}

func (f field) race(rounds int) error {
	for range rounds {
		for _, c := range f {
			if c.skipped != nil {
				continue
			}
			if err := c.turn(); err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
		}
	}
	return nil
}

// turn times the second of two equal runs. The first wins back the caches.
func (c *contestant) turn() error {
	first, err := c.simulation.advance(1)
	if err != nil {
		return err
	}
	if first[0] >= slowTick {
		c.record(first)
		return nil
	}
	warmUp := 0
	for spent := time.Duration(0); spent < turnLength || warmUp < minTicks; warmUp += minTicks {
		times, err := c.simulation.advance(minTicks)
		if err != nil {
			return err
		}
		for _, t := range times {
			spent += t
		}
	}
	times, err := c.simulation.advance(warmUp)
	if err == nil {
		c.record(times)
	}
	return err
}

func (c *contestant) record(times []time.Duration) {
	c.turns = append(c.turns, float64(quantile(times, 0.5))/float64(c.entities))
}

func (f field) close() error {
	var errs []error
	for _, c := range f {
		if c.simulation != nil {
			errs = append(errs, c.simulation.close())
		}
	}
	return errors.Join(errs...)
}

func quantile[T time.Duration | float64](values []T, q float64) T {
	return slices.Sorted(slices.Values(values))[int(q*float64(len(values)-1)+0.5)]
}

// timed is advance for a simulation in this process.
func timed(ticks int, tick func() error) ([]time.Duration, error) {
	times := make([]time.Duration, ticks)
	for i := range times {
		began := time.Now()
		if err := tick(); err != nil {
			return nil, err
		}
		times[i] = time.Since(began)
	}
	return times, nil
}
