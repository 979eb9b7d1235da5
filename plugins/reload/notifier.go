package reload

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

const pollPeriod = time.Second

// A notifier says when the files may have changed. It goes by the system's events until the system
// refuses a watch, and from then on by a timer. Apart from run, its methods need the watcher's lock.
type notifier struct {
	// events is nil if it could not be opened.
	events *fsnotify.Watcher
	// polling is set once events has been given up, and warning says why until it is taken.
	polling bool
	warning error
	closed  chan struct{}
}

func newNotifier(openEvents func() (*fsnotify.Watcher, error)) *notifier {
	events, err := openEvents()
	n := &notifier{events: events, closed: make(chan struct{})}
	if err != nil {
		n.startPolling("the mods", err)
	}
	return n
}

// watch renews an existing watch, since the folder may be another of the same name.
func (n *notifier) watch(dir string) {
	if n.polling {
		return
	}
	if err := n.events.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
		n.startPolling(dir, err)
		_ = n.events.Close() // The game may need the descriptors that it holds.
	}
}

// keepOnly ends the watches of all other folders.
func (n *notifier) keepOnly(folders map[string]bool) {
	if n.polling {
		return
	}
	for _, folder := range n.events.WatchList() {
		if !folders[folder] {
			_ = n.events.Remove(folder) // It may have gone by itself.
		}
	}
}

func (n *notifier) startPolling(what string, cause error) {
	// The system's texts for the limits of inotify blame the disk, and open files.
	switch {
	case runtime.GOOS != "linux":
	case errors.Is(cause, syscall.ENOSPC):
		cause = errors.New("fs.inotify.max_user_watches has been reached")
	case errors.Is(cause, syscall.EMFILE):
		cause = errors.New("fs.inotify.max_user_instances, or the limit on open files, has been reached")
	}
	n.polling = true
	n.warning = fmt.Errorf("cannot watch %s, so edits are looked for once a second: %w", what, cause)
}

func (n *notifier) takeWarning() (warning error) {
	warning, n.warning = n.warning, nil
	return warning
}

func (n *notifier) close() error {
	select {
	case <-n.closed:
		return nil
	default:
		close(n.closed)
	}
	if n.events == nil {
		return nil
	}
	return n.events.Close()
}

// run sends paths that have changed, and signals when any may have, until the notifier is closed.
func (n *notifier) run(paths chan<- string, rescans chan<- struct{}) {
	defer close(paths)
	if n.events != nil {
		n.forwardEvents(paths, rescans)
	}
	for ticks := time.Tick(pollPeriod); ; {
		select {
		case <-ticks:
			signal(rescans)
		case <-n.closed:
			return
		}
	}
}

// forwardEvents passes on the paths of the events that may matter. It never blocks, because on
// some systems adding a watch waits for events to be taken.
func (n *notifier) forwardEvents(paths chan<- string, rescans chan<- struct{}) {
	for {
		select {
		case e, open := <-n.events.Events:
			if !open {
				return
			}
			// Any name that comes or goes may be a folder's.
			if isContent(e.Name) || e.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) {
				select {
				case paths <- e.Name:
				default:
					signal(rescans)
				}
			}
		case _, open := <-n.events.Errors:
			if !open {
				return
			}
			signal(rescans) // Events may have been lost.
		}
	}
}
