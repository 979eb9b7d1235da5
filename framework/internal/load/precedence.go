package load

import (
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// A precedence lists, for each system, those that must run later.
type precedence map[*schema.System][]edge

// An edge is one entry of a before or an after.
type edge struct {
	later *schema.System
	entry *tomldoc.Node
	// keep records the entry on the system that wrote it.
	keep func()
}

// breakCycles keeps every edge but those that close a cycle, which it reports.
func (l *loader) breakCycles(p precedence) {
	var trail []*schema.System
	onTrail := map[*schema.System]bool{}
	var visit func(*schema.System)
	visit = func(s *schema.System) {
		if _, seen := onTrail[s]; seen {
			return
		}
		trail, onTrail[s] = append(trail, s), true
		for _, e := range p[s] {
			if !onTrail[e.later] {
				e.keep()
				visit(e.later)
				continue
			}
			l.misses++
			if l.misses <= maxMisses {
				l.reportCycle(trail[slices.Index(trail, e.later):], e.entry)
			}
		}
		trail, onTrail[s] = trail[:len(trail)-1], false
	}
	for _, s := range l.game.Systems {
		visit(s)
	}
}

func (l *loader) reportCycle(cycle []*schema.System, entry *tomldoc.Node) {
	const longest = 100
	var names []string
	for _, s := range cycle[:min(len(cycle), longest)] {
		names = append(names, s.Name)
	}
	if len(cycle) > longest {
		names = append(names, "…")
	}
	l.Errorf(entry.Pos(), "systems must run before each other in a cycle: %s -> %s", strings.Join(names, " -> "), names[0]).
		WithHint("remove one of their before or after entries")
}
