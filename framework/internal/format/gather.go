package format

import (
	"fmt"
	"io"
	"slices"
)

var errTooLarge = fmt.Errorf("the game has too much state for a file, which may have at most %d MiB", maxSize>>20)

// Gather returns what a function writes, but refuses more than a file can hold as soon as it comes.
// State can be far larger in a file than it is in memory, where strings share their bytes.
func Gather(write func(io.Writer) error) ([]byte, error) {
	var g gatherer
	if err := write(&g); err != nil {
		return nil, err
	}
	return slices.Concat(g.pieces...), nil
}

// A gatherer keeps pieces, which unlike one growing buffer leaves no garbage.
type gatherer struct {
	pieces [][]byte
	size   int
}

func (g *gatherer) Write(p []byte) (int, error) {
	g.size += len(p)
	if g.size > maxSize {
		return 0, errTooLarge
	}
	g.pieces = append(g.pieces, slices.Clone(p))
	return len(p), nil
}
