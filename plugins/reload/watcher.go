package reload

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quiet is how long the files must be left alone before they are read.
	quiet = 100 * time.Millisecond
	// grace is the further wait when a file is missing or empty, as it is halfway through a save.
	grace = time.Second
	// patience is the longest that a stream of events can put off reading the files.
	patience = 2 * time.Second
)

// A watcher turns file events into edits. Events differ with every editor and system, and
// can be lost, so they only say when to look: an edit is a difference in content.
type watcher struct {
	notifier *fsnotify.Watcher
	// edits holds a token while an edit waits to be loaded.
	edits chan struct{}
	// nudges asks for a look without an event.
	nudges chan struct{}
	done   sync.WaitGroup

	mu sync.Mutex
	// offered is the content as of the last token.
	offered snapshot
	// owed calls for a token even if the content comes back to what was offered.
	owed  bool
	roots []string
}

func newWatcher() (*watcher, error) {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{notifier: notifier, edits: make(chan struct{}, 1), nudges: make(chan struct{}, 1)}
	stirs := make(chan string, 256)
	w.done.Go(func() { w.relay(stirs) })
	w.done.Go(func() { w.debounce(stirs) })
	return w, nil
}

func (w *watcher) close() error {
	defer w.done.Wait()
	return w.notifier.Close()
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// follow replaces the sources. A new one was not watched while it was being read, so
// any of its files that has been modified since readSince makes an edit.
func (w *watcher) follow(sources []source, readSince time.Time) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	found := w.survey(sources)
	for from, files := range found.files {
		if known, ok := w.offered[from]; ok {
			found.files[from] = known
			continue
		}
		for _, f := range files {
			if !readSince.IsZero() && f.modified.After(readSince) && f.modified.Before(time.Now()) {
				w.owe()
			}
		}
	}
	w.offered = found.files
	return found.fault
}

// steady reports whether the content is still that of the token last taken. If it is
// not, another token follows.
func (w *watcher) steady() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.edits) > 0 {
		return false
	}
	same := w.current().same(w.offered)
	if !same {
		w.owe()
	}
	return same
}

func (w *watcher) owe() {
	w.owed = true
	signal(w.nudges)
}

func (w *watcher) survey(sources []source) *survey {
	found := newSurvey(w.notifier, sources)
	w.roots = found.roots
	return found
}

func (w *watcher) current() snapshot { return w.survey(slices.Collect(maps.Keys(w.offered))).files }

// relay never blocks, because on some systems adding a watch waits for events to be taken.
func (w *watcher) relay(stirs chan<- string) {
	defer close(stirs)
	for {
		select {
		case e, open := <-w.notifier.Events:
			if !open {
				return
			}
			// Any name that comes or goes may be a folder's.
			if isContent(e.Name) || e.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) {
				select {
				case stirs <- e.Name:
				default:
					signal(w.nudges)
				}
			}
		case _, open := <-w.notifier.Errors:
			if !open {
				return
			}
			signal(w.nudges) // Events may have been lost.
		}
	}
}

func (w *watcher) debounce(stirs <-chan string) {
	var (
		due    <-chan time.Time
		first  time.Time // of the events that are waiting
		graced time.Time // when the wait for a missing file ends
	)
	for {
		select {
		case path, open := <-stirs:
			if !open {
				return
			}
			if !w.concerns(path) {
				continue
			}
		case <-w.nudges:
		case <-due:
			if graced.IsZero() {
				graced = time.Now().Add(grace)
			}
			due, first = nil, (time.Time{})
			if w.offer(time.Now().After(graced)) {
				graced = time.Time{}
			} else {
				due = time.After(time.Until(graced))
			}
			continue
		}
		if first.IsZero() {
			first = time.Now()
		}
		due = time.After(min(quiet, patience-time.Since(first)))
	}
}

// concerns sets apart a root's neighbours, whose events come with those of the root itself.
func (w *watcher) concerns(path string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.ContainsFunc(w.roots, func(root string) bool {
		return within(path, root) || within(root, path) && !isHidden(path)
	})
}

func within(folder, path string) bool {
	const separator = string(filepath.Separator)
	return strings.HasPrefix(path+separator, strings.TrimSuffix(folder, separator)+separator)
}

// offer makes a token if the content has changed. It reports false, and makes none, if
// a file is missing or empty and evenIfPartial is not set.
func (w *watcher) offer(evenIfPartial bool) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	now := w.current()
	if !evenIfPartial && now.lacksPartOf(w.offered) {
		return false
	}
	if w.owed || !now.same(w.offered) {
		w.offered, w.owed = now, false
		signal(w.edits)
	}
	return true
}
