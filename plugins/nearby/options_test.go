package nearby_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
)

const camp = `
-- game/mod.toml --
mod = { name = "game", main = "main.lua", api = %d }
component.CUnit.fields = { Team = { type = "enum", values = ["red", "blue"] }, Size = "simfloat", Rank = "u32", Hurt = "bool", Flag = "name", Leader = "entity" }
entity.Man.components = ["CTranslation", "CUnit", "CColor"]
entity.Rock.components = ["CTranslation"]
entity.Ghost = { components = ["CVelocity"], optional = ["CTranslation", "CUnit"] }
entity.Spark = { components = ["CVisualTransform", "CColor"], script = "spark.lua" }
entity.Tint.components = ["CColor"]
-- game/main.lua --
local RED = { where = { Unit = { Team = "red" } } }
local function man(x, z, unit) return tnx.spawn("Man", { Translation = { PosX = x, PosZ = z }, Unit = unit }) end
local function same(got, ...)
  assert(#got == select("#", ...), #got)
  for i, e in ipairs { ... } do assert(got[i] == e, i) end
end
return { on_start = function()
  local a = man(0, 0, { Size = 0.1 })
  local b, c = man(1, 0, { Team = "blue", Leader = a, Hurt = true }), man(0, 2, { Flag = "old", Rank = 2 })
  tnx.spawn("Rock")
  tnx.spawn("Spark", { VisualTransform = { PosX = 3 } })
  tnx.spawn("Spark", { VisualTransform = { PosX = 5 } })
  %s
end }
-- game/spark.lua --
return { update = function(self)
  %s
end }
`

// play returns the error of a camp's first tick, or else with lint the warnings of loading it.
func play(t *testing.T, api int, main, spark string, lint bool) {
	t.Helper()
	diagtest.RunText(t, fmt.Sprintf(camp, api, main, spark), func(dir string) diag.List {
		app, err := framework.New(options(dir))
		must(t, err)
		defer func() { must(t, app.Close()) }()
		if lint {
			return app.Warnings()
		}
		err = app.Start()
		if err == nil {
			err = app.Step()
		}
		if err != nil {
			return diag.List{diag.From(err)}
		}
		return app.Warnings()
	})
}

func TestOptions(t *testing.T) {
	for name, line := range map[string]string{
		"none":       `same(tnx.near("Man", 0, 0, 0, 1, {}), a, b)`,
		"limit":      `same(tnx.near("Man", 0, 0, 0, { limit = 2 }), a, b) same(tnx.near("Man", 0, 0, 0, nil, { limit = math.huge }), a, b, c)`,
		"limit of 0": `same(tnx.near("Man", 0, 0, 0, { limit = 0 })) assert(not tnx.nearest("Man", 0, 0, 0, { limit = 0 }))`,
		"except":     `assert(tnx.nearest("Man", 0, 0, 0, { except = a }) == b and not tnx.nearest("Man", 0, 0, 0, 0.5, { except = a }))`,
		"constant":   `same(tnx.near("Man", 0, 0, 0, 9, RED), a, c) b.Unit.Team = "red" same(tnx.near("Man", 0, 0, 0, 9, RED), a, b, c)`,
		"in state":   `tnx.state.o = { where = { CUnit = { Leader = a } } } same(tnx.near("Man", 0, 0, 0, tnx.state.o), b)`,
		"not":        `same(tnx.near({ with = "Translation" }, 0, 0, 0, { where_not = { Unit = { Team = a.Unit.Team } } }), b)`,
		"both":       `same(tnx.near("Man", 0, 0, 0, { where = { Unit = { Hurt = false } }, where_not = { Unit = { Rank = 2 } } }), a)`,
		"rounded":    `same(tnx.near("Man", 0, 0, 0, { where = { Unit = { Size = 0.1 } } }), a)`,
		"no such":    `same(tnx.near("Man", 0, 0, 0, { where = { Unit = { Rank = -1 } } })) same(tnx.near("Man", 0, 0, 0, { where = { Unit = { Flag = "new" } } }))`,
		"name":       `same(tnx.near("Man", 0, 0, 0, { where = { Unit = { Flag = "old" } } }), c) same(tnx.near("Man", 0, 0, 0, { where_not = { Unit = { Flag = "new" } } }), a, b, c)`,
		"box":        `same(tnx.near("Man", 0, 0, 9, { box = { min = { 0, 0, 0 }, max = { x = 0 } } }), c, a)`,
		"box, round": `same(tnx.near("Man", 0, 0, 0, 1, { box = { min = { x = 0.5 } } }), b)`,
		"simulation": `same(tnx.near({ with = "Color" }, 0, 0, 0, {}), a, b, c)`,

		"key":         `tnx.near("Man", 0, 0, 0, { limt = 1 }) -- error: there is no option "limt" -- hint: "limit"`,
		"not last":    `tnx.near("Man", 0, 0, 0, {}, a) -- error: must be the last argument`,
		"fraction":    `tnx.near("Man", 0, 0, 0, { limit = 1.5 }) -- error: limit must be a whole number from 0, not 1.5`,
		"id":          `tnx.near("Man", 0, 0, 0, { except = a.id }) -- error: except must be an entity`,
		"function":    `tnx.near("Man", 0, 0, 0, { where = print }) -- error: cannot pass`,
		"cycle":       `local t = {} t.where = t tnx.near("Man", 0, 0, 0, t) -- error: unknown component "where"`,
		"list":        `tnx.near("Man", 0, 0, 0, { where = { "Unit" } }) -- error: must be a component's name, not 1`,
		"flat":        `tnx.near("Man", 0, 0, 0, { where = { Unit = "red" } }) -- error: Unit must be a table of fields`,
		"lacking":     `tnx.near("Rock", 0, 0, 0, RED) -- error: matches has the component Unit -- hint: Rock`,
		"field":       `tnx.near("Man", 0, 0, 0, { where = { Unit = { Teem = 1 } } }) -- error: no field "Teem" -- hint: "Team"`,
		"member":      `tnx.near("Man", 0, 0, 0, { where = { Unit = { Team = "rad" } } }) -- error: "rad" is not a value of Unit.Team`,
		"kind":        `tnx.near("Man", 0, 0, 0, { where = { Unit = { Team = 1 } } }) -- error: cannot match Unit.Team \(enum\) with 1`,
		"nan":         `tnx.near("Man", 0, 0, 0, { where = { Unit = { Size = 0/0 } } }) -- error: with NaN`,
		"corner":      `tnx.near("Man", 0, 0, 0, { box = { min = { w = 1 } } }) -- error: box must have only min and max`,
		"inside out":  `tnx.near("Man", 0, 0, 0, { box = { min = { z = 2 }, max = { z = 1 } } }) -- error: min.z is 2, which is above its max.z of 1`,
		"no cosmetic": `tnx.near("Spark", 0, 0, 0, {}) -- error: the simulation cannot query Spark`,
	} {
		for api := 1; api <= 2; api++ {
			t.Run(fmt.Sprint(name, api), func(t *testing.T) { play(t, api, line, "", false) })
		}
	}
}

func TestOptionalComponents(t *testing.T) {
	play(t, 2, `
		local ghost, BLUE = tnx.spawn("Ghost"), { where_not = { Unit = { Team = "blue" } } }
		local function found(query, options) return tnx.nearest(query, 0, 0, 0, options) == ghost end
		assert(not found("Ghost"))
		ghost:add("Translation", { PosX = 1 })
		assert(found("Ghost") and not found("Ghost", BLUE) and not found { with = { "Velocity", "Unit" } })
		assert(found { with = "Velocity", without = "Unit" })
		ghost:add("Unit")
		assert(found("Ghost", BLUE) and found { with = { "Velocity", "Unit" } } and not found({ with = "Velocity", without = "Unit" }, BLUE))
		ghost:remove("Translation")
		assert(not found("Ghost") and not found("Ghost", BLUE))`, "", false)
}

func TestOptionsAreCheckedAtLoad(t *testing.T) {
	for _, line := range []string{
		`tnx.near("Man", 0, 0, 0, 1, { limt = 1 }) -- warning: there is no option "limt" -- hint: "limit"`,
		`tnx.nearest("Man", 0, 0, 0, { where = { Unti = {} } }) -- warning: Man has no component "Unti" -- hint: "Unit"`,
		`tnx.nearest({ with = "Unit" }, 0, 0, 0, { where = { Unti = {} } }) -- warning: unknown component "Unti"`,
		`tnx.nearest("Man", 0, 0, 0, 1, { where_not = { Unit = { Teem = 1 } } }) -- warning: no field "Teem"`,
		`local o = { where = { Unit = { Team = "rad" } } } tnx.near("Man", 0, 0, 0, o) -- warning: "rad" is not a value`,
		`tnx.near("Ghost", 0, 0, 0, { where_not = { Unit = {} } }) -- warning: where_not names no field of Unit -- hint: without = { "Unit" }`,
		`local o = { where = { Color = {} } } o.where.Color.R = 1 tnx.near("Man", 0, 0, 0, o) -- a table to fill is no mistake`,
	} {
		t.Run(strings.Split(line, "--")[1], func(t *testing.T) { play(t, 2, line, "", true) })
	}
}

func TestCosmeticCodeFindsCosmeticEntities(t *testing.T) {
	// A plain call under api 1 passes over them if its query has others.
	for api, mixed := range map[int]int{1: 3, 2: 5} {
		play(t, api, "", fmt.Sprintf(`
			local p = self.VisualTransform
			assert(tnx.nearest("Spark", p.PosX, 0, 0, self).VisualTransform.PosX == 8 - p.PosX)
			assert(#tnx.near({ with = "Color" }, 0, 0, 0, 9) == %d and #tnx.near({ with = "Color" }, 0, 0, 0, 9, {}) == 5)
			p.PosY = 50
			assert(tnx.nearest("Spark", 0, 50, 0, { where = { VisualTransform = { PosX = p.PosX } } }) == self)
			p.PosY = 0`, mixed), false)
	}
	play(t, 2, "", `tnx.near("Tint", 0, 0, 0, 1) -- error: has a position -- hint: "CVisualTransform" to the components of Tint`, false)
}
