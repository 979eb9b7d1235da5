package schema

import "github.com/tnxrun/tnx/framework/diag"

// A MapSpawn is a [[spawn]] that names a map, which a plugin reads.
type MapSpawn struct {
	Mod *Mod
	// Path is as it is written, and Pos is where.
	Path  string
	Pos   diag.Pos
	Scene string
}

// A Link sets an entity field to what another Spawn of the same scene has made, once all have spawned.
// Both have a Count of 1.
type Link struct {
	Field  *Field
	Target *Spawn
	Pos    diag.Pos
}

// A File is one of a mod's.
type File struct {
	Mod  *Mod
	Path string
}
