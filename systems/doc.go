// Package systems sweeps the blocks of a store: the built-in systems, and the
// executor that spreads a sweep's chunks over workers.
//
// Every kernel has a generated AVX2 form and a Go twin that gives the same bits,
// and chunks are independent, so neither the CPU nor the number of workers can
// change a result.
package systems
