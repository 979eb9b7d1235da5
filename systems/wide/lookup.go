package wide

import (
	"slices"

	"github.com/tnxrun/tnx/systems/wide/isa"
)

// A LookupFunc replaces acc[i] with a function of acc[i] and arg[i], for each lane i
// in a mask that is not empty. It may leave anything in the other lanes of acc.
//
// It runs on any worker, on several at once, and for entities whose results are then
// dropped, so it must accept every number and change nothing: it must not even wake
// a chunk. What it reads may change in Caller.Scalar, but not by the program's own
// stores and signals.
type LookupFunc func(acc, arg *isa.Vector, lanes uint32)

type lookup struct {
	name  string
	apply LookupFunc
}

// Lookup returns f of x and y. A function of one number takes the zero Num for y.
// Lookups with one name are taken to be one function, and the listing shows that name.
func (b *Builder) Lookup(name string, f LookupFunc, x, y Num) Num {
	index := slices.IndexFunc(b.lookups, func(l lookup) bool { return l.name == name })
	if index < 0 {
		index, b.lookups = len(b.lookups), append(b.lookups, lookup{name, f})
	}
	return Num{b.intern(shape{op: opLookup, args: [3]*node{x.n, y.n}, bits: uint64(index)}, false)}
}
