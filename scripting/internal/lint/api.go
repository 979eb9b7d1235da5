package lint

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/diag"
)

const modsPath api = "tnx.mods"

func (c *checker) apiHas(holder api, name string) bool {
	if holder == modsPath {
		return c.mods[name] != nil
	}
	if c.env.Data && (holder == dataPath || holder+"."+api(name) == dataPath) {
		return true
	}
	return slices.Contains(c.apiNames(holder), name)
}

func (c *checker) apiMember(holder api, key *ast.StringExpr) value {
	name, names := key.Value, c.apiNames(holder)
	path := holder + "." + api(name)
	switch has := c.apiHas(holder, name); {
	case holder == modsPath && has:
		return modEntry{c.mods[name]}
	case holder == modsPath:
		c.open[c.file.Mod] = true
		return absent{path: string(path)}
	case path == dataPath && c.env.Data:
		return path
	case holder == dataPath && c.env.Data:
		return c.dataTable(key)
	case path == "tnx.settings":
		return settings{string(path), c.file.Mod.Settings}
	case path == "tnx.state" || names == nil:
		return nil
	case has:
		return path
	case c.file.Mod.API >= 2 && slices.Contains(c.env.ClientAPI, strings.TrimPrefix(string(path), "tnx.")):
		c.report(key, OnlyForClient(string(path)), false)
		return nil
	case holder == "tnx" && slices.Contains(c.env.Reserved, name):
		return absent{path: string(path)}
	}
	if holder == "tnx" && c.env.Data && len(c.env.Game.Data) > 0 {
		names = append(slices.Clip(names), "data")
	}
	missing := c.missing(string(holder), key, names)
	if holder == "tnx" && missing.finding.near() {
		missing.finding.subject = "" // Even to test for it is an error.
	}
	return missing
}

func (c *checker) modMember(m modEntry, key *ast.StringExpr) value {
	path := string(modsPath) + "." + m.mod.Name
	switch key.Value {
	case "settings":
		return settings{path + ".settings", m.mod.Settings}
	case "state", "version":
		return nil
	}
	return c.missing(path, key, []string{"state", "settings", "version"})
}

func (c *checker) setting(s settings, key *ast.StringExpr) value {
	switch v := s.values[key.Value].(type) {
	case map[string]any:
		return settings{s.path + "." + key.Value, v}
	case nil:
	default:
		return nil
	}
	missing := c.missing(s.path, key, slices.Sorted(maps.Keys(s.values)))
	f := missing.finding
	if f.near() {
		f.subject = "" // A switch is only ever tested, so a test is no excuse.
	} else {
		f.hint = "declare it under [settings]"
		c.add(f)
	}
	return missing
}

// missing returns a member that reads as nil. That is how a script finds out what its runner
// has, so it is a finding only if no script tests for it, and it is either used or has a near spelling.
func (c *checker) missing(holder string, key *ast.StringExpr, names []string) absent {
	path := holder + "." + key.Value
	hint := cmp.Or(c.file.Mod.DormantHint(path), diag.Suggest(key.Value, names))
	f := c.finding(key, fault(hint, "%s has no member %.80q", holder, key.Value), false)
	f.subject = path
	if f.near() {
		c.add(f)
	}
	return absent{path, f}
}
