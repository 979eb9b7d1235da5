package asset

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
)

// Preload decodes the asset that a script uses a string for, so that its faults are found at
// load and playing never waits for it. A fault is an error if there is no doubt of it: the
// file is corrupt, or a direct use names none. Any other is a warning.
func (l *Library[T]) Preload(name framework.Literal) error {
	_, err := l.Find(name.Mod, name.Text)
	if err == nil {
		return nil
	}
	d := Place(err, name.Pos)
	corrupt := l.isPath(name.Text) && !errors.Is(err, ErrMissing) && name.Pos.Column > 0
	// A field with a bad name is drawn plain, where a function raises an error.
	unusable := name.Direct && name.Text != "" && (name.Function != "" || l.hasExtension(name.Text))
	if !corrupt && !unusable {
		d.Severity = diag.Warning
	}
	return d
}

// PreloadPath is Preload for a string whose use is not known. It passes over one that does
// not look like the whole path of a file in this format.
func (l *Library[T]) PreloadPath(name framework.Literal) error {
	if !l.isPath(name.Text) {
		return nil
	}
	name.Direct = false
	return l.Preload(name)
}

// isPath is false for a pattern such as "frame%d.png", and for an extension alone.
func (l *Library[T]) isPath(text string) bool {
	return l.hasExtension(text) && !strings.Contains(text, "%") && path.Base(text) != path.Ext(text)
}

// Resembles reports whether a string may be meant as an asset, and so is worth a Preload: it has an
// extension, or is spelt nearly as a built-in asset is.
func (l *Library[T]) Resembles(text string) bool {
	return path.Ext(text) != "" || diag.Nearest(text, slices.Sorted(maps.Keys(l.format.Builtin))) != ""
}

// Place gives an error of Find the position at which the asset is named. If the error has a position
// inside the file, it keeps that, and the other becomes a note.
func Place(err error, named diag.Pos) *diag.Diagnostic {
	d := diag.From(err)
	if d.File == "" {
		d.Pos = named
	} else {
		d.Notes = append(d.Notes, "it is named at "+named.String())
	}
	return d
}
