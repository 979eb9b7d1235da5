// Package tomldoc reads a TOML file into a tree that keeps the file's order and
// knows where every key and value stands, and checks such trees against tables
// of the keys that they may hold.
//
// A file goes through three passes:
//
//	encoding   bytes to UTF-8 with plain newlines, or the reason they are not
//	scan       the tree's structure and positions, within fixed limits
//	decode     BurntSushi/toml supplies the scalar values
//
// The scan comes first because the library reports no positions, lets some
// redefinitions through, and is quadratic in nesting depth and in key length. It
// only ever sees text whose structure is known to be sound and bounded. The parser of
// pelletier/go-toml cannot replace the scan: it gives no position for an array, nor
// for the start of a bracket or a string that is never closed.
package tomldoc
