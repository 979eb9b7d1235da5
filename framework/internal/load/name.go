package load

import (
	"path"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// maxMisses bounds the failed lookups, each of which searches for a suggestion.
// Reaching it takes an error, so nothing that is skipped afterwards ever runs.
const maxMisses = 100

// A definition is a name that a mod may use once.
type definition struct {
	mod        *schema.Mod
	noun, name string
}

// claim reports whether n is the first definition of a name in its mod.
func (l *loader) claim(m *schema.Mod, noun, name string, n *tomldoc.Node) bool {
	d := definition{m, noun, name}
	first, taken := l.defined[d]
	if !taken {
		l.defined[d] = n.KeyPos()
		return true
	}
	hint := "rename or remove one of the two"
	if noun == "component" {
		hint += "; a leading C does not make a name different"
	}
	l.Errorf(n.KeyPos(), "%s %s is already defined at %s", noun, name, first).WithHint(hint)
	return false
}

// try looks a name up. A miss is an error at pos, unless an earlier one excuses it.
func try[T any](l *loader, lookup func(string) (T, error), name string, pos diag.Pos, excused bool) (found T, ok bool) {
	if l.misses == maxMisses {
		return found, false
	}
	found, err := lookup(name)
	if err != nil {
		if !excused {
			l.Place(pos, err)
		}
		l.misses++
		if l.misses == maxMisses {
			l.Errorf(pos, "after %d unknown names, no more are looked up", maxMisses).WithHint("mend these and check again")
		}
	}
	return found, err == nil
}

// find is try for a definition, and returns nil for a miss.
func find[T any](l *loader, lookup func(string) (*T, error), name string, pos diag.Pos, excused bool) *T {
	found, _ := try(l, lookup, name, pos, excused)
	return found
}

// script returns the script that n names, if any, and whether it can be read.
func (l *loader) script(m *schema.Mod, n *tomldoc.Node) (schema.Script, bool) {
	if n == nil {
		return schema.Script{}, true
	}
	file := definition{m, "script", path.Clean(n.Text)}
	if !l.readable[file] {
		_, l.readable[file] = try(l, m.ReadFile, n.Text, n.Pos(), false)
		if !l.readable[file] {
			return schema.Script{}, false
		}
	}
	return schema.Script{Path: file.name, Pos: n.Pos()}, true
}
