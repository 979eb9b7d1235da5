package paths_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/plugins/paths"
	"github.com/tnxrun/tnx/scripting"
)

const yard = `
-- game/mod.toml --
mod = { name = "game", main = "main.lua", api = 2 }
entity.Tower.components = ["CTransform"]
-- game/main.lua --
local find, flow, sight = tnx.paths.find, tnx.paths.flow, tnx.paths.sight
local text = { ".#.", ".#.", "..." }
local function like(open, wall, first)
  local grid, shift = {}, (first or 1) - 1
  for y, row in ipairs(text) do
    grid[y + shift] = {}
    for x = 1, 3 do
      if row:sub(x, x) == "#" then grid[y + shift][x + shift] = wall else grid[y + shift][x + shift] = open end
    end
  end
  return grid
end
local function wide(n) local row = {} for x = 1, n do row[x] = 0 end return row end
return { on_start = function(self)
  local function cost(grid, options) return (select(2, find(grid, { 1, 1 }, { x = 3, y = 1 }, options))) end %s
end }
`

func play(t *testing.T, archive string, plugins ...framework.Plugin) {
	diagtest.RunText(t, archive, func(dir string) diag.List {
		app, err := framework.New(framework.Options{
			Mods: []string{filepath.Join(dir, "game")}, Plugins: append(plugins, &paths.Plugin{}, &scripting.Plugin{}),
		})
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = app.Close() }()
		if err := app.Start(); err != nil {
			return diag.List{diag.From(err)}
		}
		return nil
	})
}

func TestScripts(t *testing.T) {
	for name, line := range map[string]string{
		"path":     `local p, c = find(text, { 1, 1 }, { 3.9, 1.5 }) assert(c == 6 and #p == 7 and p[1].x == 1 and p[4].x == 2 and p[4].y == 3 and p[7].x == 3)`,
		"here":     `local p, c = find(text, { 1, 1 }, { 1, 1 }) assert(#p == 1 and c == 0)`,
		"plain":    `assert(cost(like(0, 1)) == 6 and cost(like(false, true)) == 6 and cost(like(false, tnx.spawn("Tower"))) == 6 and cost(like(" ", "wall")) == 6)`,
		"state":    `self.grid = like(0, 1) assert(cost(tnx.mods.game.state.grid) == 6) self.grid[1][2] = 0 assert(cost(self.grid) == 2)`,
		"costs":    `assert(cost(like("grass", "mud"), { costs = { grass = 0.5, mud = 2 } }) == 2.5 and cost(text, { costs = { ["."] = 1, ["#"] = false } }) == 6)`,
		"numbers":  `assert(cost(like(100, -1), { costs = { [100] = 2, [-1] = math.huge } }) == 12 and cost(like(1.5, 3), { costs = "cells" }) == 4.5)`,
		"key":      `assert(cost(like({}, { wall = true }), { key = "wall" }) == 6 and cost(like({ kind = "a" }, { kind = "b" }), { key = "kind", costs = { a = 1, b = 2 } }) == 3)`,
		"sparse":   `assert(cost({ { [2] = true }, { [2] = true } }, { area = { 1, 1, 3, 3 } }) == 6 and cost(text, { area = { 1, 1, 3, 2 } }) == "no path")`,
		"zero":     `local g = like(0, 1, 0) assert(select(2, find(g, { 0, 0 }, { 2, 0 })) == 6 and flow(g, { 2, 0 }).cost[0][0] == 6 and flow(g, { 2, 0 }).dy[0][0] == 1)`,
		"diagonal": `assert(cost(text, { diagonal = true }) == 6 and select(2, find({ "..", ".." }, { 1, 1 }, { 2, 2 }, { diagonal = true })) == 1.414)`,
		"blocked":  `assert(cost(text, { blocked = { x = 2, y = 3 } }) == "no path" and cost(text, { blocked = { { 3, 1 } } }) == "the goal is a wall" and cost(text, { blocked = {} }) == 6)`,
		"limit":    `assert(cost(text, { max_cost = 6 }) == 6 and cost(text, { max_cost = 5.9 }) == "no path")`,
		"closest":  `local p = find(text, { 1, 3 }, { 2, -7 }, { closest = true }) assert(#p == 3 and p[3].y == 1)`,
		"off":      `local p, why = find(text, { 0, 1 }, { 1, 1 }) assert(p == nil and why == "off the grid")`,
		"flow":     `local f = flow(text, { { 1, 1 }, { 3, 1 } }) assert(f.cost[3][2] == 3 and f.dy[2][3] == -1 and f.cost[1][2] == math.huge and f.dx[1][2] ~= 0 and #f.dx[3] == 3)`,
		"near":     `local g = {} for y = 1, 99 do g[y] = wide(99) end local c = flow(g, { 50, 50 }, { max_cost = 3 }).cost assert(c[53][50] == 3 and c[54][50] == math.huge and c[99][99] == math.huge)`,
		"window":   `local f = flow({}, { 12, -3 }, { area = { 10, -4, 12, -3 } }) assert(f.cost[-4][10] == 3 and f.cost[-4][9] == nil)`,
		"no goals": `assert(flow(text, {}).cost[2][1] == math.huge)`,
		"sight":    `local ok, x, y = sight(text, { 1, 1 }, { 3, 1 }) assert(ok == false and x == 2 and y == 1 and sight(text, { 1, 3 }, { 3, 3 }) == true)`,
		"seam":     `assert(not sight({ ".#", "#." }, { 1, 1 }, { 2, 2 }) and sight({ ".#", ".." }, { 1, 1 }, { 2, 2 }))`,

		"no grid":   `find(nil, { 1, 1 }, { 1, 1 }) -- error: the grid must be .*, not nil -- hint: tnx.paths.find\(grid`,
		"flat":      `cost({ 0, 0, 0 }) -- error: row 1 of the grid must be a table or a string, not 0 -- hint: a list of rows`,
		"ragged":    `cost({ ".#.", "...." }) -- error: row 2 of the grid has 4 cells, and the first has 3`,
		"hole":      `cost(like(nil, true)) -- error: row 1 of the grid lacks a cell -- hint: area`,
		"lost row":  `cost({ "...", nil, "..." }) -- error: the grid has no row 2`,
		"letters":   `cost({ "█" }) -- error: not ASCII`,
		"loose":     `find(text, 1, 1) -- error: the start must be a cell`,
		"nan":       `find(text, { 1, 1 }, { 0/0, 1 }) -- error: the x and y of the goal must be numbers`,
		"option":    `cost(text, { diagonals = true }) -- error: there is no option "diagonals" -- hint: "diagonal"`,
		"free":      `cost(text, { costs = { ["."] = 0 } }) -- error: the cost of "." must be from 0.001 to 10000, or false`,
		"function":  `cost(text, { costs = print }) -- error: cannot pass a function`,
		"cheap":     `cost(like(0.5, 1), { costs = "cells" }) -- error: cell \d, 1 of the grid must be 0 for a wall or a cost from 1`,
		"huge":      `cost({}, { area = { 1, 1, 1e9, 1e9 } }) -- error: too large to search -- hint: area`,
		"backwards": `cost({}, { area = { 3, 3, 1, 1 } }) -- error: area must be four numbers`,
		"budget":    `local g = { ("."):rep(1e5) } for i = 1, 1e4 do find(g, { 1, 1 }, { 1e5, 1 }) end -- error: used up its budget`,
	} {
		if name == "budget" && testing.Short() {
			continue
		}
		t.Run(name, func(t *testing.T) { play(t, fmt.Sprintf(yard, line)) })
	}
}
