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
	// settleTime is how long the files must be left alone before they are read.
	settleTime = 100 * time.Millisecond
	// grace is the further wait when a file is missing or empty, as it is halfway through a save.
	grace = time.Second
	// maxDelay is the longest that a stream of events can put off reading the files.
	maxDelay = 2 * time.Second
)

// A watcher turns file events into edits. Events differ with every editor and system, and
// can be lost, so they only say when to look: an edit is a difference in content.
type watcher struct {
	notifier *notifier
	// edits holds a token while an edit waits to be loaded.
	edits chan struct{}
	// rescans asks for a scan without an event.
	rescans chan struct{}
	done    sync.WaitGroup

	mu sync.Mutex
	// offered is the content as of the last token.
	offered snapshot
	// forced makes the next scan report an edit, even if the content has come back to what was offered.
	forced bool
	roots  []string
	// latest is every file of the last scan.
	latest listing
}

func newWatcher(openEvents func() (*fsnotify.Watcher, error)) *watcher {
	w := &watcher{edits: make(chan struct{}, 1), rescans: make(chan struct{}, 1)}
	w.notifier = newNotifier(openEvents)
	paths := make(chan string, 256)
	w.done.Go(func() { w.notifier.run(paths, w.rescans) })
	w.done.Go(func() { w.debounce(paths) })
	return w
}

func (w *watcher) close() error {
	defer w.done.Wait()
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.notifier.close()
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
	found := w.scan(sources)
	for from, files := range found.files {
		if known, ok := w.offered[from]; ok {
			found.files[from] = known
			continue
		}
		for _, f := range files {
			if !readSince.IsZero() && f.modified.After(readSince) && f.modified.Before(time.Now()) {
				w.forceEdit()
			}
		}
	}
	w.offered = found.files
	return w.notifier.takeWarning()
}

// unchanged reports whether the content is still that of the token last taken. If it is
// not, another token follows.
func (w *watcher) unchanged() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.edits) > 0 {
		return false
	}
	same := w.current().same(w.offered)
	if !same {
		w.forceEdit()
	}
	return same
}

func (w *watcher) forceEdit() {
	w.forced = true
	signal(w.rescans)
}

func (w *watcher) scan(sources []source) *scan {
	found := newScan(w.notifier, sources, w.latest)
	w.roots, w.latest = found.roots, found.read
	return found
}

func (w *watcher) current() snapshot { return w.scan(slices.Collect(maps.Keys(w.offered))).files }

// debounce scans the files once their events have stopped for settleTime.
func (w *watcher) debounce(paths <-chan string) {
	var (
		due      <-chan time.Time
		first    time.Time // of the events that are waiting
		graceEnd time.Time // when the wait for a missing file ends
	)
	for {
		select {
		case path, open := <-paths:
			if !open {
				return
			}
			if !w.isRelevant(path) {
				continue
			}
		case <-w.rescans:
		case <-due:
			if graceEnd.IsZero() {
				graceEnd = time.Now().Add(grace)
			}
			due, first = nil, (time.Time{})
			if w.offer(time.Now().After(graceEnd)) {
				graceEnd = time.Time{}
			} else {
				due = time.After(time.Until(graceEnd))
			}
			continue
		}
		if first.IsZero() {
			first = time.Now()
		}
		due = time.After(min(settleTime, maxDelay-time.Since(first)))
	}
}

// isRelevant reports whether a path is in a root or above one. Watching a root's parent also
// brings the events of its neighbours, which are not.
func (w *watcher) isRelevant(path string) bool {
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
	if w.forced || !now.same(w.offered) {
		w.offered, w.forced = now, false
		signal(w.edits)
	}
	return true
}
