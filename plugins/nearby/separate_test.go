package nearby_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

const penMod = `
-- game/mod.toml --
mod = { name = "game", main = "main.lua" }
engine.tick_rate = 60
entity.Post.components = ["CTransform", "CSeparation"]
entity.Sheep = { components = ["CTranslation", "CSeparation"], systems = ["separate"] }
-- game/main.lua --
local function post(x, room) return tnx.spawn("Post", { Transform = { PosX = x }, Separation = room }) end
local function sheep(x, room) return tnx.spawn("Sheep", { Translation = { PosX = x }, Separation = room }) end
return { on_start = function() %s end, pre_physics = function() if tnx.state.late then sheep(0.5) end end }
`

func pen(t *testing.T, script string, set ...string) world {
	return start(t, fmt.Sprintf(penMod, script), set...)
}

func TestWhoGivesWay(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		want   []float64 // the sheep's and then the posts' X
	}{
		"equals":      {`sheep(0) sheep(0.5)`, []float64{-0.125, 0.625}},
		"stronger":    {`sheep(0, { Strength = 3 }) sheep(0.5)`, []float64{-0.1875, 0.625}},
		"no strength": {`sheep(0, { Strength = 0 }) sheep(0.5)`, []float64{0, 0.75}},
		"negative":    {`sheep(0, { Strength = -1 }) sheep(0.5)`, []float64{0, 0.75}},
		"no radius":   {`sheep(0, { Radius = 0 }) sheep(0.25)`, []float64{0, 0.25}},
		"obstacle":    {`sheep(0) post(0.5)`, []float64{-0.25, 0.5}},
		"giant":       {`sheep(0, { Radius = 100 }) post(100)`, []float64{-0.25, 100}},
		"destroyed":   {`sheep(0) post(0.5):destroy()`, []float64{0}},
		"newborn":     {`sheep(0) tnx.state.late = true`, []float64{-0.25, 0.5}},
	} {
		for _, numeric := range []string{"numeric=float", "numeric=fixed"} {
			w := pen(t, c.script, numeric)
			w.step(1)
			var got []float64
			for _, p := range slices.Concat(w.positions("Sheep"), w.positions("Post")) {
				got = append(got, p[0])
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("%s, %s: got %v, want %v", name, numeric, got, c.want)
			}
		}
	}
}

func TestPairComesToRest(t *testing.T) {
	for _, rate := range []int{30, 60, 240} {
		w := pen(t, `sheep(0) sheep(0)`, fmt.Sprint("tick_rate=", rate))
		w.step(rate / 2)
		chunk, _ := w.entities("Sheep")[0].Place()
		version := chunk.Version()
		w.step(1)
		if gap := gaps(w.positions("Sheep"))[0]; gap < 0.998 || gap > 1 || chunk.Version() != version {
			t.Errorf("at %d Hz: %v apart, with %d more writes", rate, gap, chunk.Version()-version)
		}
	}
}

func TestLonerIsNotDirtied(t *testing.T) {
	var dirtied []bool
	o := options(diagtest.Write(t, fmt.Sprintf(penMod, `sheep(0) sheep(0.5) sheep(9)`)))
	var w world
	o.Plugins = append(o.Plugins, watcher(func() {
		for _, e := range w.entities("Sheep") {
			dirtied = append(dirtied, e.Flags()&storage.DirtiedFrame != 0)
		}
	}))
	w = open(t, o)
	w.step(1)
	if !slices.Equal(dirtied, []bool{true, true, false}) {
		t.Errorf("dirtied: %v", dirtied)
	}
}

func TestPileSpreadsAlongX(t *testing.T) {
	w := pen(t, `tnx.spawn_many("Sheep", 20000)`)
	w.step(5)
	moved := 0
	for _, p := range w.positions("Sheep") {
		if !(math.Abs(p[0]) < 5) || p[1] != 0 || p[2] != 0 {
			t.Fatalf("one is at %v", p)
		}
		if p[0] != 0 {
			moved++
		}
	}
	if moved < 19900 {
		t.Errorf("only %d moved", moved)
	}
}

func TestExtremesStayFinite(t *testing.T) {
	w := pen(t, `for _, x in ipairs{ 0, 1e-44, 1, 1e39, -1e39 } do for _, r in ipairs{ 1e-44, 1, 1e39 } do
		sheep(x, { Radius = r, Strength = r }) end end`)
	w.step(5)
	for _, p := range w.positions("Sheep") {
		if !(math.Abs(p[0]) <= math.MaxFloat32) {
			t.Fatalf("one is at %v", p)
		}
	}
}

func TestHordeKeepsItsRoomAndSettles(t *testing.T) {
	w := start(t, horde, "game.count=1000")
	w.step(900)
	before := w.positions("Imp")
	w.step(1)
	for i, p := range w.positions("Imp") {
		if step := distance(p, before[i]); step > 0.01 || p[1] != 2 {
			t.Fatalf("one moved by %v to %v", step, p)
		}
	}
	if gap := slices.Min(gaps(before)); gap < 0.7 {
		t.Errorf("two are %v apart", gap)
	}
}

func TestOneChecksum(t *testing.T) {
	dir := diagtest.Write(t, horde)
	for _, numeric := range []string{"numeric=float", "numeric=fixed"} {
		run := func(workers string) world {
			w := open(t, options(dir, numeric, workers, "game.count=4000"))
			w.step(10)
			return w
		}
		shove := func(w world) {
			x, err := w.Definition(w.entities("Imp")[0].Type()).Components[0].Field("PosX")
			must(t, err)
			must(t, w.Correct(10, w.entities("Imp")[0].Handle(), x, schema.Value{Number: 1}))
		}
		plain, late := run("workers=1"), run("workers=4")
		shove(plain)
		plain.step(2)

		var saved bytes.Buffer
		must(t, plain.Save(&saved))
		o := options(dir)
		var err error
		o.Save, err = framework.ReadSave(&saved, "save")
		must(t, err)
		loaded := open(t, o)
		loaded.step(3)
		plain.step(3)

		late.step(5)
		unshoved := late.Checksum()
		shove(late)
		must(t, late.Resimulate())
		if want := plain.Checksum(); late.Checksum() != want || loaded.Checksum() != want || unshoved == want {
			t.Errorf("%s: plain %x, resimulated %x from %x, loaded %x", numeric, want, late.Checksum(), unshoved, loaded.Checksum())
		}
	}
}
