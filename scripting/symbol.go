package scripting

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// A function is known by its file, and by its label and those of the functions that it is written in:
//
//	game/main.lua:Game:on_start/timer:every(…)#2
//
// Where neighbours have one label, an edit may have changed their order. So a hint also has a
// digest of the text of each of them. Those that are unchanged are matched first, and the rest in turn.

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

// namesakes returns the functions in another that have a label, and their digests.
func namesakes(parent *resolve.Func, label string) (funcs []*resolve.Func, digests []uint32) {
	for _, f := range parent.Inner {
		if f.Label == label {
			funcs, digests = append(funcs, f), append(digests, f.Digest)
		}
	}
	return funcs, digests
}

// hint is the unit's name, and for each function from the outermost in, its label, its place among
// its namesakes and their digests. Each is quoted, as Go would.
func (u *unit) hint(f *resolve.Func) string {
	if f.Parent == nil {
		return strconv.Quote(u.name)
	}
	funcs, digests := namesakes(f.Parent, f.Label)
	var all strings.Builder
	for _, d := range digests {
		fmt.Fprintf(&all, "%08x", d)
	}
	return fmt.Sprintf("%s %q %d %q", u.hint(f.Parent), f.Label, slices.Index(funcs, f), all.String())
}

// locate returns the function that a hint means now, or nil.
func locate(hint string, units map[string]*unit) *lua51.Proto {
	var name string
	in := strings.NewReader(hint)
	if _, err := fmt.Fscanf(in, "%q", &name); err != nil || units[name] == nil {
		return nil
	}
	f := units[name].Main.Func
	for in.Len() > 0 {
		var label, digits string
		var place int
		_, err := fmt.Fscanf(in, " %q %d %q", &label, &place, &digits)
		packed, _ := hex.DecodeString(digits)
		var before []uint32
		for ; len(packed) >= 4; packed = packed[4:] {
			before = append(before, binary.BigEndian.Uint32(packed))
		}
		funcs, now := namesakes(f, label)
		place = match(before, place, now)
		if err != nil || place < 0 {
			return nil
		}
		f = funcs[place]
	}
	return units[name].ProtoOf(f)
}

// match returns which of some namesakes is the one that had a place among others, or -1 if there is no telling.
func match(before []uint32, place int, now []uint32) int {
	unclaimed := map[uint32][]int{}
	for i, d := range now {
		unclaimed[d] = append(unclaimed[d], i)
	}
	var edited []int
	for i, d := range before {
		switch same := unclaimed[d]; {
		case len(same) == 0:
			edited = append(edited, i)
		case i == place:
			return same[0]
		default:
			unclaimed[d] = same[1:]
		}
	}
	left := slices.Concat(slices.Collect(maps.Values(unclaimed))...)
	if turn := slices.Index(edited, place); turn >= 0 && len(left) == len(edited) {
		slices.Sort(left)
		return left[turn]
	}
	return -1
}
