// Package wide builds and runs wide programs: straight-line code over the fields
// of one entity type, computed in float64 and rounded at each store, so that it
// gives the same bits as a scalar loop. It knows no source language.
//
// It is exported only so that package scripting can import it. It is not for
// outside use, and may change in any release.
//
// A program passes through three forms:
//
//	Builder   a graph of pure values, and a list of effects under masks.
//	          Folding and sharing happen as the graph is built.
//	Program   instructions for the accumulator machine of package isa. Values that
//	          are the same for every entity move to a prologue, stores use the
//	          field's own format where that is exact, and code that only a mask
//	          needs is skipped when the mask is empty.
//	Sweep     the program bound to blocks, a chunk at a time, on every worker.
//
// An entity that takes a branch which the program cannot express exits: the program
// does nothing for it, and the caller's scalar code runs it instead. That code may do
// anything, so a sweep is defined as a loop over the entities in order, and keeps to it:
//
//	lanes   0 1 2 3 4 5 6 7 8 9
//	        ───────── x ───────     0 to 4 are committed and their signals delivered,
//	                                5 runs scalar, and the program starts again at 6
//
// The machine never writes what it reads, so the lanes from an exit on are simply not
// committed. Workers sweep later chunks on the guess that no earlier one has an
// exit, and their work is undone if one has.
package wide
