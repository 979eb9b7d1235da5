// Package kernel holds the inner loops of the built-in systems, and the
// elementary functions of the wide executor. Each has a generated AVX2 form and
// a plain Go twin that gives the same bits. None allocates.
//
// # Fields
//
// A field is a slice of raw cells, one per lane, holding float32 or, if fixed is
// set, Q16.16. Live cells must be finite, and stay so: results are rounded to
// nearest, ties to even, and saturate. All the fields of a call have the same
// length. Each slice of dst is either its source, which is the next parameter,
// or overlaps no input.
//
// The bitplane live has one bit per lane, and is read a word at a time:
//
//	all ones    Wide       dst = result
//	mixed       WideMask   dst = result in live lanes
//	zero        skipped    no field is read or written
//
// In a mixed word, a dead lane that shares its group of eight with a live one
// gets the source's cell. Any other gets that cell or is left alone.
package kernel

//go:generate go run -tags avogen ../../../build/kernels
