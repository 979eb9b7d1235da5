package wide

import (
	"math"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
	"github.com/tnxrun/tnx/systems/internal/kernel"
	"github.com/tnxrun/tnx/systems/wide/internal/machine"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

// Call runs the operations that are not instructions of the machine.
func (w *worker) Call(function uint32, acc, arg *isa.Vector, group int, lanes uint32) {
	if lanes == 0 {
		return
	}
	if function >= uint32(opLookup) {
		w.program.lookups[function-uint32(opLookup)].apply(acc, arg, lanes)
		return
	}
	op := Op(function)
	if op <= Atan2 && w.machine.SIMD {
		vectorCall(op, acc, arg, lanes)
		return
	}
	handles, tick := w.chunk.Handles()[group*isa.Lanes:], w.store.Tick()
	for i := range machine.Each(lanes) {
		switch op {
		case opID:
			acc[i] = float64(handles[i])
		case opRandom:
			acc[i] = systems.Draw(w.seed, handles[i], tick, uint32(acc[i]))
		case opResolve:
			if _, ok := w.store.Lookup(storage.Handle(acc[i])); !ok {
				acc[i] = 0
			}
		default:
			acc[i] = evaluate(op, acc[i], arg[i], 0)
		}
	}
}

func vectorCall(op Op, acc, arg *isa.Vector, lanes uint32) {
	if lanes != math.MaxUint32 {
		// What the other lanes hold could send the kernel down its slow path.
		for i := range machine.Each(^lanes) {
			acc[i] = 1
		}
	}
	switch kernels, v := kernel.Select(true), acc[:]; op {
	case Sin:
		kernels.Sin(v, v)
	case Cos:
		kernels.Cos(v, v)
	case Exp:
		kernels.Exp(v, v)
	default:
		for i := range acc {
			acc[i], arg[i] = acc[i]+0, arg[i]+0 // Atan2 alone can tell the zeros apart.
		}
		kernels.Atan2(v, v, arg[:])
	}
}
