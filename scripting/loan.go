package scripting

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// maxLoan is the most instructions that a table may cost and not be copied. That also ends a cycle.
const maxLoan = 64 * limit.ObjectCost

// lend reports whether a plugin can read a table of options as it is, with no copy, and if so charges as for one.
func (rt *runtime) lend(v lua51.Value) bool {
	left := loan(v, maxLoan)
	if left >= 0 {
		rt.vm.Charge(maxLoan - left)
	}
	return left >= 0
}

// loan takes the cost of a table and those in it from what is left. The result is negative if
// that runs out, or if they hold anything but plain data.
func loan(v lua51.Value, left int) int {
	t := clonable(v)
	if t == nil || t.Meta != nil {
		return -1
	}
	left -= limit.ObjectCost + t.Size()
	for _, part := range [...][]lua51.Value{t.Items(), t.Slots()} {
		for _, item := range part {
			switch kind := item.Kind(); {
			case left < 0:
				return left
			case kind == heap.KindString:
				left -= len(item.Text()) / limit.BytesPerStoredInstruction
			case kind > heap.KindEntity:
				left = loan(item, left)
			}
		}
	}
	return left
}
