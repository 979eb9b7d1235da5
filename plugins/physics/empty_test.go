package physics

import (
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
)

func TestAStepWithNoBodiesAllocatesNothing(t *testing.T) {
	p := &Plugin{}
	app, err := framework.New(framework.Options{
		Mods: []string{"game"}, Plugins: []framework.Plugin{p},
		Bundled: fstest.MapFS{"game/mod.toml": {Data: []byte(`mod.name = "game"`)}},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = app.Close() }()
	if err := app.Start(); err != nil {
		t.Fatal(err)
	}
	if n := testing.AllocsPerRun(10, func() { err = p.w.step() }); n > 0 || err != nil {
		t.Errorf("it allocates %v times, with the error %v", n, err)
	}
}
