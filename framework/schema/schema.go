// Package schema is a game's definitions after loading: its mods, engine
// settings, components, entity types, systems, spawns and data, with every name
// resolved and every value checked. Nothing in it changes once loading ends.
package schema

import (
	"io/fs"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/storage"
)

// A Game is everything that a set of mods defines. Its lists are in load order,
// then declaration order, with the built-in definitions first.
type Game struct {
	Engine Engine
	// Builtin owns the built-in definitions. It is named "tnx" and is not in Mods.
	Builtin    *Mod
	Mods       []*Mod
	Components []*Component
	Entities   []*Entity
	Systems    []*System
	Spawns     []*Spawn
	Data       []*DataTable
	// Maps lists the [[spawn]] tables that name one. The entities of their objects are among Spawns.
	Maps []MapSpawn
	// These are the built-in CParent and CVisualRotation. Each is nil if a plugin has taken its name.
	ParentComponent, VisualRotationComponent *Component
	// Dormant has the components and members of tnx that the game lacks, each with the TOML table that would bring it.
	Dormant map[string]string

	modsByName map[string]*Mod
}

// A Mod is a folder of definitions and scripts.
type Mod struct {
	Name, Version string
	// API is the version of the mod format that it is written for, from 1.
	API int
	// Dir is the folder as diagnostics show it.
	Dir string
	// Files reads the folder and cannot leave it. It lists each folder once, with accents composed.
	Files fs.FS
	// Named is false for a mod that is loaded only because another depends on it.
	Named bool
	// Depends lists the direct dependencies that are loaded, optional ones included.
	Depends []*Mod
	// Main is the main script, and Client the client script. Either may have no Path.
	Main, Client Script
	// Settings holds float64, string, bool, []any and map[string]any values.
	Settings map[string]any

	game *Game
	// index is the mod's place in Game.Mods.
	index int
	// reach lists the direct and indirect dependencies, in load order.
	reach      []*Mod
	components names[*Component]
	entities   names[*Entity]
	systems    names[*System]
	data       names[*DataTable]
}

// A Script names a file of a mod. Path is empty where there is no script.
type Script struct {
	// Path is clean, slash-separated and relative to the mod.
	Path string
	// Pos is where the script is named.
	Pos diag.Pos
}

// A Component is a named group of fields.
type Component struct {
	// Index is the component's place in Game.Components.
	Index int
	// Name is the form that scripts use, without a leading C.
	Name   string
	Mod    *Mod
	Pos    diag.Pos
	Tier   storage.Tier
	Group  storage.Group
	Fields []*Field
	// Presence is a bool that is not among Fields. On a type for which the component is optional, it
	// says whether an entity has it. It has no name, and its Index is storage.PresenceIndex.
	Presence *Field
	// Neutral is set for a plugin's component that takes the side of its type, as CParent does.
	Neutral bool
	// Broken reports an error in the definition, so that fields may be missing.
	Broken bool

	qualified string
	fields    names[*Field]
}

// A Field is one value of a component.
type Field struct {
	// Index is the field's place in Component.Fields.
	Index     int
	Name      string
	Component *Component
	// Kind is never storage.KindSim: the numeric setting has been applied.
	Kind storage.Kind
	// Values names the members of an enum.
	Values  []string
	Default Value

	members names[int]
}

// A Value is what a field can be set to: Text for a name, and otherwise Number,
// with an enum as its index, true as 1 and no entity as 0.
type Value struct {
	Number float64
	Text   string
}

// An Init sets one field of a new entity.
type Init struct {
	Field *Field
	Value
	// Max, when above Number, makes the value a uniform draw from Number to Max.
	// It is otherwise equal to Number.
	Max float64
	// Mod is the mod that chose the value. Pos is where, or nil if that was not in TOML.
	Mod *Mod
	Pos *diag.Pos
}

// An Entity is an entity type, with all that it inherits already merged in.
type Entity struct {
	// Index is the type's place in Game.Entities.
	Index    int
	Name     string
	Mod      *Mod
	Pos      diag.Pos
	Parent   *Entity
	Abstract bool
	// Components lists the inherited ones, the type's own, and then those of patches.
	Components []*Component
	// Optional lists those of them that an entity starts without, and can gain and lose.
	Optional []*Component
	// Defaults overrides the fields' own defaults, and names a field at most once.
	Defaults []Init
	// Systems lists built-in systems in the order they run, and Listed says where each is named.
	Systems          []Builtin
	Listed           map[Builtin]diag.Pos
	EntitiesPerChunk int
	Width            Width
	// Children lists what spawns with each entity of the type, and follows it. Descendants counts
	// the entities that this comes to, with their own children.
	Children    []*Spawn
	Descendants int
	// Script is the type's own script. Hooks that it lacks come from Parent.
	Script Script
	// Patches lists those that name this very type, in load order. All but their
	// scripts is merged in already.
	Patches []Patch
	// Broken reports that an error cost the type a parent, a component, a field or
	// a script. What seems wrong with its scripts may only follow from that.
	Broken bool

	components names[*Component]
	// hidden lists the components whose Name an earlier one has taken.
	hidden    []*Component
	contested map[string]bool
	optional  map[*Component]bool
}

// A Patch is one mod's change to an entity type, and so to its subtypes.
type Patch struct {
	Mod *Mod
	Pos diag.Pos
	// Script stacks on the type's own, and on those of earlier patches.
	Script Script
}

// A Builtin names a built-in system.
type Builtin string

// The built-in systems.
const (
	Gravity   Builtin = "gravity"
	Integrate Builtin = "integrate"
	Spin      Builtin = "spin"
	Smooth    Builtin = "smooth"
	// Separate is run by the plugin nearby.
	Separate Builtin = "separate"
)

// Width says whether tick hooks are compiled onto kernels.
type Width string

// The widths.
const (
	// WidthAuto compiles the hooks that can be compiled.
	WidthAuto Width = "auto"
	// WidthWide makes a tick hook that cannot be compiled an error.
	WidthWide Width = "wide"
	// WidthScalar interprets every hook.
	WidthScalar Width = "scalar"
)

// A System is a script whose hooks run on every entity that matches.
type System struct {
	Name          string
	Mod           *Mod
	Pos           diag.Pos
	With, Without []*Component
	Script        Script
	Width         Width
	// Before and After order it among the other systems. They form no cycle.
	Before, After []*System
}

// A Spawn creates entities when the game starts, or when Scene loads. Among an Entity's Children,
// it does so when their parent spawns.
type Spawn struct {
	Mod    *Mod
	Pos    diag.Pos
	Entity *Entity
	Count  int
	Scene  string
	// Set is in the order of the type's components, then of their fields. To name a
	// field of an optional component, or its Presence, is to add it.
	Set []Init
	// Links come from entity fields that name another [[spawn]], or another of a map's objects.
	Links []Link
	// ID is not 0 for a map's object. It is unique in the scene, and stays the same when the map is edited.
	// Version is a hash of all that the map says of the object. A reload compares these, and the next tick
	// spawns the new objects, destroys the entities of those that are gone, and respawns the changed ones.
	ID      int
	Version uint64
}
