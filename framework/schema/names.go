package schema

import (
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

// names is a map that remembers its order, so that hints never vary between runs.
type names[T any] struct {
	byName map[string]T
	order  []string
}

// add keeps the first holder of a name, and reports whether that is v.
func (n *names[T]) add(name string, v T) bool {
	if _, taken := n.byName[name]; taken {
		return false
	}
	if n.byName == nil {
		n.byName = map[string]T{}
	}
	n.byName[name] = v
	n.order = append(n.order, name)
	return true
}

// ComponentName drops the optional C before a capitalised word: CTransform is
// Transform, while Color, CPU and C are themselves.
func ComponentName(name string) string {
	if len(name) > 2 && name[0] == 'C' && 'A' <= name[1] && name[1] <= 'Z' && 'a' <= name[2] && name[2] <= 'z' {
		return name[1:]
	}
	return name
}

// split separates "mod:Name". The mod is empty for a name that has none.
func split(name string) (mod, local string) {
	if i := strings.IndexByte(name, ':'); i > 0 {
		return name[:i], name[i+1:]
	}
	return "", name
}

// candidates joins the lists of names that a misspelling is compared with. Each
// comparison costs the product of two lengths, so the list stops at a budget,
// which is some two thousand names of an ordinary size.
func candidates(misspelt string, lists ...[]string) []string {
	var all []string
	room := 256 << 10 / max(len(misspelt), 16)
	for _, list := range lists {
		for _, name := range list {
			room -= len(name)
			if room < 0 {
				return all
			}
			all = append(all, name)
		}
	}
	return all
}

// suggest is diag.Suggest with a hint to fall back on.
func suggest(name string, choices []string, fallback string) string {
	if hint := diag.Suggest(name, choices); hint != "" {
		return hint
	}
	return fallback
}

// fault returns an error for the caller to place.
func fault(hint, format string, args ...any) error {
	return diag.Errorf(diag.Pos{}, format, args...).WithHint(hint)
}
