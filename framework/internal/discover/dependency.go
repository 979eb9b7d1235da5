package discover

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

// require loads what the loaded mods depend on, and so on. An optional
// dependency is never fetched: the player decides whether it is in the game.
func (f *finder) require() {
	tried := map[string]bool{}
	for queue := f.sorted(); len(queue) > 0; queue = queue[1:] {
		for _, need := range queue[0].needs {
			if need.optional || f.loaded[need.Key] != nil || tried[need.Key] {
				continue
			}
			tried[need.Key] = true
			if m := f.fetch(queue[0], need); m != nil {
				queue = append(queue, m)
			}
		}
	}
}

func (f *finder) fetch(by *Mod, need requirement) *Mod {
	var searched []string
	for _, s := range f.searchPaths {
		if found := s.mods()[need.Key]; len(found) > 0 {
			if at, ok := f.only(need.KeyPos(), need.Key, found); ok {
				return f.open(at)
			}
			return nil
		}
		searched = append(searched, s.dirs...)
	}
	d := diag.Errorf(need.KeyPos(), "%s depends on %s, which cannot be found", by.Name, need.Key).
		WithHint("name its folder on the command line, or the folder that holds it with --mods")
	d.Notes = []string{"looked in: " + strings.Join(searched, ", ")}
	known := append(slices.Sorted(maps.Keys(f.loaded)), modNames(f.searchPaths)...)
	known = slices.DeleteFunc(known, func(name string) bool { return name == by.Name })
	if diag.Nearest(need.Key, known) != "" {
		d.Hint = diag.Suggest(need.Key, known)
	}
	f.reportIncomplete(d)
	return nil
}

// linkDependencies links m to its dependencies, and checks their versions and its conflicts.
func (f *finder) linkDependencies(m *Mod) {
	for _, need := range m.needs {
		other := f.loaded[need.Key]
		if other == nil {
			m.Absent = append(m.Absent, need.Key)
			continue
		}
		m.Depends = append(m.Depends, other.Mod)
		if !need.admits(other) {
			f.Errorf(need.Pos(), "%s needs %s %s, but found version %s in %s", m.Name, other.Name, need.Text, other.Version, other.Dir).
				WithHint(fmt.Sprintf("use a version of %s in that range, or widen the range", other.Name))
		}
	}
	for _, n := range m.conflicts {
		if other := f.loaded[n.Text]; other != nil {
			f.Errorf(n.Pos(), "%s conflicts with %s, which is loaded from %s", m.Name, other.Name, other.Dir).
				WithHint("run with only one of the two")
		}
	}
}

// admits lets "*" mean any version, although to semver it excludes pre-releases.
func (r requirement) admits(m *Mod) bool {
	return r.versions == nil || m.version == nil || r.Text == "*" || r.versions.Check(m.version)
}

// order takes mods sorted by name, and repeatedly picks the first whose
// dependencies have all been picked.
func (f *finder) order(mods []*Mod) []*Mod {
	waiting := maps.Clone(f.loaded)
	blocker := func(m *Mod) int {
		return slices.IndexFunc(m.needs, func(r requirement) bool { return waiting[r.Key] != nil })
	}
	var ordered []*Mod
	for len(waiting) > 0 {
		mods = slices.DeleteFunc(mods, func(m *Mod) bool { return waiting[m.Name] == nil })
		if i := slices.IndexFunc(mods, func(m *Mod) bool { return blocker(m) < 0 }); i >= 0 {
			ordered = append(ordered, mods[i])
			delete(waiting, mods[i].Name)
			continue
		}
		// Every mod left waits for another, so any trail of them runs into a cycle.
		var trail []string
		m := mods[0]
		for ; !slices.Contains(trail, m.Name); m = waiting[m.needs[blocker(m)].Key] {
			trail = append(trail, m.Name)
		}
		cycle := trail[slices.Index(trail, m.Name):]
		f.reportIncomplete(diag.Errorf(m.needs[blocker(m)].KeyPos(), "mods depend on each other in a cycle: %s -> %s", strings.Join(cycle, " -> "), m.Name).
			WithHint("remove one of these dependencies, or move what the mods share into another"))
		for _, name := range cycle {
			delete(waiting, name)
		}
	}
	return ordered
}
