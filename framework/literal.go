package framework

import (
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// A Literal is a whole string in the text of a script, with what the script is seen to do
// with it. A string that has several uses is a Literal for each.
type Literal struct {
	Text string
	// Mod owns the script.
	Mod *schema.Mod
	// Pos has a Column only if the string stands between quotes just as Text has it.
	Pos diag.Pos

	// Function is the Name of the Function that it is passed to, and Arg its index in Call.Args.
	Function string
	Arg      int
	// Field is the name field that it is stored in.
	Field *schema.Field
	// Key is what it is stored under in a table whose purpose is not known.
	Key string
	// Direct is set if it comes straight after the name of the Function or the Field, as in
	// tnx.sound.play("hit.wav") and Mesh = "ship.obj".
	Direct bool
}

// OnLiteral adds a function to call for each Literal, once every OnLoad function has run. It
// can check a name, or read a file ahead of its use. Its error is a fault of loading, placed
// at the Literal unless it has a place of its own. The line may never run, so a
// *diag.Diagnostic that is a warning is usually right. Several are a diag.List.
//
// If one of the plugin's functions has given way, as a [Feature]'s may, no Literal names that to it.
func (r *Registry) OnLiteral(f func(Literal) error) {
	register(r, &r.onLiteral, literalCheck{r.owner, f})
}

type literalCheck struct {
	by    owner
	check func(Literal) error
}

func (c literalCheck) run(l Literal, lost []offer) error {
	if slices.ContainsFunc(lost, func(o offer) bool { return o.index == c.by.index && o.name == l.Function }) {
		l.Function, l.Arg, l.Direct = "", 0, false
	}
	return c.check(l)
}

// Literal adds one that a scripting plugin has found.
func (r *Registry) Literal(l Literal) { register(r, &r.literals, l) }

// checkLiterals shows the literals to the plugins, and then lets go of them.
func (a *App) checkLiterals() {
	const maxFaults = 100 // Each may have cost the decoding of a file.
	literals, before := a.registry.literals, len(a.warnings)
	a.registry.literals = nil
	lost := a.registry.lostOffers()
	for _, l := range literals {
		for _, check := range a.registry.onLiteral {
			for _, d := range diag.All(check.run(l, lost)) {
				a.reportLiteral(l, *d)
			}
		}
		if len(a.warnings)-before >= maxFaults {
			return
		}
	}
}

// reportLiteral puts a fault among the others of its file, in the order of their lines.
func (a *App) reportLiteral(l Literal, d diag.Diagnostic) {
	if d.File == "" {
		d.Pos = l.Pos
	}
	i := slices.IndexFunc(a.warnings, func(other *diag.Diagnostic) bool { return other.File == d.File && other.Line > d.Line })
	if i < 0 {
		i = len(a.warnings)
	}
	a.warnings = slices.Insert(a.warnings, i, &d)
}
