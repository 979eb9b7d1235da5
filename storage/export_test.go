package storage

import "testing"

// PackPlainly makes Hash do without vectors until the test ends.
func PackPlainly(t testing.TB) {
	was := packIsWide
	packIsWide = false
	t.Cleanup(func() { packIsWide = was })
}
