// Package input lets mods declare actions in [input] tables, and lets scripts read
// them through tnx.input.
//
// It reads no hardware and keeps no simulation state. Each action is a [framework.Control], which
// a window, a replay or a network gives to [framework.App.SetInput], so scripts see
// the same whichever it was:
//
//	Device ─ Read ─▶ Controls ─ SetInput ─▶ App ─ Input ─▶ tnx.input
package input

import (
	"sync"
	"sync/atomic"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/preferences"
)

// Plugin adds [input] and tnx.input. The zero value is ready to add to an App.
type Plugin struct {
	// SharePointer makes Shared keep the pointer, and ShareActions every action, for a game that reads them from Go.
	SharePointer, ShareActions bool
	// Ray, if set, returns the ray through a virtual pixel, with which a test's pointer goes through the camera.
	Ray func(x, y float64) (origin, dir [3]float64)
	// Intercept, if set, sees a test's devices before the actions do, and returns what is left for those.
	Intercept func(Device, Pointer) Device

	app     *framework.App
	local   local
	actions []action
	scope   *schema.Scope[action]
	private func() map[string]bool

	// bound has the actions with the player's changes, which store keeps.
	bound      atomic.Pointer[[]action]
	changes    changes
	store      *preferences.Store
	gate       gate
	testDevice *testDevice
	gestures   gestures
}

// Name returns "input".
func (*Plugin) Name() string { return "input" }

// Build claims [input], and adds the pointer's controls and the script functions.
func (p *Plugin) Build(r *framework.Registry) error {
	p.actions, p.scope = nil, schema.NewScope[action]("action", "input")
	p.private = sync.OnceValue(p.findPrivate)
	for _, c := range pointerControls {
		r.Control(c)
	}
	r.Table("input", func(m *schema.Mod, table framework.Node) {
		for _, entry := range table.Entries("action") {
			a := readAction(m, entry)
			if isPointerControl(a.Control) {
				entry.Report(diag.Errorf(entry.KeyPos(), "%s is a control of the pointer", a.Control).WithHint("rename the action or the mod"))
			}
			p.actions = append(p.actions, a)
			p.scope.Add(m, a.Name, &a)
			r.Control(a.control())
		}
	})
	r.DescribeTable("input", tableSchema())
	for _, f := range p.functions() {
		r.Function(f)
	}
	r.OnLiteral(p.checkAction)
	p.buildLocal(r)
	r.Feature(framework.Feature{Enable: func() {
		r.ClientFunction(p.wheelFunction())
		for _, f := range p.rebindFunctions() {
			r.ClientFunction(f)
		}
	}})
	r.OnPublish(p.continueGestures)
	r.OnPublish(p.pollTestDevice)
	return nil
}
