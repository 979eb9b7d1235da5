package main

import (
	"errors"
	"slices"
)

// A comparison sets the time that a subject takes for each entity against a peer's. The two take
// short turns, round after round, and their ratio is the median of the ratios within each round.
type comparison struct {
	name string
	// With no peer, only the subject's time is given.
	subject, peer *contestant
	ratio         ratio
}

// A ratio says which way up a comparison reads best.
type ratio int

const (
	timesAsFast ratio = iota
	timesAsLong
)

func comparisonSuite(w workshop, rounds int) suite {
	all := slices.Concat(hookComparisons(w), swarmComparisons(w), optionalComparisons(w), feelComparisons(w), modelComparisons(w), lateInputComparisons(w),
		pluginComparisons(w), physicsComparisons(w), levelComparisons(w), parentComparisons(w), renderComparisons(w))
	var names []string
	for _, c := range all {
		names = append(names, c.name)
	}
	return suite{names, func(names []string) (_ string, err error) {
		chosen := slices.DeleteFunc(slices.Clone(all), func(c comparison) bool { return !slices.Contains(names, c.name) })
		var f field
		defer func() { err = errors.Join(err, f.close()) }()
		for _, c := range chosen {
			if err := f.enter(c.subject, c.peer); err != nil {
				return "", err
			}
		}
		if err := f.race(rounds); err != nil {
			return "", err
		}
		return ratioTables(chosen) + f.timeTable(), nil
	}}
}

const middleHalf = "Middle half of rounds"

func ratioTables(comparisons []comparison) string {
	tables := [...]*table{
		timesAsFast: newTable("Case", "Subject", "Against", "Times as fast", middleHalf),
		timesAsLong: newTable("Case", "Subject", "Against", "Times as long", middleHalf),
	}
	for _, c := range comparisons {
		if c.peer == nil {
			continue
		}
		median, middle := "skipped", ""
		if c.peer.skipped == nil {
			median, middle = spread(c.ratios())
		}
		tables[c.ratio].add(c.name, c.subject.name, c.peer.name, median, middle)
	}
	return tables[timesAsFast].String() + tables[timesAsLong].String()
}

// ratios returns that of each round.
func (c comparison) ratios() []float64 {
	ratios := make([]float64, len(c.subject.turns))
	for round, turn := range c.subject.turns {
		ratios[round] = c.peer.turns[round] / turn
		if c.ratio == timesAsLong {
			ratios[round] = 1 / ratios[round]
		}
	}
	return ratios
}

func (f field) timeTable() string {
	t := newTable("Contestant", "ns per entity per tick", middleHalf)
	for _, c := range f {
		if c.skipped != nil {
			t.add(c.name, c.skipped.Error(), "")
			continue
		}
		median, middle := spread(c.turns)
		t.add(c.name, median, middle)
	}
	return t.String()
}

func spread(values []float64) (median, middle string) {
	return figure(quantile(values, 0.5)), figure(quantile(values, 0.25)) + " to " + figure(quantile(values, 0.75))
}
