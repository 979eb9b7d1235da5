package load

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// override applies one --set.
func (c *configuration) override(argument string) {
	pos := diag.Pos{File: "--set " + argument}
	key, text, ok := strings.Cut(argument, "=")
	key = strings.TrimSpace(key)
	if !ok || key == "" {
		c.Errorf(pos, "expected KEY=VALUE").WithHint("for example: --set tick_rate=64, or --set MOD.SETTING=VALUE")
		return
	}
	owner, name, dotted := strings.Cut(key, ".")
	if !dotted {
		owner, name = "engine", key
	}
	if owner == "engine" {
		c.overrideEngine(pos, name, text)
		return
	}
	owners := []string{"engine"}
	for _, m := range c.game.Mods {
		if m.Name == owner {
			c.overrideSetting(pos, m, name, text)
			return
		}
		owners = append(owners, m.Name)
	}
	c.Errorf(pos, "no mod called %s is loaded", tomldoc.Quote(owner)).
		WithHint(cmp.Or(diag.Suggest(owner, owners), "write --set MOD.SETTING=VALUE"))
}

func (c *configuration) overrideEngine(pos diag.Pos, name, text string) {
	key, known := engineShape.Key(name)
	if !known {
		c.Errorf(pos, "unknown engine setting %s", tomldoc.Quote(name)).WithHint(c.engineHint(name))
		return
	}
	c.faulty[name] = true
	if n, ok := c.Value(tomldoc.Literal(pos.File, name, text), key); ok {
		c.store(n)
	}
}

// engineHint catches a mod's setting that lacks the mod's name.
func (c *configuration) engineHint(name string) string {
	for _, m := range c.game.Mods {
		if _, declared := m.Settings[name]; declared {
			return fmt.Sprintf("did you mean %q?", m.Name+"."+name)
		}
	}
	return diag.Suggest(name, engineShape.Names())
}

// overrideSetting follows a dotted name through the mod's tables of settings.
func (c *configuration) overrideSetting(pos diag.Pos, m *schema.Mod, name, text string) {
	declared, values := c.declared[m], m.Settings
	parts := strings.Split(name, ".")
	for i, part := range parts {
		standard := declared.Get(part)
		if standard == nil || values == nil {
			c.lacksSetting(pos, m, name, part, declared)
			return
		}
		if i == len(parts)-1 {
			if n := c.parseAs(standard, pos, m.Name+"."+name, text); n != nil {
				values[part] = n.Plain()
			}
			return
		}
		values, _ = values[part].(map[string]any)
		declared = standard
	}
}

// parseAs reads text as a value of the same type as a setting's default, or returns nil.
func (c *configuration) parseAs(standard *tomldoc.Node, pos diag.Pos, name, text string) *tomldoc.Node {
	if standard.Kind == tomldoc.String {
		return tomldoc.Verbatim(pos.File, name, text)
	}
	if n := tomldoc.Literal(pos.File, name, text); c.keepsType(standard, n, pos, name) {
		return n
	}
	return nil
}
