package reload

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/tnxrun/tnx/framework"
)

// Config says what to watch, and how to make an App of it.
type Config struct {
	// Mods and ModDirs are those of the framework.Options that Load uses. They say where
	// to watch while the mods do not load.
	Mods, ModDirs []string
	// Load makes an App with new plugins, and does not start it. running is for
	// Options.Save, and is nil when there is no world to keep.
	Load func(running *framework.Save) (*framework.App, error)
	// Report, if set, is called between ticks, on the goroutine that uses the Session.
	Report func(Event)
	// Idle, if set, is called there too, about 60 times a second, while Run has a world
	// and waits for a fix.
	Idle func()
}

// A Session is a world and the succession of Apps that run it. It belongs to one goroutine.
type Session struct {
	config  Config
	watcher *watcher
	app     *framework.App
	// fault is why the session is halted.
	fault error
}

// Open watches the mods, loads them and starts the game. Mods that fail give a halted
// Session, and a system that cannot watch gives a Warned event, so the error is always
// nil. Close releases the Session.
func Open(config Config) (*Session, error) {
	s := &Session{config: config, watcher: newWatcher(fsnotify.NewWatcher)}
	s.follow(named(config.Mods), time.Time{})
	s.reload()
	return s, nil
}

// App returns the current App, which Poll and Run may close and replace. It is nil until
// the mods first load, and its tick is -1 while on_start fails.
func (s *Session) App() *framework.App { return s.app }

// Err returns why the session is halted, or nil if it is not.
func (s *Session) Err() error { return s.fault }

// Close stops watching, and closes the App.
func (s *Session) Close() error {
	err := s.watcher.close()
	if s.app != nil {
		err = errors.Join(err, s.app.Close())
	}
	return err
}

// Poll applies an edit if one is ready, and otherwise costs next to nothing. With Step,
// it serves a caller that keeps its own time.
func (s *Session) Poll() {
	select {
	case <-s.watcher.edits:
		s.reload()
	default:
	}
}

// Step runs a tick, unless the session is halted. A tick that fails halts it.
func (s *Session) Step() {
	if s.fault == nil {
		s.halt(s.app.Step())
	}
}

func (s *Session) reload() {
	began := time.Now()
	next, err := s.load()
	if s.hasWorld() && !s.watcher.unchanged() {
		// It may have read half of an edit, and the watcher will offer the whole.
		if err == nil {
			s.warn(next.Close())
		}
		return
	}
	if err == nil {
		s.follow(slices.Concat(named(s.config.Mods), loaded(next)), began)
		kind := Loaded
		if s.hasWorld() {
			kind = Reloaded
		}
		s.swap(next, kind)
		return
	}
	// The fix may be in a mod that has never loaded, or that does not exist yet.
	s.follow(slices.Concat(named(s.config.Mods), loaded(s.app), modDirs(s.config)), began)
	if s.hasWorld() {
		s.report(Refused, err)
	} else {
		s.halt(err)
	}
}

func (s *Session) hasWorld() bool { return s.app != nil && s.app.Tick() >= 0 }

func (s *Session) load() (*framework.App, error) {
	if !s.hasWorld() {
		return s.config.Load(nil)
	}
	var data bytes.Buffer
	if err := s.app.Save(&data); err != nil {
		return nil, err
	}
	running, err := framework.ReadSave(&data, "<running world>")
	if err != nil {
		return nil, err
	}
	running.Former = s.app.Game()
	return s.config.Load(running)
}

// Replace closes the App and starts another of the same mods, such as one made from a saved game.
// Call it between ticks, and not during Run.
func (s *Session) Replace(next *framework.App) { s.swap(next, Replaced) }

func (s *Session) swap(next *framework.App, kind Kind) {
	old := s.app
	s.app, s.fault = next, nil
	s.report(kind, nil)
	// In this order, whatever the two Apps' plugins write to disk, the new ones write last.
	if old != nil {
		s.warn(old.Close())
	}
	s.halt(next.Start())
}

func (s *Session) follow(sources []source, readSince time.Time) {
	s.warn(s.watcher.follow(sources, readSince))
}

func (s *Session) halt(err error) {
	if err != nil {
		s.fault = err
		s.report(Halted, err)
	}
}

func (s *Session) warn(err error) {
	if err != nil {
		s.report(Warned, err)
	}
}

func (s *Session) report(kind Kind, err error) {
	if s.config.Report != nil {
		s.config.Report(Event{kind, s.app, err})
	}
}
