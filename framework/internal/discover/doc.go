// Package discover turns the mods named on a command line into every mod of the
// game, in load order, each with its TOML files parsed.
//
// A dependency is looked for in four places, and the first that has it wins:
//
//	the named mods
//	the folders given with --mods
//	the folders beside the named mods
//	the bundled mods
//
// The result never depends on the order of the arguments.
package discover
