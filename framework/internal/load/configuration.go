package load

import (
	"slices"

	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// A configuration is the engine's and the mods' settings while they are gathered.
type configuration struct {
	*loader
	// given lists the engine settings that were stored, earliest first.
	given []*tomldoc.Node
	// faulty holds the engine settings whose last value was refused.
	faulty map[string]bool
	// declared holds each mod's settings as they were written, in one table.
	declared map[*schema.Mod]*tomldoc.Node
	// settingMisses counts the unknown settings that were given a suggestion, which takes a search.
	settingMisses int
}

func (l *loader) configure(carried *Carried, overrides []string) *configuration {
	c := &configuration{loader: l, faulty: map[string]bool{}, declared: map[*schema.Mod]*tomldoc.Node{}}
	l.game.Engine = defaultEngine
	for _, doc := range l.docs {
		if table := doc.Get("engine"); table != nil {
			c.readEngine(doc.mod.Mod, table)
		}
	}
	l.each("settings", c.readSetting)
	c.applyCarried(carried)
	for _, override := range overrides {
		c.override(override)
	}
	c.checkArenas()
	return c
}

func (c *configuration) readEngine(m *schema.Mod, table *tomldoc.Node) {
	r := c.Record(table, engineShape)
	for _, n := range table.Items() {
		if r.Get(n.Key) != nil && !r.Faulty(n.Key) && c.claim(m, "engine setting", n.Key, n) {
			c.store(n)
		}
	}
	for _, s := range engineSettings {
		c.faulty[s.Name] = c.faulty[s.Name] || r.Faulty(s.Name)
	}
}

// store takes a value that has passed the check of its key.
func (c *configuration) store(n *tomldoc.Node) {
	if n.Kind == tomldoc.Array && len(n.Items()) != len(c.game.Engine.Gravity) {
		c.Errorf(n.Pos(), "%s must have 3 numbers, for X, Y and Z, not %d", n.Key, len(n.Items())).
			WithHint("for example: " + gravityExample)
		return
	}
	i := slices.IndexFunc(engineSettings, func(s engineSetting) bool { return s.Name == n.Key })
	engineSettings[i].store(&c.game.Engine, n)
	c.given, c.faulty[n.Key] = append(c.given, n), false
}
