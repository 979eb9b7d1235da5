package nearby

import "github.com/tnxrun/tnx/framework"

// Plugin adds tnx.near, tnx.nearest and the separate system. The zero value is ready
// to add to an App.
type Plugin struct{}

// Name returns "nearby".
func (*Plugin) Name() string { return "nearby" }

// Build adds the script functions, and the system if any type lists it.
func (*Plugin) Build(r *framework.Registry) error {
	f := &finder{}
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
