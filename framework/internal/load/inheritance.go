package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/internal/tomldoc"
)

const maxGenerations = 64

// linkParents gives every type its parent, and returns them with parents first. A
// type loses a parent that would close a cycle.
func (l *loader) linkParents() []*entityType {
	for _, e := range l.game.Entities {
		if t := l.types[e]; t.extends() != nil {
			e.Parent = find(l, e.Mod.Entity, t.extends().Text, t.extends().Pos(), false)
			t.partial = t.partial || e.Parent == nil
		}
	}
	var ordered []*entityType
	for _, e := range l.game.Entities {
		for _, t := range slices.Backward(l.unlinkedAncestors(l.types[e])) {
			t.depth = 1
			if t.Parent != nil {
				t.depth += l.types[t.Parent].depth
			}
			if t.depth > maxGenerations {
				l.Errorf(t.extends().Pos(), "%s has more than %d ancestors", t.Name, maxGenerations-1).
					WithHint("share behaviour through components and [system] instead")
				t.Parent, t.partial, t.depth = nil, true, 1
			}
			ordered = append(ordered, t)
		}
	}
	return ordered
}

func (t *entityType) extends() *tomldoc.Node { return t.layers[0].Get("extends") }

// unlinkedAncestors returns t and its ancestors, up to the first that has a depth.
func (l *loader) unlinkedAncestors(t *entityType) []*entityType {
	const onTrail = -1
	var trail []*entityType
	for ; t != nil && t.depth == 0; t = l.types[t.Parent] {
		t.depth = onTrail
		trail = append(trail, t)
	}
	if t == nil || t.depth != onTrail {
		return trail
	}
	var cycle []string
	for _, member := range trail[slices.Index(trail, t):] {
		cycle = append(cycle, member.Name)
	}
	hint := "remove one of these extends"
	if len(cycle) == 1 {
		hint = fmt.Sprintf(`to extend another mod's type of the same name, write extends = "MOD:%s"`, t.Name)
	}
	l.Errorf(t.extends().Pos(), "entity types extend each other in a cycle: %s -> %s", strings.Join(cycle, " -> "), t.Name).WithHint(hint)
	last := trail[len(trail)-1]
	last.Parent, last.partial = nil, true
	return trail
}
