package asset

import (
	"sync"

	"github.com/tnxrun/tnx/framework/diag"
)

// maxWarnings keeps a pack whose files all have one fault from burying the mod's other diagnostics.
const maxWarnings = 50

// warnings holds what decoding has warned of, until it is taken.
type warnings struct {
	mutex   sync.Mutex
	seen    map[string]bool
	waiting diag.List
}

func (w *warnings) add(d diag.Diagnostic) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	d.Severity = diag.Warning
	if len(w.seen) > maxWarnings || w.seen[d.Error()] {
		return
	}
	w.seen[d.Error()] = true
	if len(w.seen) > maxWarnings {
		d = *diag.Warnf(diag.Pos{File: d.File}, "there are more than %d warnings about such files, and the rest are not shown", maxWarnings)
	}
	w.waiting = append(w.waiting, &d)
}

// Warnings returns what has been given to [Source.Warn] since the last call. None is returned twice.
func (l *Library[T]) Warnings() diag.List {
	w := &l.warnings
	w.mutex.Lock()
	defer w.mutex.Unlock()
	taken := w.waiting
	w.waiting = nil
	return taken
}
