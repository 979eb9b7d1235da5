package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/render"
)

const (
	versionPrefix = "api/"
	// A game changes as it goes, so its worlds keep in step, and take turns of a few ticks.
	versionTurns, versionTurn = 60, 8
)

var apiLine = regexp.MustCompile(`(?m)^api *=.*$`)

// versionSuite plays each game as it is, with api = 2 and nothing else changed, and with that while it is recorded.
func versionSuite(w workshop) suite {
	var names []string
	for _, mod := range append(slices.Clone(games), "bench_swarm") {
		names = append(names, versionPrefix+mod)
	}
	return suite{names, func(names []string) (string, error) {
		t := newTable("Case", "api = 2, times as long as api = 1", middleHalf, "Recorded, times as long", middleHalf)
		for _, name := range names {
			ordinary, recorded, err := w.raceVersions(strings.TrimPrefix(name, versionPrefix))
			if err != nil {
				return t.String(), fmt.Errorf("%s: %w", name, err)
			}
			a, b := spread(ordinary)
			c, d := spread(recorded)
			t.add(name, a, b, c, d)
		}
		return t.String(), nil
	}}
}

// ordinaryCopy copies a mod, gives the copy api = 2, and returns its folder.
func (w workshop) ordinaryCopy(mod string) (string, error) {
	dir := w.path("ordinary/" + mod)
	if err := os.CopyFS(dir, os.DirFS(w.path("mods/"+mod))); err != nil {
		return "", err
	}
	manifest := filepath.Join(dir, "mod.toml")
	text, err := os.ReadFile(manifest)
	if err != nil {
		return "", err
	}
	text = bytes.Replace(apiLine.ReplaceAll(text, nil), []byte("[mod]"), []byte("[mod]\napi = 2"), 1)
	return dir, os.WriteFile(manifest, text, 0o644)
}

// raceVersions returns two ratios for each turn: of api 2 to api 1, and of a recorded run to api 2.
func (w workshop) raceVersions(mod string) (ordinary, recorded []float64, err error) {
	dir, err := w.ordinaryCopy(mod)
	if err != nil {
		return nil, nil, err
	}
	var apps [3]*framework.App
	for i, path := range [...]string{mod, dir, dir} {
		options := w.options(&render.Plugin{}, path)
		options.Record = i == 2
		apps[i], err = framework.New(options)
		if err != nil {
			return nil, nil, err
		}
		defer func() { err = errors.Join(err, apps[i].Close()) }()
	}
	for turn := range versionTurns {
		var medians [len(apps)]float64
		for i := range apps {
			next := (i + turn) % len(apps)
			times, err := timed(versionTurn, apps[next].Step)
			if err != nil {
				return nil, nil, err
			}
			medians[next] = float64(slices.Sorted(slices.Values(times))[versionTurn/2])
		}
		ordinary, recorded = append(ordinary, medians[1]/medians[0]), append(recorded, medians[2]/medians[1])
	}
	return ordinary, recorded, nil
}
