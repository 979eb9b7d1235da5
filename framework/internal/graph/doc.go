// Package graph writes all that state reaches as bytes, reads those back, and fits them to a
// world whose mods may have been edited. docs/formats.md specifies the bytes.
//
//	roots ─Encode─▶ bytes ─Decode─▶ Graph ─Restore─▶ roots
//
// An object that loading made is never written out whole. It is the way to it from the root that
// scripts were loaded under, and those of its parts that have been written since. A function is a
// name. So a save holds no code, and whatever nobody has written follows the mods.
package graph
