// Package scripting is the plugin that runs mods' Lua.
//
// An entity type's script is its Construct. The interpreter defines what it means:
// it runs one entity at a time, through proxies for the entity and its components.
// A tick hook that touches only its own entity is also compiled into a wide
// program, which gives the same bits for all of a type's entities at once.
//
// Nothing in Lua outlives a call. What loading leaves behind is frozen, and all
// that changes is in components or in package state, where the engine can undo,
// checksum and save it without the script's help.
package scripting
