// Package spatial finds the points near a place, among points that keep changing.
//
// It has two indexes, which take the same updates and give the same answers. A [Grid] is
// the faster to update and to search, but declines a search that its cells do not suit.
// A [Tree] suits any scale and any clustering. The shape of neither shows in a result.
// A [Sieve] is a Tree whose searches can leave out the points that have some label.
package spatial
