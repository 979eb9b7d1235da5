package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
)

// A memoryCase reports the peak of resident memory in a whole run of tnxrun.
type memoryCase struct {
	name, description, mod string
	set                    []string
	ticks                  int
}

var churn = []string{"bench_churn.count=200", "bench_churn.stateful=true"}

var memoryCases = []memoryCase{
	{"memory/empty", "one tick of a small mod", "bench_churn", churn, 1},
	{"memory/swarm", "the swarm, 128 frames", "bench_swarm", []string{"temporal_frames=128"}, 1000},
	{"memory/churn", "spawning and destroying 200 a tick", "bench_churn", churn, 10_000},
	{"memory/long-churn", "the same", "bench_churn", churn, 100_000},
	{"memory/state", "a million numbers in state, built over 50 ticks", "bench_grid", []string{"bench_grid.gradual=true"}, 200},
	{"memory/state-on-start", "a million numbers in state, built in on_start", "bench_grid", nil, 200},
}

func memoryCaseNamed(name string) memoryCase {
	return memoryCases[slices.IndexFunc(memoryCases, func(c memoryCase) bool { return c.name == name })]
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
		t := newTable("Case", "Workload", "Ticks", "Peak MB")
		var failures []error
		for _, name := range names {
			c := memoryCaseNamed(name)
			var peak float64
			if err := w.inChild(name, &peak); err != nil {
				t.add(name, c.description, "failed", "")
				failures = append(failures, fmt.Errorf("%s: %w", name, err))
				continue
			}
			t.add(name, c.description, strconv.Itoa(c.ticks), fmt.Sprintf("%.0f", peak))
		}
		return t.String(), errors.Join(failures...)
	}}
}

func (w workshop) measureMemory(c memoryCase) (float64, error) {
	if _, err := w.tnxrun(c.mod, c.ticks, c.set...); err != nil {
		return 0, err
	}
	return megabytes("VmHWM")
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
