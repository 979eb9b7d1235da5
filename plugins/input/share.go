package input

import (
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework"
)

var readerFunctions = []string{"input.down", "input.pressed", "input.released", "input.axis"}

// Shared returns the part of a player's input that other peers need, since each change of it costs them
// a rollback. It leaves out the pointer unless the simulation's code can read it, and the actions that only
// client scripts read, of their own player. It does not change its argument. It is safe on any goroutine
// once the App is loaded.
func (p *Plugin) Shared(controls framework.Controls) framework.Controls {
	shared, private := maps.Clone(controls), p.private()
	maps.DeleteFunc(shared, func(name string, _ float64) bool { return private[name] })
	return shared
}

// findPrivate returns the controls that stay on their own peer.
func (p *Plugin) findPrivate() map[string]bool {
	private, sites := map[string]bool{}, p.app.CallSites()
	if !p.SharePointer && !slices.ContainsFunc(sites, func(s framework.CallSite) bool { return s.Function == pointerFunction && !s.Client }) {
		for _, c := range pointerControls {
			private[c.Name] = true
		}
	}
	// These have the names that are read, where "" stands for any.
	local, needed := map[string]bool{}, map[string]bool{"": p.ShareActions}
	for _, s := range sites {
		switch {
		case !slices.Contains(readerFunctions, s.Function):
		case s.Client && s.Unary:
			local[s.Text] = true
		default:
			needed[s.Text] = true
		}
	}
	for _, a := range p.actions {
		among := func(names map[string]bool) bool { return names[""] || names[a.Name] || names[a.Control] }
		private[a.Control] = among(local) && !among(needed)
	}
	return private
}
