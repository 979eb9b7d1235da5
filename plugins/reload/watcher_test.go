package reload

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

// idleWatcher has no goroutines, so a test decides when it looks.
func idleWatcher(t *testing.T, readSince time.Time) (w *watcher, write func(name, content string)) {
	dir := t.TempDir()
	write = func(name, content string) {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	write("main.lua", "one")
	notifier := newNotifier(func() (*fsnotify.Watcher, error) { return fsnotify.NewBufferedWatcher(1024) })
	w = &watcher{notifier: notifier, edits: make(chan struct{}, 1)}
	t.Cleanup(func() { must(t, w.close()) })
	must(t, w.follow(named([]string{dir}), readSince))
	return w, write
}

func TestOnlyContentMakesAnEdit(t *testing.T) {
	w, write := idleWatcher(t, time.Time{})
	for _, name := range []string{
		"main.lua", ".main.lua.swp", "main.lua~", "main.lua.bak", "#main.lua#", ".#main.lua", "4913", ".git/a.lua",
		"run.log", "world.sav", "save.bin", "dump.jsonl", "profile/game.json",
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

func TestMapsAreContent(t *testing.T) {
	for name, content := range map[string]string{"level.tmx": "<map/>", "ground.tsj": "{}", "level.json": `{"tilewidth": 8}`} {
		w, write := idleWatcher(t, time.Time{})
		write(name, content)
		if !w.offer(false) || len(w.edits) == 0 {
			t.Errorf("writing %s made no edit", name)
		}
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

func TestEveryKindOfAssetMakesAnEdit(t *testing.T) {
	for _, name := range []string{"a.mp3", "a.JPG", "a.jpeg", "a.jfif", "a.oga", "a.webp", "art/a.mtl", "a.glb", "a.gltf", "a.ttf", "a.otf", "a.ttc", "a.xml"} {
		w, write := idleWatcher(t, time.Time{})
		write(name, "one")
		if !w.offer(false) || len(w.edits) == 0 {
			t.Errorf("writing %s made no edit", name)
		}
	}
}

func TestABufferOfAModelMakesAnEdit(t *testing.T) {
	w, write := idleWatcher(t, time.Time{})
	write("a.gltf", "one")
	w.offer(false)
	<-w.edits
	write("buffers/a.bin", "one")
	if !w.offer(false) || len(w.edits) == 0 {
		t.Error("there is no edit")
	}
}

func TestWithoutEventsItWarnsOnceAndPolls(t *testing.T) {
	for name, openEvents := range map[string]func() (*fsnotify.Watcher, error){
		"no instance": func() (*fsnotify.Watcher, error) { return nil, syscall.EMFILE },
		"no watch": func() (*fsnotify.Watcher, error) {
			events, err := fsnotify.NewWatcher()
			if err == nil {
				err = events.Close() // It then refuses every folder.
			}
			return events, err
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			script := filepath.Join(t.TempDir(), "main.lua")
			must(t, os.WriteFile(script, []byte("one"), 0o666))
			must(t, os.Chtimes(script, time.Time{}, time.Now().Add(-time.Hour)))
			w, sources := newWatcher(openEvents), named([]string{filepath.Dir(script)})
			defer func() { must(t, w.close()) }()
			if err := w.follow(sources, time.Time{}); err == nil || !strings.Contains(err.Error(), "once a second") {
				t.Errorf("the warning is %v", err)
			}
			must(t, w.follow(sources, time.Time{}))
			must(t, os.WriteFile(script, []byte("two"), 0o666))
			select {
			case <-w.edits:
			case <-time.After(time.Minute):
				t.Error("there is no edit")
			}
		})
	}
}

func TestTheWarningNamesTheLimit(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has inotify")
	}
	for cause, want := range map[error]string{syscall.EMFILE: "max_user_instances", syscall.ENOSPC: "max_user_watches"} {
		n := newNotifier(func() (*fsnotify.Watcher, error) { return nil, cause })
		if err := n.takeWarning(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
