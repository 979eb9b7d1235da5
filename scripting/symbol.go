package scripting

import (
	"fmt"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// A function is known by its file, and by its label and those of the functions that it is written in:
//
//	game/main.lua:Game:on_start/timer:every(…)#2
//
// That name is for checksums and for people. A hint is what finds it again after an edit.

// symbol names all the unit's functions when it is first asked for one.
func (u *unit) symbol(f *resolve.Func) *heap.Symbol {
	if u.symbols == nil {
		u.symbols = map[*resolve.Func]*heap.Symbol{}
		u.nameAll(u.Main.Func, u.name, ":")
	}
	return u.symbols[f]
}

func (u *unit) nameAll(f *resolve.Func, name, separator string) {
	s := &heap.Symbol{Name: name}
	for _, v := range f.Captures {
		s.Captures = append(s.Captures, heap.Capture{Name: v.Name, Bound: v.FileLevel, Assigned: v.Shared()})
	}
	u.symbols[f] = s
	seen := map[string]int{}
	for _, inner := range f.Inner {
		seen[inner.Label]++
		u.nameAll(inner, name+separator+fmt.Sprintf("%.100s", inner.Label)+ordinal(seen[inner.Label]), "/")
	}
}
