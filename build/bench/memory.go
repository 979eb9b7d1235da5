package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A memoryCase reports resident memory after each of some numbers of ticks.
type memoryCase struct {
	name, description, mod string
	set                    []string
	after                  []int
}

var memoryCases = []memoryCase{
	{"memory/swarm", "the swarm, 128 frames", "bench_swarm", []string{"temporal_frames=128"}, []int{1000}},
	{
		"memory/churn", "spawning and destroying 200 a tick",
		"bench_churn", []string{"bench_churn.count=200", "bench_churn.stateful=true"}, []int{10_000, 50_000, 100_000},
	},
	{"memory/state", "a million numbers in state, built over 50 ticks", "bench_grid", []string{"bench_grid.gradual=true"}, []int{200}},
	{"memory/state-on-start", "a million numbers in state, built in on_start", "bench_grid", nil, []int{200}},
}

func memoryCaseNamed(name string) memoryCase {
	return memoryCases[slices.IndexFunc(memoryCases, func(c memoryCase) bool { return c.name == name })]
}

// memoryUse is that of a whole process, in megabytes.
type memoryUse struct {
	Resident []float64
	Peak     float64
}

func memorySuite(w workshop) suite {
	var names []string
	for _, c := range memoryCases {
		names = append(names, c.name)
	}
	return suite{names, func(names []string) (string, error) {
		if _, err := megabytes("VmHWM"); err != nil {
			return "\nMemory: skipped, since it is read from Linux's /proc.\n", nil //nolint:nilerr // It is a missing peer, in effect.
		}
		t := newTable("Case", "Workload", "Resident MB, after ticks", "Peak MB")
		var failures []error
		for _, name := range names {
			c := memoryCaseNamed(name)
			var use memoryUse
			if err := w.inChild(name, &use); err != nil {
				t.add(name, c.description, "failed", "")
				failures = append(failures, fmt.Errorf("%s: %w", name, err))
				continue
			}
			var resident []string
			for i, ticks := range c.after {
				resident = append(resident, fmt.Sprintf("%.0f after %d", use.Resident[i], ticks))
			}
			t.add(name, c.description, strings.Join(resident, ", "), fmt.Sprintf("%.0f", use.Peak))
		}
		return t.String(), errors.Join(failures...)
	}}
}

func (w workshop) measureMemory(c memoryCase) (use memoryUse, err error) {
	game, err := w.world(c.mod, c.set...)
	if err != nil {
		return use, err
	}
	defer func() { err = errors.Join(err, game.Close()) }()
	for _, ticks := range c.after {
		for int(game.Tick()) < ticks {
			if err := game.Step(); err != nil {
				return use, err
			}
		}
		resident, err := megabytes("VmRSS")
		if err != nil {
			return use, err
		}
		use.Resident = append(use.Resident, resident)
	}
	game.Checksum() // Every run of tnxrun ends with one, so what it takes is part of the peak.
	use.Peak, err = megabytes("VmHWM")
	return use, err
}

func megabytes(key string) (float64, error) {
	status, err := os.ReadFile("/proc/self/status")
	match := regexp.MustCompile(key + `:\s*(\d+) kB`).FindSubmatch(status)
	if match == nil {
		return 0, errors.Join(err, errors.New("the process's status has no "+key))
	}
	kilobytes, err := strconv.ParseFloat(string(match[1]), 64)
	return kilobytes * 1024 / 1e6, err
}
