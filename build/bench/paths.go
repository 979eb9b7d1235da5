package main

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

const (
	pathsPrefix = "paths/"
	pathsTicks  = 200
)

// pathCalls is the searches in a tick of each case of bench_paths.
var pathCalls = map[string]int{"short": 200, "short_costs": 100, "long": 10, "long_costs": 4, "flow": 4, "flow_costs": 2, "sight": 2000}

// pathsSuite sets tnx.paths, called from a script, against the same searches in LuaJIT. Each time is the CPU
// time of a whole process, so that collecting garbage counts, less that of one which only makes the grid.
func pathsSuite(w workshop, runs int) suite {
	var names []string
	for _, name := range strings.Fields("short short_costs long long_costs flow flow_costs sight") {
		names = append(names, pathsPrefix+name)
	}
	return suite{names, func(names []string) (string, error) {
		t := newTable("Case", "tnx, µs a call", "LuaJIT", "Times as fast")
		if _, err := exec.LookPath("luajit"); err != nil {
			return "\npaths: luajit is not installed\n", nil //nolint:nilerr // A missing peer is no failure.
		}
		for _, name := range names {
			work := strings.TrimPrefix(name, pathsPrefix)
			ours, theirs, err := w.racePaths(work, runs)
			if err != nil {
				return t.String(), fmt.Errorf("%s: %w", name, err)
			}
			each := 1e6 / float64(pathsTicks*pathCalls[work])
			t.add(name, figure(ours.Seconds()*each), figure(theirs.Seconds()*each), figure(float64(theirs)/float64(ours)))
		}
		return t.String(), nil
	}}
}

// racePaths takes the least of some runs. The script fails if its results do not add up to the peer's.
func (w workshop) racePaths(work string, runs int) (ours, theirs time.Duration, err error) {
	var least [2][2]time.Duration // by length of run, and then the peer and tnx
	for run := range runs {
		for length, ticks := range [...]int{1, 1 + pathsTicks} {
			var total int64
			peer := exec.Command("luajit", w.path("peers/paths.lua"), w.path("mods/bench_paths/work.lua"), work, strconv.Itoa(ticks))
			if err := decodeOutput(peer, &total); err != nil {
				return 0, 0, err
			}
			child, err := w.child(fmt.Sprintf("%s%s,%d,%d", pathsPrefix, work, ticks, total))
			if err == nil {
				err = decodeOutput(child, &summary{})
			}
			if err != nil {
				return 0, 0, err
			}
			for side, process := range [...]*exec.Cmd{peer, child} {
				if spent := process.ProcessState.UserTime() + process.ProcessState.SystemTime(); run == 0 || spent < least[length][side] {
					least[length][side] = spent
				}
			}
		}
	}
	return least[1][1] - least[0][1], least[1][0] - least[0][0], nil
}

// playPaths is given a case, the ticks and the peer's total, with commas between them.
func (w workshop) playPaths(request string) (summary, error) {
	parts := strings.Split(request, ",")
	ticks, err := strconv.Atoi(parts[1])
	if err != nil {
		return summary{}, err
	}
	return w.tnxrun("bench_paths", ticks, "bench_paths.case="+parts[0], "bench_paths.ticks="+parts[1], "bench_paths.total="+parts[2])
}
