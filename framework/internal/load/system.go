package load

import (
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/internal/discover"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// A systemDraft is a [system] whose names are not yet resolved.
type systemDraft struct {
	*schema.System
	tomldoc.Record
	// absent names the optional dependencies of its mod that are not loaded.
	absent []string
}

func (l *loader) declareSystem(m *discover.Mod, n *tomldoc.Node) {
	if !l.spend(&l.room.systems, 1, n.KeyPos()) {
		return
	}
	s := &schema.System{Name: n.Key, Mod: m.Mod, Pos: n.KeyPos()}
	l.Identifier(s.Pos, "system", s.Name)
	r := l.Record(n, systemShape)
	s.Width = schema.Width(r.Text("width", string(schema.WidthAuto)))
	if l.claim(m.Mod, "system", s.Name, n) {
		l.game.Systems = append(l.game.Systems, s)
		l.systems = append(l.systems, systemDraft{s, r, m.Absent})
	}
}

// resolveSystems drops the systems whose script or query is faulty, once the
// others have had the chance to name them.
func (l *loader) resolveSystems() {
	order := precedence{}
	faulty := map[*schema.System]bool{}
	for _, s := range l.systems {
		s.Script, _ = l.script(s.Mod, s.Get("script"))
		sound := l.query(s) && !l.room.matches.spent() && l.spend(&l.room.matches, l.matches(s.System), s.Pos)
		faulty[s.System] = !sound || s.Script.Path == ""
		l.neighbours(s, "before", func(other *schema.System, entry *tomldoc.Node) {
			order[s.System] = append(order[s.System], edge{other, entry, func() { s.Before = append(s.Before, other) }})
		})
		l.neighbours(s, "after", func(other *schema.System, entry *tomldoc.Node) {
			order[other] = append(order[other], edge{s.System, entry, func() { s.After = append(s.After, other) }})
		})
	}
	l.breakCycles(order)
	isFaulty := func(s *schema.System) bool { return faulty[s] }
	kept := slices.DeleteFunc(l.game.Systems, isFaulty)
	for _, s := range kept {
		s.Before, s.After = slices.DeleteFunc(s.Before, isFaulty), slices.DeleteFunc(s.After, isFaulty)
	}
	l.game.Systems = kept
	if len(kept) < len(l.systems) {
		l.game.Link()
	}
}

// matches counts the types that a system runs on. Its hooks are compiled for each.
func (l *loader) matches(s *schema.System) (count int) {
	for _, t := range l.types {
		lacks := func(c *schema.Component) bool { return !t.has(c) }
		if !t.Abstract && !slices.ContainsFunc(s.With, lacks) && !slices.ContainsFunc(s.Without, t.Requires) {
			count++
		}
	}
	return count
}

// query resolves with and without, and reports whether they mean what was intended.
func (l *loader) query(s systemDraft) bool {
	sound := !s.Faulty("with") && !s.Faulty("without")
	side := map[*schema.Component]string{}
	read := func(key string) (list []*schema.Component) {
		for _, n := range s.Get(key).Items() {
			c := find(l, s.Mod.Component, n.Text, n.Pos(), false)
			switch {
			case c == nil:
				sound = false
			case side[c] == "":
				side[c], list, sound = key, append(list, c), sound && !c.Broken
			case side[c] != key:
				l.Errorf(n.Pos(), "%s is in both with and without, so system %s matches nothing", c.Name, s.Name).
					WithHint("remove one of the two")
				sound = false
			}
		}
		return list
	}
	s.With = read("with")
	s.Without = read("without")
	return sound
}

// neighbours visits each system that before or after names, once. It passes
// over those of an optional dependency that is absent.
func (l *loader) neighbours(s systemDraft, key string, visit func(*schema.System, *tomldoc.Node)) {
	entries := s.Get(key).Items()
	if one := s.Get(key); one != nil && one.Kind == tomldoc.String {
		entries = []*tomldoc.Node{one}
	}
	seen := map[*schema.System]bool{nil: true}
	for _, n := range entries {
		if owner, _, qualified := strings.Cut(n.Text, ":"); qualified && slices.Contains(s.absent, owner) {
			continue
		}
		_, builtin := byName(builtinSystems, n.Text)
		other := find(l, s.Mod.System, n.Text, n.Pos(), builtin)
		if other == nil && builtin {
			l.Errorf(n.Pos(), "%s can name only a [system], and %q is built in", key, n.Text).
				WithHint("remove it: in each phase, built-in systems run before any script")
		}
		if !seen[other] {
			seen[other] = true
			visit(other, n)
		}
	}
}
