package load

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/discover"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// readSetting declares a setting, or with a key such as "base:lives" changes a dependency's.
func (c *configuration) readSetting(m *discover.Mod, n *tomldoc.Node) {
	if !c.claim(m.Mod, "setting", n.Key, n) {
		return
	}
	owner, name, qualified := strings.Cut(n.Key, ":")
	at := slices.IndexFunc(m.Depends, func(other *schema.Mod) bool { return other.Name == owner })
	switch {
	case !qualified:
		m.Settings[n.Key], c.declared[m.Mod] = n.Plain(), c.declared[m.Mod].Add(n)
		if at >= 0 && n.Kind == tomldoc.Table && len(n.Items()) > 0 {
			if first := n.Items()[0].Key; m.Depends[at].Settings[first] != nil {
				c.Add(diag.Warnf(n.KeyPos(), "this is a setting of %s, and changes nothing in %s", m.Name, owner).
					WithHint(fmt.Sprintf("to change that mod's, write %q = …", owner+":"+first)))
			}
		}
	case at >= 0:
		c.changeSetting(m.Depends[at], c.declared[m.Depends[at]], m.Depends[at].Settings, name, n)
	case !slices.Contains(m.Absent, owner):
		c.Errorf(n.KeyPos(), "%s is not a dependency of %s", tomldoc.Quote(owner), m.Name).
			WithHint("to change another mod's settings, add it to depends or optional")
	}
}

// changeSetting changes a table key by key, and anything else whole.
func (c *configuration) changeSetting(owner *schema.Mod, declared *tomldoc.Node, values map[string]any, name string, n *tomldoc.Node) {
	standard := declared.Get(name)
	if standard == nil {
		c.lacksSetting(n.KeyPos(), owner, name, name, declared)
		return
	}
	switch inner, isTable := values[name].(map[string]any); {
	case !c.keepsType(standard, n, n.Pos(), name):
	case isTable:
		for _, item := range n.Items() {
			c.changeSetting(owner, standard, inner, item.Key, item)
		}
	default:
		values[name] = n.Plain()
	}
}

// lacksSetting reports a name of which one part is not among those declared.
func (c *configuration) lacksSetting(pos diag.Pos, m *schema.Mod, name, part string, declared *tomldoc.Node) {
	var keys []string
	if c.settingMisses < maxMisses && declared != nil && declared.Kind == tomldoc.Table {
		c.settingMisses++
		for _, n := range declared.Items() {
			keys = append(keys, n.Key)
		}
	}
	c.Errorf(pos, "mod %s has no setting %s", m.Name, tomldoc.Quote(name)).
		WithHint(cmp.Or(diag.Suggest(part, keys), "a setting must be declared in [settings] of "+m.Path("mod.toml")))
}

// keepsType requires a value to be of the type of a setting's default.
func (c *configuration) keepsType(standard, n *tomldoc.Node, pos diag.Pos, name string) bool {
	if n.Kind == standard.Kind || standard.Kind == tomldoc.Refused {
		return true
	}
	wanted := map[tomldoc.Kind]string{
		tomldoc.String: "a string",
		tomldoc.Number: "a number",
		tomldoc.Bool:   "true or false",
		tomldoc.Array:  "an array, such as [1, 2]",
		tomldoc.Table:  "a table, such as { x = 1 }",
	}
	c.Errorf(pos, "%s must be %s, not %s", name, wanted[standard.Kind], n).
		WithHint(fmt.Sprintf("a setting keeps the type of its default, which is %s at %s", standard, standard.Pos()))
	return false
}
