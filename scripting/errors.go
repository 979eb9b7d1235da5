package scripting

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// maxNotes bounds the callers and the nested hooks that a diagnostic lists.
const maxNotes = 6

// circumstances travels as the Cause of a Lua error, collecting a note from each
// hook that the error unwinds.
type circumstances struct {
	notes []string
	cause error
}

func (*circumstances) Error() string { return "a script failed" }

func (rt *runtime) annotate(failure *lua51.Error, a *activity) {
	c, ok := errors.AsType[*circumstances](failure.Cause)
	if !ok {
		c = &circumstances{cause: failure.Cause}
		failure.Cause = c
	}
	note := fmt.Sprintf("while loading %s of mod %s", a.name, a.mod.Name)
	if a.owner != "" {
		note = fmt.Sprintf("in %s:%s of mod %s", a.owner, a.name, a.mod.Name)
		if a.entity.class != nil {
			note += fmt.Sprintf(", for entity %s", a.entity)
		}
		note += fmt.Sprintf(", at tick %d", rt.app.Tick())
	}
	if len(c.notes) < maxNotes {
		c.notes = append(c.notes, note)
	}
}

func (rt *runtime) diagnose(failure *lua51.Error) *diag.Diagnostic {
	d := diag.Errorf(rt.position(failure.File, failure.Line, failure.Column), "%s", abridged(failure.Message)).WithHint(failure.Hint)
	last := d.String()
	for _, frame := range failure.Trace {
		if at := rt.position(frame.File, frame.Line, 0).String(); at != last && len(d.Notes) < maxNotes {
			d.Notes, last = append(d.Notes, "called from "+at), at
		}
	}
	if c, ok := errors.AsType[*circumstances](failure.Cause); ok {
		d.Notes, d.Cause = append(d.Notes, c.notes...), c.cause
	}
	return d
}

// abridged bounds a message, which a script can make megabytes long.
func abridged(message string) string {
	const most = 4000
	if len(message) <= most {
		return message
	}
	return strings.ToValidUTF8(message[:most], "") + "…"
}

// position turns a chunk name, a line and a column in bytes into a place that a person can open.
func (rt *runtime) position(chunk string, line, column int) diag.Pos {
	f := rt.files[chunk]
	if f == nil {
		return diag.Pos{File: chunk, Line: line}
	}
	pos := diag.Pos{File: f.mod.Path(f.path), Line: line}
	if lines := f.lines(); line >= 1 && line <= len(lines) {
		pos.Source = lines[line-1]
		if column > 0 {
			pos.Column = utf8.RuneCountInString(pos.Source[:min(column-1, len(pos.Source))]) + 1
		}
	}
	return pos
}

func (f *file) lines() []string {
	if f.split == nil {
		text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(f.source))
		f.split = strings.Split(text, "\n")
	}
	return f.split
}

// report adds a fault of loading, unless the same has been added already.
func (rt *runtime) report(d *diag.Diagnostic) {
	if !slices.ContainsFunc(rt.faults, func(other *diag.Diagnostic) bool { return other.Error() == d.Error() }) {
		rt.faults = append(rt.faults, d)
	}
}

// check raises an error from the engine in the running script.
func (rt *runtime) check(err error) {
	if err != nil {
		rt.raise(err)
	}
}

func (rt *runtime) raise(err error) {
	if _, fromScript := errors.AsType[*lua51.Error](err); fromScript {
		rt.vm.Rethrow(err)
	}
	d := diag.From(err)
	// Whether there is room depends on settings that must not affect the simulation,
	// so a script is not allowed to carry on without it.
	if _, full := errors.AsType[*storage.FullError](err); full {
		rt.vm.Abort(d.Message, d.Hint)
	}
	rt.vm.Raise(d.Message, d.Hint)
}

// typeName describes a value for an error: "a number", "nil", "an entity".
func typeName(v lua51.Value) string {
	switch {
	case v.IsNil():
		return "nil"
	case v.Is(heap.KindEntity):
		return "an entity"
	case v.Is(heap.KindObject) && !lua51.IsTable(v):
		return "a component"
	}
	return "a " + lua51.TypeName(v)
}

// badArgument raises the error for argument n of a function.
func badArgument(a lua51.Args, function string, n int, wanted string) {
	badValue(a, function, n, wanted, a.Get(n))
}

// badValue is badArgument for a method, whose arguments the script counts differently.
func badValue(a lua51.Args, function string, n int, wanted string, got lua51.Value) {
	a.VM.Raise(fmt.Sprintf("argument %d of %s must be %s, not %s", n, function, wanted, typeName(got)), "")
}

// nameArgument returns a function's first argument, which is the n'th that it is given.
func nameArgument(a lua51.Args, function string, n int) string {
	if !a.Get(n).Is(heap.KindString) {
		badValue(a, function, 1, "a string", a.Get(n))
	}
	return a.Get(n).Text()
}

func numberArgument(a lua51.Args, function string, n, shown int) float64 {
	if !a.Get(n).IsNumber() {
		badValue(a, function, shown, "a number", a.Get(n))
	}
	return a.Get(n).Float()
}
