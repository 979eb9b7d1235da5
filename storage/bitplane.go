package storage

import (
	"iter"
	"math/bits"
)

const wordLanes = 64

// A Bitplane has one bit per lane of a chunk, 64 to a word. A chunk owns whole
// words, so workers on different chunks never share one.
type Bitplane []uint64

func wordsFor(n int) int { return (n + wordLanes - 1) / wordLanes }

// Has reports whether a lane's bit is set.
func (p Bitplane) Has(lane int) bool { return p[lane>>6]>>(lane&63)&1 != 0 }

// Next returns the first set lane at or after lane, or -1. An empty word costs
// one comparison.
func (p Bitplane) Next(lane int) int {
	for w := lane >> 6; w < len(p); w, lane = w+1, 0 {
		if word := p[w] >> (lane & 63) << (lane & 63); word != 0 {
			return w<<6 + bits.TrailingZeros64(word)
		}
	}
	return -1
}

// Lanes yields the set lanes in order. It sees changes made ahead of it.
func (p Bitplane) Lanes() iter.Seq[int] {
	return func(yield func(int) bool) {
		for lane := p.Next(0); lane >= 0 && yield(lane); {
			lane = p.Next(lane + 1)
		}
	}
}

func (p Bitplane) set(lane int)   { p[lane>>6] |= 1 << (lane & 63) }
func (p Bitplane) unset(lane int) { p[lane>>6] &^= 1 << (lane & 63) }

// assign sets or clears a bit, and returns the change in the number that are set.
func (p Bitplane) assign(lane int, on bool) int {
	switch {
	case p.Has(lane) == on:
		return 0
	case on:
		p.set(lane)
		return 1
	}
	p.unset(lane)
	return -1
}

func (p Bitplane) or(q Bitplane) {
	p = p[:len(q)]
	for w, word := range q {
		p[w] |= word
	}
}

// nextUnset returns the first clear bit at or after lane, which may be past the end.
func (p Bitplane) nextUnset(lane int) int {
	for w := lane >> 6; w < len(p); w, lane = w+1, 0 {
		if word := ^p[w] >> (lane & 63) << (lane & 63); word != 0 {
			return w<<6 + bits.TrailingZeros64(word)
		}
	}
	return len(p) * wordLanes
}

// carve points each plane at its own part of one allocation.
func carve(lanes int, planes ...*Bitplane) {
	words := wordsFor(lanes)
	backing := make(Bitplane, words*len(planes))
	for i, p := range planes {
		*p = backing[i*words : (i+1)*words : (i+1)*words]
	}
}

// Flags is an entity's bits from each bitplane, gathered in one word.
type Flags uint32

// The flags.
const (
	// Active is set while the entity is alive.
	Active Flags = 1 << 31
	// Dirty is set by a write, and cleared once the reader has acknowledged it.
	Dirty Flags = 1 << 30
	// DirtiedFrame is set by a write, and cleared when the next frame opens.
	DirtiedFrame Flags = 1 << 29
)

func (f Flags) when(set bool) Flags {
	if set {
		return f
	}
	return 0
}
