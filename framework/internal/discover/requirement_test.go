package discover

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
)

// findWithRange returns the faults of a mod that needs a range of a base that has a version.
func findWithRange(versions, version string) diag.List {
	var c tomldoc.Checker
	Find(&c, []string{"addon"}, nil, fstest.MapFS{
		"addon/mod.toml": {Data: fmt.Appendf(nil, "mod = { name = 'addon', depends.base = %q }", versions)},
		"base/mod.toml":  {Data: fmt.Appendf(nil, "mod = { name = 'base', version = %q }", version)},
	})
	return c.Diagnostics()
}

func TestPreReleases(t *testing.T) {
	for _, c := range []struct{ versions, version, hint string }{
		{">=1.0", "1.1.0-beta", ""},
		{"^1.0", "1.1.0-rc.1+build5", ""},
		{"1.x", "1.1.0-beta", ""},
		{"*", "0.0.0-dev", ""},
		{">=1.0.0-alpha", "1.0.0-beta", ""},
		{">=1.0, <2", "2.0.0-beta", "widen the range"},
		{">=1.0", "0.9.0-beta", "widen the range"},
		{">=1.0", "1.0.0-beta", `comes before its release, 1.0.0: to accept this one, write ">=1.0 || 1.0.0-beta"`},
		{">=1.0 || 1.0.0-beta", "1.0.0-beta", ""},
	} {
		list := findWithRange(c.versions, c.version)
		if (len(list) == 0) != (c.hint == "") || len(list) > 0 && !strings.Contains(list[0].Hint, c.hint) {
			t.Errorf("%s in %s: got %v, want the hint %q", c.version, c.versions, list, c.hint)
		}
	}
}

// FuzzRange checks that every refusal has a place and a hint.
func FuzzRange(f *testing.F) {
	f.Add(">=1.2, <2 || ~3.x", "1.2.0-beta.1+a")
	f.Add("1 - 2", "v18446744073709551615")
	f.Fuzz(func(t *testing.T, versions, version string) {
		for _, d := range findWithRange(versions, version) {
			if d.Line == 0 || strings.Contains(d.Message, " needs ") && d.Hint == "" {
				t.Errorf("got %s", d.Render())
			}
		}
	})
}
