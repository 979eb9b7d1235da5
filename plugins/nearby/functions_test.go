package nearby_test

import (
	"fmt"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
)

const yard = `
-- game/mod.toml --
mod = { name = "game", main = "main.lua" }
component.CTag.fields.N = "i32"
entity.Thing = { abstract = true, components = ["CTag"] }
entity.Idea.extends = "Thing"
entity.Rock = { extends = "Thing", components = ["CTranslation"] }
-- game/main.lua --
local function rock(x, y) return tnx.spawn("Rock", { Translation = { PosX = x, PosY = y } }) end
return { on_start = function()
  tnx.spawn("Idea")
  local a, b, c = rock(0, 0), rock(3, 4), rock(-2, 3)
  %s
end }
`

func TestScripts(t *testing.T) {
	for name, line := range map[string]string{
		"order":      `local n = tnx.near("Thing", 0, 0, 0, 5) assert(#n == 3 and n[1] == a and n[2] == c and n[3] == b)`,
		"root":       `assert(#tnx.near("Rock", 0, 0, 0, math.sqrt(13)) == 2)`,
		"except":     `assert(tnx.nearest("Rock", 0, 0, 0, a) == c and tnx.nearest("Rock", 0, 0, 0, nil, a) == c)`,
		"none":       `assert(tnx.nearest("Rock", 0, 0, 0, 1, a) == nil and #tnx.near("Rock", 0, 0, 0, 1, a) == 0)`,
		"far":        `assert(#tnx.near("Rock", 1e300, 0, 0, math.huge) == 3 and #tnx.near("Rock", 1e300, 0, 0, 1e200) == 0)`,
		"dead asker": `a:destroy() assert(tnx.nearest("Rock", 0, 0, 0, a) == c)`,

		"no position": `tnx.near("Idea", 0, 0, 0, 1) -- error: matches has a position -- hint: "CTranslation" to the components of Idea`,
		"no radius":   `tnx.near("Rock", 0, 0, 0) -- error: the radius must be a number, got nil -- hint: tnx.near\(query`,
		"string":      `tnx.nearest("Rock", 0, "1", 0) -- error: y must be a number, got string`,
		"nan":         `tnx.nearest("Rock", 0, 0, 0/0) -- error: z is NaN`,
		"nan radius":  `tnx.near("Rock", 0, 0, 0, 0/0) -- error: the radius is NaN`,
		"infinite":    `tnx.nearest("Rock", -math.huge, 0, 0) -- error: x must be finite`,
		"negative":    `tnx.near("Rock", 0, 0, 0, -1) -- error: must not be negative, got -1`,
		"id":          `tnx.near("Rock", 0, 0, 0, 1, a.id) -- error: must be an entity, got number`,
	} {
		t.Run(name, func(t *testing.T) {
			diagtest.RunText(t, fmt.Sprintf(yard, line), func(dir string) diag.List {
				app, err := framework.New(options(dir))
				must(t, err)
				defer func() { must(t, app.Close()) }()
				if err := app.Start(); err != nil {
					return diag.List{diag.From(err)}
				}
				return nil
			})
		})
	}
}
