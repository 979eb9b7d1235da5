package framework

import (
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// State returns the table with the given name, creating it if need be. What is
// stored in it is simulation state, unless isCosmetic is set: then it is undone
// when a tick fails, but is neither rewound nor in the checksum. Call it from
// OnLoad and keep the table: a save is restored only into tables that exist by then.
//
// A plugin's names should start with its own. One for a table that is kept for a single
// mod should end with a dot and the mod's name, so that its loss is blamed on that mod.
func (a *App) State(name string, isCosmetic bool) *state.Table {
	return a.world.State(name, isCosmetic)
}

// HasState reports whether State would find its table. Creating one changes the simulation, which cosmetic code must not.
func (a *App) HasState(name string, isCosmetic bool) bool { return a.world.HasState(name, isCosmetic) }

// ExternalState says that the tables of state whose names start with a prefix are filled from outside
// the game, as a player's profile is. A replay carries them as they were at its start, and a save's copy
// is kept even if nothing uses it. Call it in Build.
func (r *Registry) ExternalState(prefix string) { register(r, &r.external, prefix) }

// Random returns the next number in [0, 1) from the simulation's generator, or
// from the separate one that cosmetic code must use.
func (a *App) Random(isCosmetic bool) float64 { return a.world.Random(isCosmetic) }

// Checksum returns a hash of the whole simulation state. It is the same on every
// machine, and under every setting that changes only speed or memory. Call it
// between ticks.
func (a *App) Checksum() uint64 { return a.world.Checksum() }

// TickHash returns a hash of the last tick, at a cost that follows what the tick wrote. It covers every
// entity, and all that the tick changed in state. So two worlds that had the same Checksum are still
// equal if they have had the same TickHash in every tick since. For the tick that a world starts with,
// it is the Checksum.
//
// It needs Options.HashTicks, and panics without. Call it between ticks.
func (a *App) TickHash() uint64 { return a.world.TickHash() }

// A Difference is the first thing that two worlds disagree on.
type Difference struct {
	// Entity is 0, and Type nil, if the difference is not in an entity.
	Entity storage.Handle
	Type   *schema.Entity
	// What is a field such as "Transform.PosX", a path into state, or "existence".
	What string
	// Ours and Theirs are the two values, for people to read.
	Ours, Theirs string
}

// Compare returns the first difference between the simulation state of two Apps that
// have the same mods, or nil. It looks at fields, then state, then everything else.
func (a *App) Compare(other *App) *Difference { return (*Difference)(a.world.Compare(other.world)) }
