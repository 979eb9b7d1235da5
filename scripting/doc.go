// Package scripting is the plugin that runs mods' Lua.
//
// An entity type's script is its Construct. The interpreter defines what it means. Hooks
// are compiled, and run for one entity at a time. A tick hook that mostly keeps to its own
// entity also has a wide program, which gives the same bits for many entities at once.
//
// Nothing in Lua outlives a call. What loading leaves behind is frozen, and all
// that changes is in components or in package state, where the engine can undo,
// checksum and save it without the script's help.
package scripting
