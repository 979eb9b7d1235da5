package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

// childVariable makes the benchmark one measurement of memory, since that needs a
// process to itself. Its value is the folder of the mods and the case's index.
const childVariable = "TNX_BENCH_MEMORY"

// A memoryCase reports resident memory after each of some numbers of ticks.
type memoryCase struct {
	name, mod string
	set       []string
	after     []int
	target    string
	// met is given the peak, then the megabytes after each number of ticks.
	met func(peak float64, resident []float64) bool
}

var memoryCases = []memoryCase{
	{
		"Swarm, 128 frames", "bench_swarm", []string{"temporal_frames=128"}, []int{1000},
		"peak of 450", func(peak float64, _ []float64) bool { return peak <= 450 },
	},
	{
		"Spawning and destroying 200 a tick", "bench_churn", []string{"bench_churn.count=200", "bench_churn.stateful=true"}, []int{10_000, 50_000, 100_000},
		"flat, within 10%", func(_ float64, resident []float64) bool { return resident[len(resident)-1] <= 1.1*resident[0] },
	},
}

func memoryReport(w workshop) (string, error) {
	if _, err := megabytes("VmHWM"); err != nil {
		return "\nMemory: skipped, since it is read from Linux's /proc.\n", nil //nolint:nilerr // It is a missing peer, in effect.
	}
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	report := "\n| Memory | Resident MB, after ticks | Peak MB | Target |\n|---|---|--:|---|\n"
	for i := range memoryCases {
		child := exec.Command(self)
		child.Env, child.Stderr = append(os.Environ(), fmt.Sprintf("%s=%d %s", childVariable, i, w.dir)), os.Stderr
		row, err := child.Output()
		if err != nil {
			return "", err
		}
		report += string(row)
	}
	return report, nil
}

func measureMemory(request string) error {
	number, dir, _ := strings.Cut(request, " ")
	index, err := strconv.Atoi(number)
	if err != nil {
		return err
	}
	c := memoryCases[index]
	w, err := workshop{dir: dir}.world(c.mod, c.set...)
	if err != nil {
		return err
	}
	var resident []float64
	var cells []string
	for _, ticks := range c.after {
		for err == nil && int(w.Tick()) < ticks {
			err = w.Step()
		}
		now, readErr := megabytes("VmRSS")
		if err := errors.Join(err, readErr); err != nil {
			return err
		}
		resident, cells = append(resident, now), append(cells, fmt.Sprintf("%.0f after %d", now, ticks))
	}
	peak, err := megabytes("VmHWM")
	fmt.Printf("| %s | %s | %.0f | %s |\n", c.name, strings.Join(cells, ", "), peak, verdict(c.target, c.met(peak, resident)))
	return errors.Join(err, w.Close())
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
