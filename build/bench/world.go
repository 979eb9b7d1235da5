package main

import (
	"errors"
	"slices"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/mods"
	"github.com/tnxrun/tnx/plugins/animation"
	"github.com/tnxrun/tnx/plugins/audio"
	"github.com/tnxrun/tnx/plugins/character"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/menus"
	"github.com/tnxrun/tnx/plugins/nearby"
	"github.com/tnxrun/tnx/plugins/particles"
	"github.com/tnxrun/tnx/plugins/paths"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/plugins/profile"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/slots"
	"github.com/tnxrun/tnx/plugins/tilemap"
	"github.com/tnxrun/tnx/plugins/ui"
	"github.com/tnxrun/tnx/scripting"
)

// A world is tnx itself, timed by whole ticks.
type world struct{ *framework.App }

func (w workshop) world(mod string, set ...string) (world, error) {
	return w.worldWith(&render.Plugin{}, mod, set...)
}

func (w workshop) load(drawing *render.Plugin, mod string, set ...string) (*framework.App, error) {
	return framework.New(w.options(drawing, mod, set...))
}

// options has one worker, and the plugins that tnxrun has.
func (w workshop) options(drawing *render.Plugin, mod string, set ...string) framework.Options {
	return framework.Options{
		Mods: []string{mod}, ModDirs: []string{w.path("mods")}, Bundled: mods.FS(), Set: append([]string{"workers=1"}, set...),
		Plugins: []framework.Plugin{
			&input.Plugin{}, &profile.Plugin{}, &physics.Plugin{}, &nearby.Plugin{}, &paths.Plugin{}, &character.Plugin{}, drawing, &audio.Plugin{},
			&ui.Plugin{}, &slots.Plugin{}, &menus.Plugin{}, &tilemap.Plugin{}, &animation.Plugin{}, &particles.Plugin{}, &scripting.Plugin{},
		},
	}
}

func (w workshop) worldWith(drawing *render.Plugin, mod string, set ...string) (world, error) {
	app, err := w.load(drawing, mod, set...)
	if err != nil {
		return world{}, err
	}
	if err := app.Start(); err != nil {
		return world{}, errors.Join(err, app.Close())
	}
	return world{app}, nil
}

// thin destroys all but the first n entities.
func (w world) thin(n int) error {
	for _, e := range slices.Collect(w.Store().Query(nil, nil).Entities())[n:] {
		w.Store().Destroy(e)
	}
	return w.Step()
}

func (w world) advance(ticks int) ([]time.Duration, error) { return timed(ticks, w.Step) }

func (w world) motes() ([]mote, error) {
	var motes []mote
	for e := range w.Store().Query(nil, nil).Entities() {
		// The mods list Transform, Velocity and Life in that order.
		var m mote
		cells := m[:0]
		for _, c := range w.Definition(e.Type()).Components[:3] {
			for _, f := range c.Fields[:min(3, len(c.Fields))] {
				cells = append(cells, e.Get(e.Type().Row(framework.FieldID(f))))
			}
		}
		motes = append(motes, m)
	}
	return motes, nil
}

func (w world) close() error { return w.Close() }
