package framework

import (
	"slices"

	"github.com/tnxrun/tnx/framework/internal/load"
	"github.com/tnxrun/tnx/framework/schema"
)

// A Feature is a part of a plugin that is newer than some games and plugins, and must not change them.
// It takes no name from them: what it adds gives way to what any plugin adds outside a Feature, or in a
// later one. A function or a hook gives way alone. The table or a definition takes the whole Feature with it.
type Feature struct {
	// Table, if set, is a top-level table, and a game has the Feature only if one of its mods has that.
	// Without one, every game has the Feature, but only mods with api 2 have its functions.
	Table string
	// Schema describes the table to editors, as for DescribeTable.
	Schema map[string]any
	// Read is called for each mod that has the table, as for Table.
	Read func(*schema.Mod, Node)
	// Names lists its components and its members of tnx, as in "CEmitter" and "tnx.particles". A mod
	// that uses one in a game without the table is told to add that.
	Names []string

	// Definitions has components and entity types, as for Define.
	Definitions string
	// Neutral names those of the components that take the side of their type, as CParent does:
	// they are temporal in the simulation, and do not keep a type from being cosmetic.
	Neutral []string
	// Room is how many drawn entities the feature may spawn, as a multiple of 8. The arenas grow by that.
	Room int

	// Enable, if set, is called once in a game that has the Feature, before any Read or OnLoad function. It
	// can use the Registry as those can. What it adds belongs to the Feature, as does what its OnLoad functions add.
	// Those run after all others if there is a Table, and otherwise as if added in place of the Feature.
	Enable func()
}

// Feature adds a Feature. Call it in Build.
func (r *Registry) Feature(f Feature) {
	r.requireBuild("adds a feature")
	by := r.newFeature()
	by.api2 = f.Table == ""
	if f.Enable == nil {
		f.Enable = func() {}
	}
	added := &load.Feature{Source: r.source(f.Definitions), Table: f.Table, Neutral: f.Neutral, Names: f.Names, Room: f.Room}
	r.features = append(r.features, added)
	if f.Table == "" {
		added.Enable = r.enableInPlace(by, f.Enable)
		return
	}
	enabled := false
	r.claimTable(by, load.Table{Name: f.Table, Schema: f.Schema, Feature: added}, func(m *schema.Mod, table Node) {
		if !enabled {
			enabled = true
			f.Enable()
		}
		f.Read(m, table)
	})
}

// enableInPlace keeps a place among the OnLoad functions for those that enable will add.
func (r *Registry) enableInPlace(by owner, enable func()) func() {
	var own []loader
	r.OnLoad(func(a *App) error {
		for _, l := range own {
			a.runLoader(l)
		}
		return nil
	})
	return func() {
		others := len(r.loaders)
		r.owner = by
		enable()
		own, r.loaders = slices.Clone(r.loaders[others:]), r.loaders[:others]
	}
}

// newFeature returns an owner that outranks the features so far.
func (r *Registry) newFeature() owner {
	r.lastRank++
	return owner{plugin: r.plugin, index: r.index, rank: r.lastRank}
}
