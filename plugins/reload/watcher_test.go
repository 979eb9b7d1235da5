package reload

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

// idleWatcher has no goroutines, so a test decides when it looks.
func idleWatcher(t *testing.T, readSince time.Time) (w *watcher, write func(name, content string)) {
	dir := t.TempDir()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	write = func(name, content string) {
		check(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		check(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	write("main.lua", "one")
	notifier, err := fsnotify.NewBufferedWatcher(1024)
	check(err)
	w = &watcher{notifier: notifier, edits: make(chan struct{}, 1)}
	t.Cleanup(func() { check(w.close()) })
	check(w.follow(named([]string{dir}), readSince))
	return w, write
}

func TestOnlyContentMakesAnEdit(t *testing.T) {
	w, write := idleWatcher(t, time.Time{})
	for _, name := range []string{
		"main.lua", ".main.lua.swp", "main.lua~", "main.lua.bak", "#main.lua#", ".#main.lua", "4913", ".git/a.lua",
		"run.log", "world.sav", "dump.jsonl", "profile/game.json",
	} {
		write(name, "one")
		if !w.offer(false) || len(w.edits) > 0 {
			t.Fatalf("writing %s made an edit", name)
		}
	}
	write("main.lua", "two")
	if !w.offer(false) || len(w.edits) == 0 {
		t.Error("new content of the same size made no edit")
	}
}

func TestAnEmptiedFileIsGivenTime(t *testing.T) {
	w, write := idleWatcher(t, time.Time{})
	write("main.lua", "")
	if w.offer(false) || len(w.edits) > 0 {
		t.Error("it was offered at once")
	}
	if !w.offer(true) || len(w.edits) == 0 {
		t.Error("it was never offered")
	}
}

func TestAChangeBeforeTheWatchBeganIsNotLost(t *testing.T) {
	w, _ := idleWatcher(t, time.Now().Add(-time.Hour))
	if !w.offer(false) || len(w.edits) == 0 {
		t.Error("there is no edit")
	}
}
