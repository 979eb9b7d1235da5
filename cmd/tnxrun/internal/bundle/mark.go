package bundle

import "bytes"

// mark is in every runner, and Write changes its last byte in the copy that it makes. A game that has been cut
// short has lost its magic, and only this tells it from a tnxrun.
var mark = "this runner is followed by a game: N"

const marked = 'Y'

// Expected reports whether the running program was written with a game in it. On macOS it is never so, because
// a signature covers the runner's bytes.
func Expected() bool { return mark[len(mark)-1] == marked }

// markWith returns the mark with some last byte.
func markWith(last byte) []byte { return append([]byte(mark[:len(mark)-1]), last) }

func withMark(runner []byte) []byte { return bytes.ReplaceAll(runner, markWith('N'), markWith(marked)) }
