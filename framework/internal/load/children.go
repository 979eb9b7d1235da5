package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// maxDescendants bounds the entities that one spawn brings with it.
const maxDescendants = 1 << 16

var childrenKey = tomldoc.Key{Name: "children", Form: tomldoc.AsTables, Doc: "entities that spawn with each of this type, and follow it", Example: "[[entity.Tank.children]]"}

var childShape = tomldoc.Shape{Name: "a child", Stray: "values of fields go in set", Keys: []tomldoc.Key{
	{Name: "entity", Form: tomldoc.AsString, Required: true, Doc: "the child's type, which has CParent", Example: `entity = "Turret"`},
	{Name: "count", Form: tomldoc.AsInteger, Max: maxDescendants, Doc: "how many each parent has", Example: "count = 4"},
	{Name: "set", Form: tomldoc.AsTable, Doc: "values that override the type's defaults", Example: "set.Parent.PosY = 1"},
}}

// mergeChildren gives a type the children of the type that it extends, and then those of its layers.
// Every type has its defaults by now.
func (l *loader) mergeChildren(t *entityType) {
	if t.Parent != nil && l.spend(&l.room.children, len(t.Parent.Children), t.Pos) {
		t.Children = slices.Clone(t.Parent.Children)
	}
	for _, layer := range t.layers {
		for _, n := range layer.Get("children").Items() {
			child := l.readSpawn(layer.mod, n, childShape)
			if child != nil && l.checkChild(child) && l.spend(&l.room.children, 1, n.Pos()) {
				t.Children = append(t.Children, child)
				l.warnOfPose(child)
			}
		}
	}
}

// warnOfPose catches a child that is given a position or a rotation, where an offset is meant.
func (l *loader) warnOfPose(child *schema.Spawn) {
	for _, init := range child.Set {
		c := init.Field.Component
		if c.Mod == l.game.Builtin && slices.Contains([]string{"Transform", "Translation", "Rotation"}, c.Name) {
			l.Add(diag.Warnf(child.Pos, "this child's %s is replaced as it follows its parent", init.Field).
				WithHint(fmt.Sprintf("to place it on its parent, write set.Parent.%s", init.Field.Name)))
			return
		}
	}
}

// checkChild reports whether a declared child can follow a parent.
func (l *loader) checkChild(child *schema.Spawn) bool {
	t, link := l.types[child.Entity], l.game.ParentComponent
	switch {
	case link == nil:
		l.Errorf(child.Pos, "a plugin defines its own Parent, so no type can declare children").WithHint("the plugin must use another name")
		return false
	case t.partial:
		return false
	case !t.has(link):
		name := "CParent"
		if meant, _ := t.Mod.Component(name); meant != link {
			name = l.game.Builtin.Name + ":" + name
		}
		l.Errorf(child.Pos, "%s cannot be a child, because it has no %s", t.Name, name).
			WithHint(fmt.Sprintf("add %q to the components of [entity.%s]", name, t.Name))
		return false
	}
	body, _ := l.game.Builtin.Component("JoltBody") // builtin.toml defines it.
	values := map[string]float64{"Motion": schema.DynamicMotion}
	for _, init := range slices.Concat(t.Defaults, child.Set) {
		if init.Field.Component == body {
			values[init.Field.Name] = init.Number
		}
	}
	added := slices.ContainsFunc(child.Set, func(i schema.Init) bool { return i.Field.Component == body })
	if (added || t.Requires(body)) && values["Motion"] == schema.DynamicMotion && values["Trigger"] == 0 {
		l.Add(schema.DynamicChild(child.Pos, t.Name))
		return false
	}
	return true
}

// isCosmetic says what package storage will.
func (l *loader) isCosmetic(e *schema.Entity) bool {
	others := slices.DeleteFunc(slices.Clone(e.Components), func(c *schema.Component) bool { return c == l.game.ParentComponent || c.Neutral })
	return len(others) > 0 && !slices.ContainsFunc(others, func(c *schema.Component) bool { return c.Tier == storage.Temporal })
}

// A nesting counts what each type brings with it. A type loses a child that is at fault.
type nesting struct {
	*loader
	// trail has the types that are being counted, each of which contains the next.
	trail            []*schema.Entity
	onTrail, counted map[*schema.Entity]bool
	cosmetic         map[*schema.Entity]bool
	// reported keeps the fault of a child that several types inherit from being repeated.
	reported map[*schema.Spawn]bool
}

func (l *loader) checkNesting() {
	n := nesting{loader: l, onTrail: map[*schema.Entity]bool{}, counted: map[*schema.Entity]bool{}, cosmetic: map[*schema.Entity]bool{}, reported: map[*schema.Spawn]bool{}}
	for _, e := range l.game.Entities {
		if len(e.Children) > 0 {
			n.count(e)
		}
	}
}

func (n *nesting) count(e *schema.Entity) {
	if n.counted[e] {
		return
	}
	n.trail, n.onTrail[e], n.cosmetic[e] = append(n.trail, e), true, n.isCosmetic(e)
	var kept []*schema.Spawn
	for _, child := range e.Children {
		if !n.reported[child] && n.admit(e, child) {
			kept = append(kept, child)
		} else {
			n.reported[child] = true
		}
	}
	e.Children, n.trail, n.onTrail[e], n.counted[e] = kept, n.trail[:len(n.trail)-1], false, true
}

// admit adds a child to a type's descendants, or reports why it cannot be one.
func (n *nesting) admit(e *schema.Entity, child *schema.Spawn) bool {
	if n.onTrail[child.Entity] {
		const most = 8
		var names []string
		cycle := n.trail[slices.Index(n.trail, child.Entity):]
		for _, member := range cycle[:min(len(cycle), most)] {
			names = append(names, member.Name)
		}
		if len(cycle) > most {
			names = append(names, "…")
		}
		n.Errorf(child.Pos, "entity type %s contains itself: %s -> %[1]s", child.Entity.Name, strings.Join(names, " -> ")).
			WithHint("remove one of these children, or spawn it from a script; a type also has the children of the one that it extends")
		return false
	}
	n.count(child.Entity)
	total := int64(e.Descendants) + int64(child.Count)*int64(1+child.Entity.Descendants)
	switch {
	case n.cosmetic[e] && !n.cosmetic[child.Entity] && !e.Abstract && !n.types[e].partial:
		n.Errorf(child.Pos, "%s is part of the simulation, and cannot be a child of %s, which is cosmetic", child.Entity.Name, e.Name).
			WithHint(fmt.Sprintf("give %s a temporal component, such as CTransform, or take those of %s away", e.Name, child.Entity.Name))
	case total > maxDescendants:
		n.Errorf(child.Pos, "with this child, each %s spawns with more than %d descendants", e.Name, maxDescendants).
			WithHint("lower a count, or nest fewer types")
	default:
		e.Descendants = int(total)
		return true
	}
	return false
}
