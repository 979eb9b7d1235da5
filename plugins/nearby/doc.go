// Package nearby finds and spaces out neighbours, for games whose hordes need no rigid
// bodies. It adds tnx.near and tnx.nearest, and runs the separate system.
//
// Neither keeps simulation state. A query is answered by one index for each type, which
// is a copy of the type's positions. Each call first compares the copy with the chunks
// whose version has changed, so a tick with no call pays nothing:
//
//	chunks ─ lanes that differ ─▶ index ─ Add, Move, Remove ─▶ tree.Tree ─▶ hits
//
// separate touches every entity in every tick, so it starts afresh each time:
//
//	chunks ─ bodies, in entity order ─▶ crowd.Solver ─ positions ─▶ lanes that move
//
// A position is a Temporal component, so no cosmetic entity takes part in either.
package nearby
