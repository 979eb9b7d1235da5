package determinism

import (
	"bytes"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
)

func TestAShotPyramidFallsTheSameEveryWay(t *testing.T) {
	const shot, ticks, delay = 100, 260, 6
	fire := func(w world, tick storage.Tick) { must(t, w.SetInput(tick, 1, framework.Controls{"fire": 1})) }
	runTo := func(w world, tick storage.Tick) {
		must(t, w.Run(t.Context(), framework.Pace{Ticks: int(tick - w.Tick())}))
	}
	for _, settings := range []string{"pyramid.layers=5 numeric=float ", "pyramid.layers=5 numeric=fixed physics_interval=2 "} {
		want, spared := start(t, "pyramid", settings), start(t, "pyramid", settings)
		fire(want, shot)
		runTo(want, ticks)
		runTo(spared, ticks)
		if top := len(want.entities("Box")) - 1; height(want, top) == height(spared, top) {
			t.Fatal("the shot did nothing")
		}

		bare := start(t, "pyramid", settings+"rollback=false simd=off workers=3 max_renderable_entities=2048")
		fire(bare, shot)
		runTo(bare, ticks)
		bare.requireSame(want, "other settings")

		late := start(t, "pyramid", settings)
		runTo(late, shot+delay)
		fire(late, shot)
		for late.Tick() < ticks {
			runTo(late, late.Tick()+22)
			var file bytes.Buffer
			must(t, late.Save(&file))
			save, err := framework.ReadSave(&file, "memory")
			must(t, err)
			late = open(t, framework.Options{Mods: []string{"pyramid"}, Save: save})
		}
		late.requireSame(want, "late input, and saving and loading")
	}
}

func height(w world, box int) float64 { return w.get(w.entities("Box")[box], "Transform.PosY") }
