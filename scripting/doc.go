// Package scripting is the plugin that runs mods' Lua.
//
// An entity type's script is its Construct. The interpreter defines what it means. Hooks
// are compiled, and run for one entity at a time. A tick hook that mostly keeps to its own
// entity also has a wide program, which gives the same bits for many entities at once.
//
// Under api 2, all that a script can reach is state, which the engine can undo, checksum and save
// without the script's help. What loading leaves behind is sealed, and is constant until it is written.
// Under api 1 it is frozen, and only plain data outlives a call.
package scripting
