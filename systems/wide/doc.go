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
// A chunk's writes reach the store only if the whole chunk succeeds. One that
// fails is left untouched, for the caller to run some other way.
package wide
