package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tnxrun/tnx/mods"
	"github.com/tnxrun/tnx/plugins/render"
)

const (
	loadPrefix = "load/"
	loadRuns   = 9
)

// loadSuite times how long each bundled mod takes to get going, as the least of several runs.
// It goes as far as the first tick, so that work that is only put off still shows.
func loadSuite(w workshop) suite {
	names, _ := fs.Glob(mods.FS(), "*/mod.toml") // The pattern is valid.
	for i, manifest := range names {
		names[i] = loadPrefix + path.Dir(manifest)
	}
	return suite{names, func(names []string) (string, error) {
		t := newTable("Case", "Loading, ms", "on_start", "First tick")
		for _, name := range names {
			var loads, starts, ticks []time.Duration
			for range loadRuns {
				load, start, tick, err := w.timeLoad(strings.TrimPrefix(name, loadPrefix))
				if err != nil {
					return t.String(), fmt.Errorf("%s: %w", name, err)
				}
				loads, starts, ticks = append(loads, load), append(starts, start), append(ticks, tick)
			}
			t.add(name, milliseconds(slices.Min(loads)), milliseconds(slices.Min(starts)), milliseconds(slices.Min(ticks)))
		}
		return t.String(), nil
	}}
}

func (w workshop) timeLoad(mod string) (load, start, tick time.Duration, err error) {
	began := time.Now()
	app, err := w.load(&render.Plugin{}, mod)
	if err != nil {
		return 0, 0, 0, err
	}
	loaded := time.Now()
	err = app.Start()
	started := time.Now()
	if err == nil {
		err = app.Step()
	}
	tick = time.Since(started)
	return loaded.Sub(began), started.Sub(loaded), tick, errors.Join(err, app.Close())
}
