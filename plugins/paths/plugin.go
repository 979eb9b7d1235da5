package paths

import "github.com/tnxrun/tnx/framework"

// Plugin adds tnx.paths. The zero value is ready to add to an App. Go code needs only a [Searcher].
type Plugin struct{}

// Name returns "paths".
func (*Plugin) Name() string { return "paths" }

// Build adds the script functions.
func (*Plugin) Build(r *framework.Registry) error {
	for _, f := range new(library).functions() {
		f.Purity, f.Direct, f.Yields = framework.Pure, true, true
		r.Function(f)
	}
	return nil
}
