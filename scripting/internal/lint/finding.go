package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

const (
	// maxWarnings is more than anyone reads.
	maxWarnings = 100
	// maxName is the length of the longest string that is taken for a name or a path.
	maxName = 1000
	// maxComparisons bounds how many of the scripts' own names all the hints together look at.
	maxComparisons = 100_000
)

// A finding is a warning that may yet be excused.
type finding struct {
	file          *file
	line          int
	message, hint string
	// subject excuses it if a script tests for that: see checker.tested.
	subject string
	// guess is set if it needs a near spelling to stand.
	guess bool
}

func (f *finding) near() bool { return offersSpelling(f.hint) }

func offersSpelling(hint string) bool { return strings.HasPrefix(hint, "did you mean") }

// finding words one as err does, which is the error that running the line would raise.
func (c *checker) finding(where node, err error, guess bool) *finding {
	d := diag.From(err)
	return &finding{file: c.file, line: where.Line(), message: d.Message, hint: d.Hint, guess: guess}
}

func (c *checker) add(f *finding) {
	if !c.protected && (!f.guess || f.near()) {
		c.findings = append(c.findings, f)
	}
}

// report adds a finding, unless err is nil.
func (c *checker) report(where node, err error, guess bool) {
	if err != nil {
		c.add(c.finding(where, err, guess))
	}
}

// quietly runs f without findings, as for code that may be meant to fail.
func (c *checker) quietly(f func()) {
	outer := c.protected
	c.protected = true
	f()
	c.protected = outer
}

// choices returns the scripts' names that a hint may offer. Comparing every mistake with
// every name would take quadratic time, so in the end there are none.
func (c *checker) choices(names []string) []string {
	const longest = 64
	if c.comparisons > maxComparisons {
		return nil
	}
	c.comparisons += len(names)
	return filter(names, func(name string) bool { return len(name) <= longest })
}

func fault(hint, format string, args ...any) error {
	return diag.Errorf(diag.Pos{}, format, args...).WithHint(hint)
}

func (c *checker) warnings() (warnings diag.List) {
	order := map[*file]int{}
	for i, f := range c.files {
		order[f] = i
	}
	slices.SortStableFunc(c.findings, func(a, b *finding) int { return cmp.Or(order[a.file]-order[b.file], a.line-b.line) })
	seen := map[finding]bool{}
	for _, f := range c.findings {
		key := finding{file: f.file, line: f.line, message: f.message}
		if seen[key] || c.tested[f.subject] || c.open[f.file.Mod] && !f.near() {
			continue
		}
		seen[key] = true
		warnings = append(warnings, diag.Warnf(f.file.position(f.line), "%s", f.message).WithHint(f.hint))
		if len(warnings) == maxWarnings {
			break
		}
	}
	return warnings
}
