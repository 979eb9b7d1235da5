package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tnxrun/tnx/cmd/tnxrun/cli"
)

// A generator writes mods of a size, and returns the arguments that name them.
type generator func(size int, write func(name, text string)) (mods []string)

func manyScripts(size int, write func(name, text string)) []string {
	var main strings.Builder
	for i := range size {
		fmt.Fprintf(&main, "require('ai.s%d')\n", i)
		write(fmt.Sprintf("game/ai/s%d.lua", i), "return {}")
	}
	write("game/main.lua", main.String()+"return {}")
	write("game/mod.toml", "mod = { name = 'game', api = 2, main = 'main.lua' }")
	return []string{"game"}
}

func manyMods(size int, write func(name, text string)) (mods []string) {
	for i := range size {
		mods = append(mods, fmt.Sprint("m", i))
		write(mods[i]+"/mod.toml", fmt.Sprintf("mod = { name = '%s', api = %d }", mods[i], 1+i%2))
	}
	return mods
}

// allocatedByCheck stands for the work of loading, since unlike time it is the same on every run.
func allocatedByCheck(t *testing.T, generate generator, size int) float64 {
	t.Chdir(t.TempDir())
	mods := generate(size, func(name, text string) {
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	})
	var log strings.Builder
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if cli.Main(cli.Options{Args: append([]string{"check"}, mods...), Stdout: io.Discard, Stderr: &log}) != 0 {
		t.Fatal(&log)
	}
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func TestLoadingGrowsLinearly(t *testing.T) {
	for name, generate := range map[string]generator{"scripts": manyScripts, "mods": manyMods} {
		t.Run(name, func(t *testing.T) {
			if ratio := allocatedByCheck(t, generate, 1000) / allocatedByCheck(t, generate, 100); ratio > 12 {
				t.Errorf("ten times the input took %.1f times the work", ratio)
			}
		})
	}
}

// A slowDisk is one with a virus scanner.
type slowDisk struct{ files fs.FS }

func (d slowDisk) Open(name string) (fs.File, error) {
	time.Sleep(250 * time.Microsecond)
	return d.files.Open(name)
}

func TestReadingManyModulesIsNoStall(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{}
	manyScripts(5500, func(name, text string) { files[name] = &fstest.MapFile{Data: []byte(text)} })
	var log strings.Builder
	if cli.Main(cli.Options{Args: []string{"check", "game"}, Bundled: slowDisk{files}, Stdout: io.Discard, Stderr: &log}) != 0 {
		t.Error(&log)
	}
}
