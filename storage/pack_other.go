//go:build !amd64 || purego

package storage

var packIsWide = false

func packCells(dst, src []uint32, lanes Bitplane, zero uint32) { packCellsPlain(dst, src, lanes, zero) }
