package scalar

import (
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/x64"
)

// facts is what native code has made sure of, on every way to a place in it. They save
// checks and loads. None hold at an entry.
type facts struct {
	of []fact // by register
	// found is the handle of the entity that is in the registers of other, and is readable.
	found handleID
	// dirtied is set once self has been written.
	dirtied bool
}

// A fact is about the value in one register.
type fact struct {
	number, table bool
	// xmm, unless it is scratch, has a copy of a number.
	xmm    x64.XMM
	shape  *heap.Shape
	class  *lua51.Class
	handle handleID
}

// A handleID is shared by objects that are known to have the same handle and type. Zero is none.
type handleID int

func noFacts(p *program) *facts {
	const beyond = 5 // A loop sets its variables whether or not it has them.
	return &facts{of: make([]fact, min(p.Used+beyond, ir.Registers))}
}

func (f *facts) clone() *facts {
	twin := *f
	twin.of = slices.Clone(f.of)
	return &twin
}

// meet drops the facts that do not hold on another way.
func (f *facts) meet(g *facts) {
	f.found, f.dirtied = common(f.found, g.found), f.dirtied && g.dirtied
	for i, b := range g.of {
		a := f.of[i]
		f.of[i] = fact{
			a.number && b.number, a.table && b.table,
			common(a.xmm, b.xmm), common(a.shape, b.shape), common(a.class, b.class), common(a.handle, b.handle),
		}
	}
}

func common[T comparable](a, b T) (both T) {
	if a == b {
		return a
	}
	return both
}
