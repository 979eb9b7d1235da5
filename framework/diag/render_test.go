package diag

import (
	"strings"
	"testing"
)

func TestTheCaretHoldsFarIntoALine(t *testing.T) {
	for _, before := range []int{0, 100, 481, 5000, 100_000} {
		for _, after := range []int{0, 100_000} {
			line, caret := excerpt(strings.Repeat("é", before)+"X"+strings.Repeat("€", after), before+1)
			if []rune(line)[caret] != 'X' || strings.ContainsRune(line, '\ufffd') {
				t.Errorf("with %d before and %d after, the caret is at %d of %q", before, after, caret, line)
			}
		}
	}
}
