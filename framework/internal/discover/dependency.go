package discover

import (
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
				WithHint(need.hint(other))
		}
	}
	for _, n := range m.conflicts {
		if other := f.loaded[n.Text]; other != nil {
			f.Errorf(n.Pos(), "%s conflicts with %s, which is loaded from %s", m.Name, other.Name, other.Dir).
				WithHint("run with only one of the two")
		}
	}
}
