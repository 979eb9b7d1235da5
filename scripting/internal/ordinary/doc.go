// Package ordinary holds the tests of what api = 2 promises: that ordinary Lua lives across ticks, rollback and saves.
//
// One generates mods that keep objects, closures and iterators from tick to tick. It plays each with rewinds, saves
// and loads, and requires the lines that PUC Lua prints and the hashes and saves of a run that nothing
// disturbed. The others are about garbage and idle state. To search further:
//
//	go test ./scripting/internal/ordinary -run RandomMods -programs 2000 -first 1000
//	go test ./scripting/internal/ordinary -run Level -ticks 1000000 -v
//
// With -programs 1, a mod that fails is printed.
package ordinary
