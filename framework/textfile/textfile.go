// Package textfile turns the bytes of a text file into text, however an editor has saved it.
package textfile

import (
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file that starts with a UTF-8 or UTF-16 byte order mark as UTF-8
// without one. Any other file keeps its bytes, even if they are not UTF-8.
func Decode(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // Broken UTF-16 gives U+FFFD, and no error.
	return text
}
