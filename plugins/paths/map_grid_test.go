package paths_test

import (
	"fmt"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/plugins/paths"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/plugins/tilemap"
	"github.com/tnxrun/tnx/scripting"
)

// In level, 1 is rock, 2 is mud and 3 has a faulty cost.
const level = `
-- game/mod.toml --
mod = { name = "game", main = "main.lua", api = 2 }
spawn = [{ map = "level.tmx" }]
-- game/level.tmx --
<map orientation="orthogonal" width="3" height="3" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="ground" tilewidth="8" tileheight="8" tilecount="3">
 <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="1"><properties><property name="cost" type="float" value="2.5"/><property name="heavy" type="int" value="0"/></properties></tile>
 <tile id="2"><properties><property name="cost" type="float" value="-2"/></properties></tile>
</tileset>
<layer name="a" width="3" height="3"><data encoding="csv">0,1,0, 0,2,0, 0,0,0</data></layer>
</map>
-- game/main.lua --
local find, flow, sight = tnx.paths.find, tnx.paths.flow, tnx.paths.sight
local A, B = { 0.5, -0.5 }, { 2.5, -0.5 }
%s
`

func TestScriptsOnAMap(t *testing.T) {
	for name, line := range map[string]string{
		"find":  `local p, c = find("map", A, B) assert(c == 5.5 and #p == 5 and p[1].y == -1 and p[3].x == 1 and p[3].y == -2)`,
		"key":   `assert(select(2, find("map", A, B, { key = "heavy" })) == 6 and not find("map", A, B, { key = "heavy", area = { -9, -2, 9, 9 } }))`,
		"flow":  `local f = flow("map", B) assert(f.cost[-1][0] == 5.5 and f.dy[-1][0] == -1 and f.dx[-2][0] == 1 and f.cost[0] == nil)`,
		"sight": `assert(not sight("map", A, B) and sight("map", { 0, -2 }, { 2, -2 }) and not sight("map", { 0, -2 }, { 2, -2 }, { key = "heavy" }))`,
		"set":   `find("map", A, B) tnx.map.set(1.5, -0.5, "a", nil) assert(#find("map", A, B) == 3)`,

		"cost":  `tnx.map.set(1.5, -0.5, "a", 3) pcall(find, "map", A, B) find("map", A, B) -- error: the cost of the tile in column 1 and row 0 must be 0 for a wall or from 1`,
		"costs": `find("map", A, B, { costs = {} }) -- error: a map takes no option costs`,
	} {
		t.Run(name, func(t *testing.T) {
			play(t, fmt.Sprintf(level, "return { on_start = function()\n"+line+"\nend }"), &tilemap.Plugin{}, &physics.Plugin{})
		})
	}
}

func TestAMapsCostsFollowARewind(t *testing.T) {
	dir := diagtest.Write(t, fmt.Sprintf(level, `return { update = function()
		local rows = {}
		for y = 1, 3 do rows[y] = {} for x = 1, 3 do rows[y][x] = tnx.map.get(x - 0.5, 0.5 - y, "a") or 0 end end
		local _, want = find(rows, { 1, 1 }, { 3, 1 }, { costs = { [0] = 1, [2] = 2.5 } })
		assert(select(2, find("map", A, B)) == want)
		tnx.map.set(1.5, 0.5 - math.random(3), "a", math.random(0, 2))
	end }`))
	app, err := framework.New(framework.Options{
		Mods: []string{dir + "/game"}, Plugins: []framework.Plugin{&tilemap.Plugin{}, &physics.Plugin{}, &paths.Plugin{}, &scripting.Plugin{}},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = app.Close() }()
	for i := 1; i < 200 && err == nil; i++ {
		err = app.Step()
		if err == nil && i%5 == 0 {
			err = app.Rewind(app.Tick() - 3)
		}
	}
	if err != nil {
		t.Error(err)
	}
}
