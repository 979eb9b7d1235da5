package framework

import (
	"slices"

	"github.com/tnxrun/tnx/framework/internal/load"
	"github.com/tnxrun/tnx/framework/schema"
)

// DescribeTable gives editors a JSON Schema (draft 7) for a table that the plugin has
// claimed with Table. Without one, they let the table hold anything.
func (r *Registry) DescribeTable(name string, jsonSchema map[string]any) {
	i := slices.IndexFunc(r.tables.items, func(t load.Table) bool { return t.Name == name && t.Plugin == r.plugin })
	if i < 0 {
		panic("framework: a plugin described a table that it has not claimed")
	}
	r.tables.items[i].Schema = jsonSchema
}

// JSONSchemas returns JSON Schemas for a mod's mod.toml and for the files in its defs
// folder, ready for encoding/json. They know the plugins' tables, and the components
// and entity types that the mod can name.
func (a *App) JSONSchemas(m *schema.Mod) (manifest, defs map[string]any) {
	return load.JSONSchemas(a.Game(), m, a.registry.tables.items)
}
