package scripting

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// maxLoan is the most instructions that a table may cost and not be copied. That also ends a cycle.
const maxLoan = 64 * limit.ObjectCost

// lend reports whether a plugin can read a table of options as it is, with no copy, and if so
// charges for it. Neither depends on how the table is laid out, which a rollback may change.
func (rt *runtime) lend(v lua51.Value) bool {
	left := rt.loan(v, maxLoan)
	if left >= 0 {
		rt.vm.Charge(maxLoan - left)
	}
	return left >= 0
}

// loan takes the cost of a table and those in it from what is left. The result is negative if
// that runs out, or if they hold anything but plain data.
func (rt *runtime) loan(v lua51.Value, left int) int {
	t := v.Table()
	// Api 1 sees state through a view, in which a destroyed entity is nil.
	if t == nil || t.Meta != nil || t.Journal() != nil && (t.Style() != heap.Ordinary || !rt.vm.Ordinary()) {
		return -1
	}
	left -= limit.ObjectCost + t.Size()
	if t.Hashed() {
		for key, item := range t.All() {
			if left < 0 || key.Kind() > heap.KindEntity {
				return -1
			}
			left = rt.loanItem(item, left)
		}
		return left
	}
	for _, part := range [...][]lua51.Value{t.Items(), t.Slots()} {
		for i := 0; i < len(part) && left >= 0; i++ {
			left = rt.loanItem(part[i], left)
		}
	}
	return left
}

func (rt *runtime) loanItem(v lua51.Value, left int) int {
	if v.Kind() > heap.KindEntity {
		return rt.loan(v, left)
	}
	return left - len(v.Text())/limit.BytesPerStoredInstruction
}
