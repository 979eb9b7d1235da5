package nearby

import "github.com/tnxrun/tnx/framework"

// Plugin adds tnx.near, tnx.nearest and the separate system. The zero value is ready
// to add to an App.
//
// Its queries can be used once the App has loaded, and see the world as it is at the call. They
// must not run on two goroutines at once, or while a tick runs on another.
type Plugin struct{ finder *finder }

// Name returns "nearby".
func (*Plugin) Name() string { return "nearby" }

// Build adds the script functions, and the system if any type lists it.
func (p *Plugin) Build(r *framework.Registry) error {
	f := &finder{}
	p.finder = f
	for _, function := range f.functions() {
		r.Function(function)
	}
	r.OnLoad(func(a *framework.App) error {
		f.load(a)
		for _, system := range newSeparation(a).systems() {
			r.System(system)
		}
		return nil
	})
	return nil
}
