package storage

import "iter"

// Runs yields each run of neighbouring set lanes, as its first lane and the one after its last.
func (p Bitplane) Runs() iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from := p.Next(0); from >= 0; {
			to := p.nextUnset(from)
			if !yield(from, to) {
				return
			}
			from = p.Next(to)
		}
	}
}
