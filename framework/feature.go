package framework

import (
	"github.com/tnxrun/tnx/framework/internal/load"
	"github.com/tnxrun/tnx/framework/schema"
)

// A Feature is a part of a plugin that a game has only if one of its mods has the feature's TOML table.
// Any other game is just as it would be without the plugin, whatever names it uses.
type Feature struct {
	// Table is the top-level table. If a plugin claims it with Registry.Table, the Feature is left out.
	Table string
	// Schema describes the table to editors, as for DescribeTable.
	Schema map[string]any
	// Definitions has components and entity types, as for Define.
	Definitions string
	// Neutral names those of the components that take the side of their type, as CParent does:
	// they are temporal in the simulation, and do not keep a type from being cosmetic.
	Neutral []string
	// Names lists its components and its members of tnx, as in "CEmitter" and "tnx.particles". A mod
	// that uses one in a game without the table is told to add that.
	Names []string
	// Room is how many drawn entities the feature may spawn, as a multiple of 8. The arenas grow by that.
	Room int
	// Enable is called once, before the first Read. It can use the Registry as an OnLoad function
	// can, and the functions and hooks that it adds are there before scripts load.
	Enable func()
	// Read is called for each mod that has the table, as for Table.
	Read func(*schema.Mod, Node)
}

// Feature adds a Feature. Call it in Build.
func (r *Registry) Feature(f Feature) {
	enabled := false
	r.Table(f.Table, func(m *schema.Mod, table Node) {
		if !enabled {
			enabled = true
			f.Enable()
		}
		f.Read(m, table)
	})
	t := &r.tables[len(r.tables)-1]
	t.Schema = f.Schema
	t.Feature = &load.Feature{Source: load.Source{Name: "plugin " + r.plugin, TOML: f.Definitions}, Neutral: f.Neutral, Names: f.Names, Room: f.Room}
}
