// Package determinism tests the promise of one checksum, across all the packages
// that must keep it.
package determinism

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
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
	"github.com/tnxrun/tnx/storage"
)

const hunt = "testdata/hunt"

type world struct {
	*framework.App
	tb  testing.TB
	log *bytes.Buffer
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func open(tb testing.TB, options framework.Options) world {
	tb.Helper()
	w := world{tb: tb, log: &bytes.Buffer{}}
	options.Log = zerolog.New(w.log)
	if options.Bundled == nil {
		options.Bundled = mods.FS()
	}
	options.Plugins = append([]framework.Plugin{
		&input.Plugin{}, &profile.Plugin{}, &physics.Plugin{}, &nearby.Plugin{}, &paths.Plugin{}, &character.Plugin{}, &render.Plugin{}, &audio.Plugin{},
		&ui.Plugin{}, &menus.Plugin{}, &slots.Plugin{}, &tilemap.Plugin{}, &animation.Plugin{}, &particles.Plugin{}, &scripting.Plugin{},
	}, options.Plugins...)
	var err error
	w.App, err = framework.New(options)
	must(tb, err)
	tb.Cleanup(func() { must(tb, w.Close()) })
	must(tb, w.Start())
	return w
}

// start takes settings separated by spaces.
func start(tb testing.TB, mod, settings string, plugins ...framework.Plugin) world {
	tb.Helper()
	return open(tb, framework.Options{Mods: []string{mod}, Set: strings.Fields(settings), Plugins: plugins})
}

// controls is one player's input in one tick of the hunt.
func controls(seed uint64, tick storage.Tick, player framework.Player) framework.Controls {
	r := rand.New(rand.NewPCG(seed, uint64(tick)<<8|uint64(player)))
	sometimes := func(oneIn int) float64 { return float64(1 - min(r.IntN(oneIn), 1)) }
	return framework.Controls{"fire": sometimes(6), "gust": sometimes(40), "menu": sometimes(90), "steer": float64(r.IntN(5)-2) / 2}
}

// play runs ticks of the hunt with both players' input on time.
func (w world) play(seed uint64, ticks int) {
	w.tb.Helper()
	for range ticks {
		for player := framework.Player(1); player <= 2; player++ {
			must(w.tb, w.SetInput(w.Tick()+1, player, controls(seed, w.Tick()+1, player)))
		}
		must(w.tb, w.Step())
	}
}

func (w world) field(name string) *schema.Field {
	componentName, fieldName, _ := strings.Cut(name, ".")
	component, err := w.Game().Mods[0].Component(componentName)
	must(w.tb, err)
	field, err := component.Field(fieldName)
	must(w.tb, err)
	return field
}

func (w world) entities(typeName string) (found []storage.Entity) {
	for e := range w.Store().Query(nil, nil).Entities() {
		if w.Definition(e.Type()).Name == typeName {
			found = append(found, e)
		}
	}
	return found
}

func (w world) requireSame(other world, what string) {
	w.tb.Helper()
	if w.Checksum() != other.Checksum() {
		w.tb.Fatalf("at tick %d, %s: %+v", w.Tick(), what, w.Compare(other.App))
	}
}

// build is a plugin that is only its Build method.
type build func(*framework.Registry)

func (build) Name() string { return "test" }

func (b build) Build(r *framework.Registry) error {
	b(r)
	return nil
}
