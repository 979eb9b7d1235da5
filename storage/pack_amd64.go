//go:build !purego

package storage

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

var packIsWide = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

// packOrders lists, for each mask of eight lanes, the lanes that are set.
//
//nolint:unused // The assembly reads it.
var packOrders = func() (orders [1 << batchLanes][batchLanes]uint8) {
	for mask := range orders {
		for i, rest := 0, uint(mask); rest != 0; i, rest = i+1, rest&(rest-1) {
			orders[mask][i] = uint8(bits.TrailingZeros(rest))
		}
	}
	return orders
}()

// packCells is packCellsPlain, eight lanes at a time if the processor can.
func packCells(dst, src []uint32, lanes Bitplane, zero uint32) {
	if !packIsWide || len(src) == 0 {
		packCellsPlain(dst, src, lanes, zero)
		return
	}
	_, _ = dst[len(src)-1], lanes[(len(src)-1)/wordLanes] // The kernel checks no bounds.
	packAVX2(&dst[0], &src[0], &lanes[0], len(src)/batchLanes, zero)
}

//go:noescape
func packAVX2(dst, src *uint32, lanes *uint64, batches int, zero uint32)
