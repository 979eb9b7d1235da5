//go:build linux || darwin

package storage

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// guarded returns a page of memory between two that cannot be touched.
func guarded[T any](t *testing.T) []T {
	page := os.Getpagesize()
	memory, err := unix.Mmap(-1, 0, 3*page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(memory) })
	if err := unix.Mprotect(memory[page:2*page], unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	first := (*T)(unsafe.Pointer(&memory[page]))
	return unsafe.Slice(first, page/int(unsafe.Sizeof(*first)))
}

func atEdge[T any](page []T, n int, end bool) []T {
	if end {
		return page[len(page)-n:]
	}
	return page[:n]
}

func TestPackCells(t *testing.T) {
	dstPage, srcPage, lanePage := guarded[uint32](t), guarded[uint32](t), guarded[uint64](t)
	random, values := rand.New(rand.NewPCG(1, 2)), []uint32{0, negativeZero, negativeZero + 1, 1}
	for round := range 4000 {
		n, end, zero := batchLanes*random.IntN(40), round&1 != 0, values[round>>1&1]
		dst, src, lanes := atEdge(dstPage, n, end), atEdge(srcPage, n, end), Bitplane(atEdge(lanePage, wordsFor(n), end))
		clear(lanes)
		var want []uint32
		density := random.IntN(5)
		for lane := range src {
			src[lane] = random.Uint32()
			if random.IntN(3) == 0 {
				src[lane] = values[random.IntN(len(values))]
			}
			if random.IntN(4) >= density {
				continue
			}
			lanes.set(lane)
			want = append(want, src[lane])
			if src[lane] == zero {
				want[len(want)-1] = 0
			}
		}
		for i, pack := range []func(dst, src []uint32, lanes Bitplane, zero uint32){packCells, packCellsPlain} {
			clear(dst)
			pack(dst, src, lanes, zero)
			if !slices.Equal(dst[:len(want)], want) {
				t.Fatalf("version %d packed %x by %x into %x, want %x", i, src, lanes, dst, want)
			}
		}
	}
}
