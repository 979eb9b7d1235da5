package paths

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/tilemap"
)

// Plugin adds tnx.paths. The zero value is ready to add to an App. Go code needs only a [Searcher].
type Plugin struct{}

// Name returns "paths".
func (*Plugin) Name() string { return "paths" }

// Build adds the script functions.
func (*Plugin) Build(r *framework.Registry) error {
	l := &library{}
	r.OnLoad(func(app *framework.App) error {
		if tiles, ok := framework.PluginOf[*tilemap.Plugin](app); ok {
			l.maps = newMapGrids(tiles)
		}
		return nil
	})
	r.Feature(framework.Feature{Enable: func() {
		for _, f := range l.functions() {
			f.Purity, f.Direct = framework.Pure, true
			r.Function(f)
		}
	}})
	return nil
}
