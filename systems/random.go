package systems

import (
	"math/bits"

	"github.com/tnxrun/tnx/storage"
)

// Draw returns an entity's n'th random number of a tick, in [0, 1). It is a hash
// and keeps no state, so entities can draw in any order, or all at once.
func Draw(seed uint64, entity storage.Handle, tick storage.Tick, n uint32) float64 {
	h := mix(mix(mix(seed+golden)+uint64(tick)*golden+bits.RotateLeft64(uint64(n), 48)) + uint64(entity)*golden)
	return float64(int64(h>>11)) / (1 << 53)
}

// golden is 2^64 divided by the golden ratio: stepping by it spreads small integers evenly.
const golden = 0x9e3779b97f4a7c15

// mix is the finaliser of SplitMix64: a bijection in which every bit of x affects
// every bit of the result.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
