package cli

import (
	"fmt"
	"io"
	"regexp"
	"unicode/utf8"
)

// JSON lets a string hold these control characters as they are, and a terminal may obey them.
var rawControl = regexp.MustCompile(`[\x{7f}-\x{9f}\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

func escapeControls(json []byte) []byte {
	if !rawControl.Match(json) {
		return json
	}
	return rawControl.ReplaceAllFunc(json, func(control []byte) []byte {
		r, _ := utf8.DecodeRune(control)
		return fmt.Appendf(nil, `\u%04x`, r)
	})
}

// An inertJSON writer is given whole JSON values, and makes them safe for a terminal.
type inertJSON struct{ out io.Writer }

func (w inertJSON) Write(json []byte) (int, error) {
	if _, err := w.out.Write(escapeControls(json)); err != nil {
		return 0, err
	}
	return len(json), nil
}
