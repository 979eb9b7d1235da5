package diagtest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/diag"
)

// A recorder keeps the failures of a case that is meant to fail.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Errorf(format string, args ...any) {
	failure, _, _ := strings.Cut(fmt.Sprintf(format, args...), " ")
	r.failures = append(r.failures, failure)
}

func TestExpectations(t *testing.T) {
	check := func(dir string) diag.List {
		path := filepath.Join(dir, "m", "a.lua")
		d := diag.Errorf(diag.Pos{File: path, Line: 2, Column: 3}, "bad thing in %s", path).WithHint("mend it")
		d.Notes = []string{"first", "second"}
		return diag.List{d}
	}
	const file, both = "-- m/a.lua --\none\n", "unexpected missing"
	for archive, want := range map[string]string{
		file + "two -- error: ^bad thing in m/a.lua$":           "",
		file + "two # error@3: bad # hint: mend # note: second": "",
		file + "two\n  -- error: bad\n  -- hint: mend":          "",
		"# error: ^m/a.lua: bad\n" + file:                       "",
		file + "two":                                            "unexpected",
		file + "two -- error: bad -- error: bad":                "missing",
		file + "two\nthree -- error: bad":                       both,
		file + "two -- warning: bad":                            both,
		file + "two -- error: good":                             both,
		file + "two -- error@4: bad":                            both,
		file + "two -- error: bad -- hint: other":               both,
		file + "two -- error: bad -- note: third":               both,
		file + "two\n-- m/b.lua --\none\ntwo -- error: bad":     both,
	} {
		r := &recorder{TB: t}
		RunText(r, archive, check)
		if strings.Join(r.failures, " ") != want {
			t.Errorf("got failures %v, want %q, for:\n%s", r.failures, want, archive)
		}
	}
}

func TestExpectationsAreCutFromFiles(t *testing.T) {
	got, err := os.ReadFile(filepath.Join(Write(t, "-- a --\nx = 1 # kept\ny = 2  # error: cut\n# hint: too\nz\n"), "a"))
	if want := "x = 1 # kept\ny = 2\n\nz\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestMalformedExpectations(t *testing.T) {
	for _, text := range []string{"x # error: (", "x # hint: alone"} {
		if _, _, err := extract("a", text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
