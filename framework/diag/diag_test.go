package diag

import (
	"strings"
	"testing"
)

func TestRender(t *testing.T) {
	full := Errorf(Pos{"m/mod.toml", 12, 6, "\té = x"}, "bad %s", "value").WithHint("quote it")
	full.Notes = []string{"in mod m"}
	for want, d := range map[string]*Diagnostic{
		"m/mod.toml:12:6: error: bad value\n   12 |  é = x\n      |      ^\n  note: in mod m\n  hint: quote it\n": full,

		"a.lua:3: warning: slow\n    3 | f()\n":                Warnf(Pos{"a.lua", 3, 0, "f()"}, "slow"),
		"--set a=1: error: no\n":                               Errorf(Pos{File: "--set a=1"}, "no"),
		"error: no\n":                                          Errorf(Pos{}, "no"),
		"f:1:9: error: no\n    1 | ab\n      |   ^\n":          Errorf(Pos{"f", 1, 9, "ab"}, "no"),
		"f:1:2: error: a\\nb\n    1 | \\x1bx\n      |     ^\n": Errorf(Pos{"f", 1, 2, "\x1bx"}, "a\nb"),
	} {
		if got := d.Render(); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestRenderKeepsTheCaretOnALongLine(t *testing.T) {
	for _, at := range []int{0, 59, 500, 999} {
		source := strings.Repeat("é", at) + "X" + strings.Repeat("é", 999-at)
		lines := strings.Split(Errorf(Pos{"f", 1, at + 1, source}, "no").Render(), "\n")
		shown, caret := []rune(lines[1]), strings.Index(lines[2], "^")
		if len(shown) > excerptWidth+10 || shown[caret] != 'X' {
			t.Errorf("column %d:\n%s\n%s", at+1, lines[1], lines[2])
		}
	}
}

func TestPrintable(t *testing.T) {
	if got, want := Printable("é\t\r\x1b[2J\u202e\u0085"), "é\t\\x0d\\x1b[2J\\u202e\\x85"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestList(t *testing.T) {
	list := List{Warnf(Pos{}, "a")}
	if list.Failed() {
		t.Error("a warning failed the list")
	}
	list = append(list, Errorf(Pos{}, "b"))
	if !list.Failed() || list.Error() != "warning: a\nerror: b" {
		t.Errorf("got %q, failed: %v", list.Error(), list.Failed())
	}
}

func TestSuggest(t *testing.T) {
	choices := []string{"PosX", "PosY", "R", "Velocity"}
	const listed = "expected one of: PosX, PosY, R, Velocity"
	for name, want := range map[string]string{
		"posy":                     `did you mean "PosY"?`,
		"r":                        `did you mean "R"?`,
		"Pos":                      `did you mean "PosX"?`,
		"Velcoity":                 `did you mean "Velocity"?`,
		"Q":                        listed,
		"":                         listed,
		strings.Repeat("x", 1<<20): listed,
	} {
		if got := Suggest(name, choices); got != want {
			t.Errorf("%.20q: got %q, want %q", name, got, want)
		}
	}
	if got := Suggest("far", nil) + Suggest("far", make([]string, listable+1)); got != "" {
		t.Errorf("no choices, or too many, gave %q", got)
	}
}
