// Package portable provides elementary functions that return the same bits on
// every CPU, which package math does not: its results vary with the
// architecture and with the presence of fused multiply-add.
//
// The functions here use only operations that IEEE 754 rounds in exactly one
// way. Every product that could meet an addition is wrapped in a float64
// conversion, which forbids the compiler to fuse the two.
//
// Results are within one unit in the last place of the true value; the inverse
// trigonometric functions are within about one and a half. Zeros, infinities
// and NaN are treated as in Annex F of C99, with one exception noted at [Pow].
//
// Saves and replays depend on these bits, so even a change that improves
// accuracy breaks compatibility. [Sin], [Cos], [Exp] and [Atan2] also have AVX2
// forms, which repeat them operation for operation.
package portable
