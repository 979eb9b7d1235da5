package render_test

import (
	"math"
	"strings"
	"testing"
)

// startClient takes the body of a client script's update. The main script spawns the Eye.
func startClient(t *testing.T, update string) game {
	t.Helper()
	return startWith(t, map[string]string{
		"mod.toml":   strings.Replace(manifest, `main = `, `api = 2, client = "client.lua", main = `, 1),
		"client.lua": "local camera = tnx.camera; return { update = function() " + update + " end }",
	}, "", `on_start = function() tnx.spawn("Eye") end`)
}

func TestTheClientsViewIsSmoothExceptAtACut(t *testing.T) {
	g := startClient(t, `
		camera.set{ x = 10 * tnx.tick, projection = "orthographic", size = 4 * tnx.tick, cut = tnx.tick == 3 }
		if tnx.tick == 5 then camera.reset() end`)
	for i, want := range []struct{ x, height float64 }{{10, 2}, {15, 3}, {30, 6}, {35, 7}, {0, 4}} {
		must(t, g.Step())
		g.Scene().Sync()
		if c := g.Scene().Camera(0.5); c.Position.X != want.x || math.Abs(c.Height-want.height) > 1e-9 {
			t.Errorf("halfway to tick %d the camera is at %v with height %v, want %v", i+1, c.Position.X, c.Height, want)
		}
	}
}

func TestPickingReversesProjection(t *testing.T) {
	g := startClient(t, `
		local function near(a, b) return math.abs(a - b) < 1e-6 end
		assert(tnx.tick > 1 or camera.get().z == 9 and camera.get().size == 8 and near(camera.to_world(60, 40), 1))
		local function any() return math.random() * 20 - 10 end
		local at = { x = any(), y = -20, z = any() }
		camera.set{ x = any(), y = any(), z = any(), look_at = at, roll = any(), projection = tnx.tick % 2 == 0 and "perspective" or "orthographic" }
		camera.set(camera.get())
		local x, y = camera.to_screen(at.x, at.y, at.z)
		assert(near(x, 50) and near(y, 40))
		x, y = camera.to_screen(camera.to_world(45, 44, { y = -20 }))
		assert(near(x, 45) and near(y, 44))
		assert(camera.to_world(50, 40, { y = 100 }) == nil and camera.ray(50, 40).dir.y < 0)
		for _, bad in ipairs{ { x = 0 / 0 }, { fov = 180 }, { zoom = 1 }, { projection = "flat" }, { look_at = 3 }, 7 } do
			assert(not pcall(camera.set, bad))
		end
		assert(not pcall(camera.to_world, 0, 0, { x = 0, y = 0 }))`)
	for range 100 {
		must(t, g.Step())
	}
}
