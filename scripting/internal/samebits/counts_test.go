package samebits

import (
	"reflect"

	"github.com/tnxrun/tnx/scripting"
)

// counts sums the wide.Counts of a world's hooks.
type counts struct {
	sweeps, chunks, exits int
	// shared counts the chunks that were spread over several workers.
	shared int
	// abandoned counts the sweeps that scalar code had to finish.
	abandoned int
}

// countSweeps reads a private field, since an exit, like a second worker, is meant to
// leave no trace in the world. It panics if the field is renamed.
func countSweeps(hooks []scripting.Hook) (sum counts) {
	for _, hook := range hooks {
		if !hook.Wide {
			continue
		}
		found := reflect.ValueOf(hook).FieldByName("counts").Elem()
		sum.sweeps += int(found.FieldByName("Walks").Int())
		sum.exits += int(found.FieldByName("Scalar").Int())
		sum.shared += int(found.FieldByName("Shared").Int())
		sum.chunks += int(found.FieldByName("Chunks").Int())
		sum.abandoned += int(found.FieldByName("Abandoned").Int())
	}
	return sum
}
