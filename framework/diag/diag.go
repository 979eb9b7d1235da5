// Package diag describes what is wrong with a mod: where, what, and how to fix it.
package diag

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Pos is a place in a file. Line and Column count from 1, Column in
// characters, and either is 0 when unknown. File is a path as the user would
// type it, or the flag that supplied the value.
type Pos struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	// Source is the text of the line.
	Source string `json:"-"`
}

func (p Pos) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Severity says whether a diagnostic stops the mod from running.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Diagnostic is one fault. As an error it reads as its first line.
type Diagnostic struct {
	Pos
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	// Notes give the circumstances, such as the mod, entity and tick.
	Notes []string `json:"notes,omitempty"`
	Hint  string   `json:"hint,omitempty"`
	// Cause is the error that the diagnostic explains, if there is one.
	Cause error `json:"-"`
}

// Errorf returns an error diagnostic.
func Errorf(pos Pos, format string, args ...any) *Diagnostic {
	return &Diagnostic{Pos: pos, Severity: Error, Message: fmt.Sprintf(format, args...)}
}

// Warnf returns a warning.
func Warnf(pos Pos, format string, args ...any) *Diagnostic {
	return &Diagnostic{Pos: pos, Severity: Warning, Message: fmt.Sprintf(format, args...)}
}

// WithHint sets the hint and returns d.
func (d *Diagnostic) WithHint(hint string) *Diagnostic {
	d.Hint = hint
	return d
}

func (d *Diagnostic) Error() string {
	head := string(d.Severity) + ": " + d.Message
	if d.File != "" {
		head = d.String() + ": " + head
	}
	return Printable(head)
}

// Unwrap returns the Cause.
func (d *Diagnostic) Unwrap() error { return d.Cause }

// A List is the diagnostics of one pass, in the order they are shown.
type List []*Diagnostic

// Failed reports whether the list holds an error, and not only warnings.
func (l List) Failed() bool {
	return slices.ContainsFunc(l, func(d *Diagnostic) bool { return d.Severity == Error })
}

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

// From returns the diagnostic that err is or wraps, or else one with its text.
func From(err error) *Diagnostic {
	if d, ok := errors.AsType[*Diagnostic](err); ok {
		return d
	}
	return &Diagnostic{Severity: Error, Message: err.Error(), Cause: err}
}

// All returns the List that err is or wraps, or else a list of what From gives. It is nil for nil.
func All(err error) List {
	if list, ok := errors.AsType[List](err); ok || err == nil {
		return list
	}
	return List{From(err)}
}
