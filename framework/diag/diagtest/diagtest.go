// Package diagtest tests diagnostics against expectations that are written
// beside the lines that cause them.
//
// A case is a txtar archive of the files to check. An expectation is a comment,
// in TOML's syntax or in Lua's:
//
//	-- game/mod.toml --
//	tick_rat = 5     # error: unknown key "tick_rat"
//	count = 1.5      # error@9: whole number # hint: for example
//	-- game/main.lua --
//	local x = y.z    -- warning: never set -- error: attempt to index
//
// The text after error or warning is a regular expression for the message, and
// @N demands a column. A hint or a note that follows applies to the same
// diagnostic. On a line of their own, expectations belong to the nearest line
// above that has something else on it.
//
// A diagnostic with no line in one of the case's files is expected in the text
// before the first file. There the expression is matched against "FILE: message".
//
// Expectations are cut from the files before the check sees them, and the case's
// folder is cut from the paths in diagnostics. A test fails both for a missing
// diagnostic and for one that nothing expects.
package diagtest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tnxrun/tnx/framework/diag"
)

// A Check examines the files under a folder.
type Check func(dir string) diag.List

// Run runs each archive that matches a glob pattern as a subtest. It fails if
// there is none.
func Run(t *testing.T, pattern string, check Check) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no case matches %q (error: %v)", pattern, err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), func(t *testing.T) {
			archive, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			RunText(t, string(archive), check)
		})
	}
}

// RunText runs one case, given as the text of its archive.
func RunText(t testing.TB, archive string, check Check) {
	t.Helper()
	dir, wanted := unpack(t, archive)
	for _, d := range check(dir) {
		d = relative(d, dir)
		if i := slices.IndexFunc(wanted, func(e *expectation) bool { return e.matches(d) }); i >= 0 {
			wanted = slices.Delete(wanted, i, i+1)
		} else {
			t.Errorf("unexpected diagnostic:\n%s", d.Render())
		}
	}
	for _, e := range wanted {
		t.Errorf("missing diagnostic: %s", e)
	}
}

// Write unpacks an archive into a temporary folder, and returns the folder.
func Write(t testing.TB, archive string) string {
	t.Helper()
	dir, _ := unpack(t, archive)
	return dir
}

func unpack(t testing.TB, text string) (dir string, wanted []*expectation) {
	t.Helper()
	archive := txtar.Parse([]byte(text))
	cut := func(file string, data []byte) []byte {
		bare, found, err := extract(file, string(data))
		if err != nil {
			t.Fatal(err)
		}
		wanted = append(wanted, found...)
		return []byte(bare)
	}
	cut("", archive.Comment)
	for i, file := range archive.Files {
		archive.Files[i].Data = cut(file.Name, file.Data)
	}
	dir = t.TempDir()
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	return dir, wanted
}

// relative returns a copy of d that reads the same wherever the case was unpacked.
func relative(d *diag.Diagnostic, dir string) *diag.Diagnostic {
	trim := func(s string) string {
		if !strings.Contains(s, dir) {
			return s
		}
		return filepath.ToSlash(strings.NewReplacer(dir+string(filepath.Separator), "", dir, ".").Replace(s))
	}
	c := *d
	c.File, c.Message, c.Hint, c.Notes = trim(d.File), trim(d.Message), trim(d.Hint), nil
	for _, note := range d.Notes {
		c.Notes = append(c.Notes, trim(note))
	}
	return &c
}
