package render_test

import (
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/storage"
)

const portals = `mod = { name = "game", main = "main.lua", api = 2 }
engine = { rollback = true, temporal_frames = 16 }
entity.Hero = { components = ["CTransform", "CColor"], children = [{ entity = "Eye" }, { entity = "Hat" }] }
entity.Eye = { components = ["CVisualTransform", "CParent", "CCameraLayer"], defaults.Parent.PosZ = 500 }
entity.Hat = { components = ["CTransform", "CVisualTransform", "CParent", "CColor"], systems = ["smooth"] }
entity.Rule.components = ["CVelocity"]
`

// In this game the hero walks, and in tick 3 jumps if there are two players.
func startPortals(t *testing.T, jump string) game {
	return startWith(t, map[string]string{"mod.toml": portals}, "", `
    on_start = function(self) self.hero = tnx.spawn("Hero") end,
    update = function(self)
      local hero = self.hero
      hero.Transform.PosX = hero.Transform.PosX + 1
      if tnx.tick == 3 and #tnx.players() == 2 then `+jump+` end
    end`)
}

// gliding steps the game, and counts the entities, and the camera, that are then drawn on their way from the last frame.
func (g game) gliding(t *testing.T) (count int) {
	must(t, g.Step())
	s := g.Scene()
	s.Sync()
	for _, b := range s.Batches {
		s.Each(b, func(_ int, i *scene.Instance) {
			if i.Stamp == s.Stamp {
				count++
			}
		})
	}
	if s.Camera(0).Position != s.Camera(1).Position {
		count++
	}
	return count
}

func TestATeleportCutsOnceHoweverItIsRedone(t *testing.T) {
	g := startPortals(t, "tnx.teleport(hero, 100, 0)")
	seat := func(players ...framework.Player) {
		var seats framework.Seats
		for _, p := range players {
			seats = seats.With(p)
		}
		must(t, g.SetSeats(2, seats))
	}
	g.Scene().Sync()
	for tick, step := range []struct {
		before func()
		want   int
	}{
		{func() { seat(1, 2) }, 2}, // The hat eases, and so starts late.
		{func() {}, 3},
		{func() {}, 0}, // It jumps.
		{func() {}, 3},
		{func() { must(t, g.Redo(1)) }, 3}, // The jump is redone.
		{func() { seat(1) }, 0},            // It is undone.
		{func() {}, 3},
		{func() { seat(1, 2) }, 0}, // It comes late.
		{func() {}, 3},
	} {
		step.before()
		if got := g.gliding(t); got != step.want {
			t.Errorf("in tick %d, %d things glide, want %d", tick+1, got, step.want)
		}
	}
}

func TestATeleportIsAWriteOfThePositionThatIsNotEased(t *testing.T) {
	var sums []uint64
	for jump, eases := range map[string]bool{"tnx.teleport(hero, 100, 0)": false, "hero.Transform.PosX = 100": true} {
		g := startPortals(t, jump)
		must(t, g.SetSeats(1, framework.Seats(0).With(1).With(2)))
		for range storage.Tick(3) {
			must(t, g.Step())
		}
		sums = append(sums, g.Checksum())
		s := g.Scene()
		s.Sync()
		least := float32(100)
		for _, b := range s.Batches {
			s.Each(b, func(_ int, i *scene.Instance) { least = min(least, i.Position[0]) })
		}
		if least < 90 != eases {
			t.Errorf("after %s, the hat is drawn at %v", jump, least)
		}
	}
	if sums[0] != sums[1] {
		t.Errorf("the checksums are %x", sums)
	}
}

func TestTeleportSaysWhatIsWrong(t *testing.T) {
	for jump, want := range map[string]string{
		"tnx.teleport(1, 2)":                      "must be an entity, not 1",
		"tnx.teleport(hero, 0/0, 0)":              "x must be",
		`tnx.teleport(tnx.spawn("Rule"), 0, 0)`:   "Rule has no position",
		"hero:destroy() tnx.teleport(hero, 0, 0)": "destroyed",
	} {
		g := startPortals(t, jump)
		must(t, g.SetSeats(1, framework.Seats(0).With(1).With(2)))
		must(t, g.Step())
		must(t, g.Step())
		if err := g.Step(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", jump, err, want)
		}
	}
}
