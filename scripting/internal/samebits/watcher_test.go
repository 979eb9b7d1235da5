package samebits

import (
	"reflect"

	"github.com/tnxrun/tnx/framework"
)

// A watcher is a plugin that looks at the last wide sweep of each phase. A chunk
// that falls back to the interpreter, like a second worker, is meant to leave no
// trace in the world, so it reads private fields. It panics if they are renamed.
type watcher struct {
	sweeps, failedChunks int
	// shared counts the sweeps in which a second worker has taken a chunk.
	shared int
}

func (*watcher) Name() string { return "watcher" }

func (w *watcher) Build(r *framework.Registry) error {
	for _, phase := range hookPhases {
		r.System(framework.System{Name: "watch:" + phase.String(), Phase: phase, Stage: framework.MainHooks, Run: w.look})
	}
	return nil
}

func (w *watcher) look(app *framework.App) error {
	job := reflect.ValueOf(app.Executor()).Elem().FieldByName("job")
	if job.IsNil() {
		return nil
	}
	sweep := job.Elem().Elem()
	w.sweeps++
	for i := range sweep.FieldByName("chunks").Len() {
		if sweep.FieldByName("results").Index(i).FieldByName("Failed").Bool() {
			w.failedChunks++
		}
	}
	if workers := sweep.FieldByName("workers"); workers.Len() > 1 && !workers.Index(1).IsNil() {
		w.shared++
	}
	return nil
}
