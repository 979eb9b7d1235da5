package tomldoc

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

const (
	// maxDiagnostics is far more than anyone reads, and bounds the work on a file of noise.
	maxDiagnostics = 1000
	maxName        = 64
)

// A Checker gathers the diagnostics of one pass over many files. The zero value is ready.
type Checker struct {
	list    diag.List
	errors  int
	dropped bool
}

// A Finding is an error that has been recorded and can still be explained.
type Finding struct{ d *diag.Diagnostic }

// WithHint says how to fix the error.
func (f Finding) WithHint(hint string) Finding {
	f.d.Hint = hint
	return f
}

// Notef adds a circumstance.
func (f Finding) Notef(format string, args ...any) {
	f.d.Notes = append(f.d.Notes, fmt.Sprintf(format, args...))
}

// Add records a diagnostic.
func (c *Checker) Add(d *diag.Diagnostic) {
	if d.Severity == diag.Error {
		c.errors++
	}
	// Warnings have half the room, so they can neither crowd out errors nor fail a mod.
	switch {
	case len(c.list) < maxDiagnostics/2, d.Severity == diag.Error && len(c.list) < maxDiagnostics:
		c.list = append(c.list, d)
	case d.Severity == diag.Error:
		c.dropped = true
	}
}

// Errorf records an error.
func (c *Checker) Errorf(pos diag.Pos, format string, args ...any) Finding {
	d := diag.Errorf(pos, format, args...)
	c.Add(d)
	return Finding{d}
}

// Place records an error that has no position of its own, keeping any hint.
func (c *Checker) Place(pos diag.Pos, err error) {
	d := diag.From(err)
	d.Pos = pos
	c.Add(d)
}

// Errors returns how many errors have been found.
func (c *Checker) Errors() int { return c.errors }

// Full reports that further errors will not be shown, and are not worth explaining.
func (c *Checker) Full() bool { return c.dropped }

// Diagnostics returns what has been recorded, by file and then by position.
func (c *Checker) Diagnostics() diag.List {
	slices.SortStableFunc(c.list, func(a, b *diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	if c.dropped {
		return append(slices.Clip(c.list), diag.Errorf(diag.Pos{}, "there are more errors than the %d shown", maxDiagnostics).
			WithHint("mend these and check again"))
	}
	return c.list
}

var (
	identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	separators = regexp.MustCompile(`[ .-]+`)
)

// Identifier reports whether name can name a definition, and records an error if not.
func (c *Checker) Identifier(pos diag.Pos, noun, name string) bool {
	if len(name) > maxName {
		c.Errorf(pos, "the %s name %s is %d bytes long, and may have at most %d", noun, Quote(name), len(name), maxName).
			WithHint("use a shorter name")
		return false
	}
	if identifier.MatchString(name) {
		return true
	}
	hint := "use ASCII letters, digits and _, and do not start with a digit"
	if fixed := strings.Trim(separators.ReplaceAllString(name, "_"), "_"); identifier.MatchString(fixed) {
		hint += ", as in " + Quote(fixed)
	}
	c.Errorf(pos, "%s is not a valid %s name", Quote(name), noun).WithHint(hint)
	return false
}
