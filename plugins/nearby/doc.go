// Package nearby finds and spaces out neighbours, for games whose hordes need no rigid
// bodies. It has [Plugin.Near] and [Plugin.Nearest], adds the same to scripts, and runs the
// separate system.
//
// Neither keeps simulation state. A query is answered from a copy of each type's
// positions, which the call first brings up to date, so a tick with no call pays only for
// noting what it writes. It is tried in turn on:
//
//	storage.Watch ─ lanes that changed ─▶ spatial.Grid   unless its cells do not suit the query
//	storage.Watch ─ lanes that changed ─▶ spatial.Tree   made when the grid first declines
//	the chunks themselves                                when too few calls come to repay an update
//
// A query that matches fields has a partition for those fields, with a group for each value:
//
//	storage.Watch ─ lanes that changed ─▶ groups ─ when searched ─▶ a Grid and a Tree, or a Sieve
//
// separate touches every entity in every tick, so it starts afresh each time:
//
//	chunks ─ bodies, in entity order ─▶ crowd.Solver ─ positions ─▶ lanes that move
//
// No cosmetic entity takes part in separate. A query finds one by its VisualTransform, in an
// index of its type's own, so the simulation's queries never meet it.
package nearby
