package tilemap_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/systems/geom"
)

// shaped adds these numbers: 5 is a slope up to the right, 6 a step, 7 a ball and 8 a line across the middle.
var shaped = strings.Replace(tileset, "</tileset>", `
 <tile id="4"><objectgroup><object x="0" y="16"><polygon points="0,0 16.05,0 16,-16"/></object></objectgroup></tile>
 <tile id="5"><objectgroup><object x="0" y="0"><polygon points="0,4 4,4 4,12 16,12 16,16 0,16"/></object></objectgroup></tile>
 <tile id="6"><objectgroup><object x="4" y="8" width="8" height="8"><ellipse/></object></objectgroup></tile>
 <tile id="7"><objectgroup><object x="16" y="8" rotation="180"><polyline points="0,0 16,0"/></object><object x="3" y="3"><point/></object></objectgroup></tile>
</tileset>`, 1)

// inShape tells from the drawings above whether a pixel of a tile is solid.
var inShape = map[uint32]func(x, y float64) bool{
	0: func(_, _ float64) bool { return false },
	2: func(_, _ float64) bool { return true },
	5: func(x, y float64) bool { return x+y > 16 },
	6: func(x, y float64) bool { return y > 12 || x < 4 && y > 4 },
}

func TestRaysMeetEveryFlipOfEveryShape(t *testing.T) {
	const side = 12
	random := rand.New(rand.NewPCG(5, 6))
	cells, numbers := make([]uint32, side*side), make([]string, side*side)
	for i := range cells {
		cells[i] = []uint32{0, 0, 2, 5, 6}[random.IntN(5)] | random.Uint32N(8)<<29
		numbers[i] = fmt.Sprint(cells[i])
	}
	g := start(t, files{"ground.tsx": shaped, "level.tmx": mapOf(side, side,
		`<layer name="a" offsetx="8" offsety="-4"><data encoding="csv">`+strings.Join(numbers, ",")+`</data></layer>`)}, framework.Options{})
	solidAt := func(p geom.Vec) bool {
		x, y := p.X-0.5, -p.Y+0.25
		if x < 0 || y < 0 || x >= side || y >= side {
			return false
		}
		cell, u, v := cells[int(y)*side+int(x)], 16*(x-math.Floor(x)), 16*(y-math.Floor(y))
		if cell&(1<<31) != 0 {
			u = 16 - u
		}
		if cell&(1<<30) != 0 {
			v = 16 - v
		}
		if cell&(1<<29) != 0 {
			u, v = v, u
		}
		return inShape[cell&15](u, v)
	}
	hits := 0
	for range 3000 {
		from := geom.Vec{X: 14*random.Float64() - 1, Y: 1 - 14*random.Float64(), Z: 900 * random.NormFloat64()}
		dir := geom.Vec{X: random.NormFloat64(), Y: random.NormFloat64()}.Unit()
		if solidAt(from) {
			continue
		}
		hit, ok := g.bodies.Raycast(from, dir, 3, physics.Filter{})
		free := 3.0
		if ok {
			free, hits = hit.Distance, hits+1
		}
		if ok && !solidAt(from.Along(dir, free+1e-7)) {
			t.Fatalf("from %v along %v, there is nothing at %v", from, dir, free)
		}
		for d := 0.0; d < free-1e-6; d += 0.02 {
			if solidAt(from.Along(dir, d)) {
				t.Fatalf("from %v along %v, the ray goes through a tile at %v", from, dir, d)
			}
		}
	}
	if hits < 1000 {
		t.Errorf("only %d rays hit", hits)
	}
}

const bodyTOML = manifest + `
[entity.Box]
components = ["CTransform", "CVelocity", "CJoltBody"]
defaults.JoltBody = { ShapeHalfExtentX = 0.4, ShapeHalfExtentY = 0.4, Friction = 0, Plane = "xy" }
`

func TestBodiesOnTiles(t *testing.T) {
	floor := strings.Repeat("2", 30)
	for name, c := range map[string]struct {
		layers, script string
		ticks          int
	}{
		"nothing catches on a seam, though two layers make the floor": {
			layer("a", strings.Repeat("0", 30), strings.Repeat("20", 15), floor) + layer("b", strings.Repeat("0", 30), strings.Repeat("02", 15)),
			`if tick == 1 then box = spawn(1, -0.6, 9) else near(box.Velocity.VelX, 9) near(box.Transform.PosY, -0.6) end`, 150,
		},
		"a box slides down a slope": {
			layer("a", "0005", "0052", "0522", "2222"),
			`if tick == 1 then box = spawn(3, -0.2) elseif tick == 40 then near(box.Velocity.VelX, box.Velocity.VelY) assert(box.Velocity.VelX < -2) end`, 40,
		},
		"a one-way tile is passed from below, and stood on": {
			layer("a", "000", "000", "444", "000", "000"),
			`if tick == 1 then box = spawn(1, -4, 0, 8) elseif tick == 150 then near(box.Transform.PosY, -1.6) end`, 150,
		},
		"a sleeper falls when its tile is taken": {
			layer("a", "0", "2", "0", "2"),
			`if tick == 1 then box = spawn(0.5, -0.6)
			elseif tick == 90 then assert(box.Velocity.VelY == 0) near(box.Transform.PosY, -0.6) tnx.map.set(0, -1, "a", nil)
			elseif tick == 150 then near(box.Transform.PosY, -2.6) end`, 150,
		},
		"an ellipse and a line are met": {
			layer("a", "78"),
			`near(ray(0.5).distance, 1.5) near(ray(0.7).distance, 1.6) near(ray(1.2).distance, 1.5) assert(not ray(0.1) and ray(1.2).entity:is("ETileMap"))`, 1,
		},
		"a layer decides what is solid": {
			withProperty(layer("a", "100"), "solid", "true") + withProperty(layer("b", "020"), "solid", "false") +
				withProperty(layer("c", "002"), "collision_layer", "4"),
			`assert(ray(0.5) and not ray(1.5) and ray(2.5, 4) and not ray(2.5, 1) and not tnx.map.solid(1, 0))`, 1,
		},
		"the map outlives a bullet": {
			layer("a", "2"), `assert(tnx.count("ETileMap") == 1) ray(0.5).entity:destroy()`, 3,
		},
	} {
		t.Run(name, func(t *testing.T) {
			start(t, files{"mod.toml": bodyTOML, "ground.tsx": shaped, "level.tmx": mapOf(30, 5, c.layers), "main.lua": `local box
				local function spawn(x, y, vx, vy) return tnx.spawn("Box", { Transform = { PosX = x, PosY = y, PosZ = 50 }, Velocity = { VelX = vx, VelY = vy } }) end
				local function near(a, b) assert(math.abs(a - b) < 0.01, a .. " is not " .. b) end
				local function ray(x, mask) return tnx.physics.raycast{ origin = { x = x, y = 1 }, dir = { y = -1 }, mask = mask } end
				return { update = function() local tick = tnx.tick ` + c.script + ` end }`}, framework.Options{}).step(c.ticks)
		})
	}
}

func withProperty(element, name, value string) string {
	return strings.Replace(element, ">", fmt.Sprintf(`><properties><property name=%q value=%q/></properties>`, name, value), 1)
}

// vast returns a square map whose every cell has one tile.
func vast(t *testing.T, side int, tile byte) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, err := w.Write(bytes.Repeat([]byte{tile, 0, 0, 0}, side*side))
	must(t, errors.Join(err, w.Close()))
	return mapOf(side, side, `<layer name="a"><data encoding="base64" compression="zlib">`+base64.StdEncoding.EncodeToString(packed.Bytes())+`</data></layer>`)
}

func TestAShapeOverAVastMapTakesOnlySoManyTiles(t *testing.T) {
	allocated := func(side int) uint64 {
		g := start(t, files{"level.tmx": vast(t, side, 2)}, framework.Options{})
		g.step(1)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		g.bodies.Cast(physics.Shape{Half: geom.Splat(1e4)}, geom.Vec{X: 1}, 1, physics.Filter{})
		runtime.ReadMemStats(&after)
		if g.bodies.Err() == nil {
			t.Errorf("a box covers %d × %[1]d tiles with no error", side)
		}
		return after.TotalAlloc - before.TotalAlloc
	}
	if testing.Short() {
		t.Skip("it takes 100,000 tiles apart")
	}
	if small, large := allocated(320), allocated(1000); large > small+small/2 {
		t.Errorf("ten times the tiles take %d bytes, against %d", large, small)
	}
}

func TestSearchingEmptyCellsSpendsTheBudget(t *testing.T) {
	g := start(t, files{"level.tmx": vast(t, 500, 0), "main.lua": `return { update = function()
		for _ = 1, 1000 do tnx.physics.overlap{ x = 250, y = -250, radius = 250 } end
	end }`}, framework.Options{})
	if err := g.Step(); err == nil || !strings.Contains(err.Error(), "budget") {
		t.Errorf("searching 250,000,000 cells gives %v", err)
	}
}

func TestIslandsFarApartCostOnlyTheirTiles(t *testing.T) {
	const chunk = `<chunk x="%d" y="%[1]d" width="2" height="2">0,0,2,2</chunk>`
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	g := start(t, files{
		"level.tmx": mapOf(2, 2, `<layer name="a"><data encoding="csv">`+fmt.Sprintf(chunk, -1000000)+fmt.Sprintf(chunk, 0)+fmt.Sprintf(chunk, 500000)+`</data></layer>`),
		"main.lua": `return { update = function()
			local function ray(x, y) return tnx.physics.raycast{ origin = { x = x, y = y }, dir = { y = -1 }, distance = 9 } end
			assert(tnx.map.get(500001, -500001) == 2 and not tnx.map.get(77, -77) and ray(-999999, 1000001).distance == 2)
			tnx.map.set(77, -77, "a", 2) tnx.map.set(0, -1, "a", nil)
			assert(math.abs(ray(77.5, -70).distance - 7) < 1e-9 and not ray(0.5, 0) and #tnx.physics.overlap{ x = 0, y = 0, radius = 2000 } == 1)
		end }`,
	}, framework.Options{})
	g.step(1)
	must(t, g.Rewind(0))
	g.drawing.Scene().Sync()
	runtime.ReadMemStats(&after)
	if m, used := g.tiles.Map(), after.TotalAlloc-before.TotalAlloc; m.Solid(77, 77) || !m.Solid(0, 1) || used > 50<<20 {
		t.Errorf("the rewind is wrong, or %d bytes are too many", used)
	}
}
