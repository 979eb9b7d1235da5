// Package samebits holds the tests of the compilers that need a whole world.
//
// One generates random tick hooks, and requires that the interpreter, the Go twins and
// AVX2 leave the same world after every tick. Another generates whole games, plays them
// with input and rollbacks, and requires the same checksums, prints and errors from the
// interpreter, the scalar tier and the wide tier. To search further:
//
//	go test ./scripting/internal/samebits -run RandomHooks -programs 5000 -first 1000
//	go test ./scripting/internal/samebits -run RandomGames -games 1000 -first 1000
//
// With -keep DIR, each game is also left there as a mod that tnxrun can run.
package samebits
