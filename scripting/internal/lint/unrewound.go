package lint

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// Volatile and cold fields are outside the checksum, so a simulation that reads one that changes can
// differ between peers, and after a rollback. The walk notes every read and write of one. A read is then a
// finding if the simulation can reach it, if its value can go anywhere but to what is only shown, and if
// some code writes the field after the spawn, on a type that the read may be of.

// An access is a read or a write of one of some fields, none of which is temporal or static.
type access struct {
	fields []*schema.Field
	of     entity
}

type accesses struct {
	// reads and writes are by the name of the field.
	reads, writes map[*ast.StringExpr]access
	// outputs has the calls whose arguments are only shown or heard.
	outputs map[*ast.FuncCallExpr]bool
	// spawns has the calls that spawn an entity of the simulation, with the components that it may have.
	spawns map[*ast.FuncCallExpr]entity
}

func newAccesses() accesses {
	return accesses{map[*ast.StringExpr]access{}, map[*ast.StringExpr]access{}, map[*ast.FuncCallExpr]bool{}, map[*ast.FuncCallExpr]entity{}}
}

func unrewound(c *schema.Component) bool { return c.Tier == storage.Volatile || c.Tier == storage.Cold }

func isCosmetic(t *schema.Entity) bool {
	return len(t.Components) > 0 && !slices.ContainsFunc(t.Components, func(c *schema.Component) bool { return c.Tier == storage.Temporal && !c.Neutral })
}

func allCosmetic(types []*schema.Entity) bool {
	return len(types) > 0 && len(filter(types, isCosmetic)) == len(types)
}

func (accesses) note(holder component, key *ast.StringExpr, in map[*ast.StringExpr]access) {
	a := access{of: holder.of}
	for _, choice := range holder.choices {
		if !unrewound(choice) {
			return
		}
		if i := slices.IndexFunc(choice.Fields, func(f *schema.Field) bool { return f.Name == key.Value }); i >= 0 {
			a.fields = append(a.fields, choice.Fields[i])
		}
	}
	if a.fields != nil {
		in[key] = a
	}
}

func (c *checker) noteCall(call *ast.FuncCallExpr, function api, result value) {
	spawned, _ := result.(entity)
	switch {
	case function == "tnx.sound.play" || function == "tnx.spawn" && allCosmetic(spawned.types):
		c.accesses.outputs[call] = true
	case function == "tnx.spawn":
		c.accesses.spawns[call] = spawned
	case function == "tnx.spawn_many":
		if name, ok := at(call.Args, 0).(*ast.StringExpr); ok {
			t, err := c.file.Mod.ScriptEntity(name.Value)
			c.accesses.outputs[call] = err == nil && isCosmetic(t)
		}
	}
}

// A change is a write to a field of one type, after the spawn.
type change struct {
	field *schema.Field
	// of is nil for any type.
	of *schema.Entity
}

// changes returns the first place that makes each, as a hint names it. Only the simulation's types count,
// and client scripts cannot write to those.
func (c *checker) changes() map[change]string {
	changes := map[change]string{}
	for _, f := range filter(c.files, func(f *file) bool { return f.Simulated }) {
		descend(f.chunk.Main.Node, func(n node) {
			key, _ := n.(*ast.StringExpr)
			a, ok := c.accesses.writes[key]
			if !ok || a.of.fresh {
				return
			}
			types := a.of.types
			if types == nil {
				types = []*schema.Entity{nil}
			}
			for _, field := range a.fields {
				for _, t := range types {
					if changes[change{field, t}] == "" {
						changes[change{field, t}] = f.position(key.Line()).String()
					}
				}
			}
		})
	}
	return changes
}

// changer returns what changes a field that is read, or "".
func (c *checker) changer(read access, changes map[change]string) (field *schema.Field, by string) {
	types := read.of.types
	if types == nil {
		types = c.env.Game.Entities
	}
	for _, field := range read.fields {
		for _, t := range types {
			switch owner := field.Component; {
			case t.Abstract || !t.Has(owner) || isCosmetic(t):
			case changes[change{field, t}] != "":
				return field, changes[change{field, t}]
			case changes[change{field, nil}] != "":
				return field, changes[change{field, nil}]
			case owner.Mod == c.env.Game.Builtin && owner.Name == "VisualTransform" && slices.Contains(t.Systems, schema.Smooth):
				return field, "the smooth system"
			}
		}
	}
	return nil, ""
}

func (c *checker) checkUnrewound() {
	if len(c.accesses.reads) == 0 {
		return
	}
	changes := c.changes()
	for _, r := range c.simulatedRoutines() {
		c.file = r.file
		for _, key := range c.influentialReads(r.node) {
			field, by := c.changer(c.accesses.reads[key], changes)
			if field == nil {
				continue
			}
			hint := fmt.Sprintf(`%s changes it; give %s tier = "temporal", or keep the simulation from reading it`, by, field.Component.Name)
			if field.Component.Mod == c.env.Game.Builtin {
				hint = by + " changes it; keep what the simulation needs in a temporal field, or in state"
			}
			c.report(key, fault(hint, "the simulation reads %s, which is %s and changes, so peers and rollbacks may disagree", field, field.Component.Tier), false)
		}
	}
}
