// Package load turns a list of mods into a checked [schema.Game].
//
// It works in passes over all mods at once, so that the order of definitions
// within a mod never matters:
//
//	discover   find, order and parse the mods
//	configure  [engine], [settings] and --set, which decide what simfloat is
//	declare    components with their fields, and the names of types and systems
//	compose    each type's parent, components, built-in systems and script
//	populate   defaults, children, then [system] and [[spawn]]
//	merge      data tables, each mod over those before it
//	delegate   the tables that plugins have claimed
//
// A type is the result of a list of layers, applied on top of its parent. Its
// [entity] table is the first, and each [patch] of it is one more.
//
// Every fault is reported, and reported once. A faulty definition keeps its name
// and is marked, and what is missing from it draws no further errors.
package load
