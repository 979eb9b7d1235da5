// Package samebits holds the tests of the wide compiler that need a whole world.
//
// The chief one generates random tick hooks, and requires that the interpreter, the
// Go twins and AVX2 leave the same world after every tick. To search further:
//
//	go test ./scripting/internal/samebits -run Random -programs 5000 -first 1000
package samebits
