package render_test

import (
	"math"
	"strings"
	"testing"
)

// startFollowing has a hero that moves a unit to the right in each tick, and a view that is 10 by 8.
func startFollowing(t *testing.T, table, update, client string) game {
	t.Helper()
	return startWith(t, map[string]string{
		"mod.toml":   strings.Replace(manifest, `main = `, `api = 2, client = "client.lua", main = `, 1) + table,
		"client.lua": "return { update = function() local hero = tnx.state.hero; " + client + " end }",
	}, "tick_rate=10", `on_start = function(self) self.hero = tnx.spawn("Prop") end,
		update = function(self) self.hero.Transform.PosX = self.hero.Transform.PosX + 1; `+update+` end`)
}

func TestTheViewFollows(t *testing.T) {
	const table, set = "[camera]\nfollow = 'Thing'\nsize = 8\n", `tnx.camera.set{ projection = "orthographic", size = 8 } `
	lag := math.Exp(-1)
	for _, c := range []struct {
		table, update, client string
		want                  []float64
	}{
		{table + "smoothing = 0\ndead_zone = [4, 0]\noffset = [1, 0]", "", "", []float64{1, 1, 2, 3}},
		{table, "", "", []float64{1 - lag, 2 - lag - lag*lag}},
		{table, "if tnx.tick == 2 then tnx.teleport(self.hero, 50, 0, 0) end", "", []float64{1 - lag, 50}},
		{table + "smoothing = 0\nbounds = { left = -3, right = 8 }", "", "", []float64{2, 2, 3, 3}},
		{table + "bounds = { left = 0, right = 4 }", "", "", []float64{2, 2}},
		{table + "smoothing = 0", "", `if tnx.tick == 2 then tnx.camera.follow(nil) tnx.camera.set{ x = 9 } elseif tnx.tick == 4 then tnx.camera.reset() end`, []float64{1, 9, 9, 4, 5}},
		{"", "", set + `tnx.camera.follow(hero, { smoothing = 0, dead_zone = { x = 2 } })`, []float64{1, 1, 2, 3}},
		{"", "", set + `tnx.camera.follow(tnx.tick < 3 and hero or nil, { smoothing = 0 })`, []float64{1, 2, 2}},
		{"", "", set + `tnx.camera.follow(hero, { smoothing = 0, offset = { x = 0.3 }, pixels_per_unit = 4 })`, []float64{1.25, 2.25}},
	} {
		g := startFollowing(t, c.table, c.update, c.client)
		for _, want := range c.want {
			must(t, g.Step())
			must(t, g.Redo(g.Tick()-1))
			if got := g.Scene().CameraNow().Position; math.Abs(got.X-want) > 1e-9 || got.Z != 10 {
				t.Errorf("%q %q: in tick %d the camera is at %v, want x = %v", c.table, c.client, g.Tick(), got, want)
			}
		}
	}
}

func TestTheViewSnapsBetweenTicks(t *testing.T) {
	g := startFollowing(t, "[camera]\nfollow = 'Prop'\nsize = 8\nsmoothing = 0\npixels_per_unit = 2", "", "")
	g.Scene().Sync()
	must(t, g.Step())
	g.Scene().Sync()
	if x := g.Scene().Camera(0.4).Position.X; math.Abs(x-0.5) > 1e-9 {
		t.Errorf("the camera is at %v", x)
	}
}

func TestAShakeDiesAwayAndIsNotRepeated(t *testing.T) {
	const shake = "if tnx.tick == 1 then tnx.spawn('Eye'); tnx.camera.shake(1, 0.25) end"
	for _, g := range []game{startFollowing(t, "[camera]", shake, ""), startFollowing(t, "", "if tnx.tick == 1 then tnx.spawn('Eye') end", strings.Replace(shake, "tnx.spawn('Eye');", "", 1))} {
		shaken := 0
		for range 6 {
			must(t, g.Step())
			at := g.Scene().CameraNow().Position
			if at.X != 0 {
				shaken++
			}
			if math.Abs(at.X) > 1 || at.Z != 9 {
				t.Errorf("the camera is at %v", at)
			}
			must(t, g.Redo(0))
		}
		if shaken != 3 {
			t.Errorf("it shook for %d ticks, want 3", shaken)
		}
	}
}
