package discover

import (
	"slices"
	"strings"

	"github.com/tidwall/btree"

	"github.com/tnxrun/tnx/framework/diag"
)

// An ordering is a topological sort under way.
type ordering struct {
	// waiting has the mods that have no place yet, and ready those of them that nothing holds up.
	waiting, ready btree.Map[string, *Mod]
	// unmet counts the dependencies of each mod that are waiting.
	unmet      map[*Mod]int
	dependants map[string][]*Mod
}

// order repeatedly picks the first mod, by name, whose dependencies have all been picked.
func (f *finder) order() (ordered []*Mod) {
	o := &ordering{unmet: map[*Mod]int{}, dependants: map[string][]*Mod{}}
	for name, m := range f.loaded {
		o.waiting.Set(name, m)
		for _, other := range m.Depends {
			o.dependants[other.Name] = append(o.dependants[other.Name], m)
		}
		o.unmet[m] = len(m.Depends)
		if len(m.Depends) == 0 {
			o.ready.Set(name, m)
		}
	}
	for o.waiting.Len() > 0 {
		if _, m, ok := o.ready.Min(); ok {
			ordered = append(ordered, m)
			o.remove(m.Name)
			continue
		}
		cycle, pos := o.findCycle()
		f.reportIncomplete(diag.Errorf(pos, "mods depend on each other in a cycle: %s -> %s", strings.Join(cycle, " -> "), cycle[0]).
			WithHint("remove one of these dependencies, or move what the mods share into another"))
		for _, name := range cycle {
			o.remove(name)
		}
	}
	return ordered
}

func (o *ordering) remove(name string) {
	o.waiting.Delete(name)
	o.ready.Delete(name)
	for _, m := range o.dependants[name] {
		o.unmet[m]--
		if _, waits := o.waiting.Get(m.Name); waits && o.unmet[m] == 0 {
			o.ready.Set(m.Name, m)
		}
	}
}

// findCycle is for when no mod is ready. Each then waits for another, so any trail of them runs
// into a cycle. The position is where the first of the cycle names the second.
func (o *ordering) findCycle() ([]string, diag.Pos) {
	var trail []string
	places := map[*Mod]int{}
	for _, m, _ := o.waiting.Min(); ; {
		need := m.needs[slices.IndexFunc(m.needs, func(r requirement) bool {
			_, waits := o.waiting.Get(r.Key)
			return waits
		})]
		if start, seen := places[m]; seen {
			return trail[start:], need.KeyPos()
		}
		places[m], trail = len(trail), append(trail, m.Name)
		m, _ = o.waiting.Get(need.Key)
	}
}
