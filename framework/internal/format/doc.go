// Package format turns saves and replays into bytes and back. docs/formats.md is
// its specification, and what it once wrote it must always read.
//
// It knows the shape of a file and nothing of a game: whether a field still exists,
// or a handle is used twice, is for whoever restores the world to find out. What
// it allocates is in proportion to the bytes that it was really given.
package format
