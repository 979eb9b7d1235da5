package tilemap_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
)

const orcTOML = manifest + `
[component.CLife.fields]
Points = "i32"
Mood = { type = "enum", values = ["calm", "angry"] }
Foe = "entity"
[entity.Orc]
components = ["CTransform", "CLife"]
[entity.Ghost]
components = ["CVisualTransform"]
[entity.Beast]
abstract = true
`

func objectWith(class, property string) files {
	return files{"level.tmx": mapOf(1, 1, fmt.Sprintf(`<objectgroup><object id="7" type="Ghost"/><object id="1" type=%q>
		<properties><property %s/></properties></object></objectgroup>`, class, property))}
}

func calling(code string) files {
	return files{"main.lua": "return { on_start = function() " + code + " end }"}
}

func TestFaultsAreExplained(t *testing.T) {
	for want, given := range map[string]files{
		`level.tmx:4: error: * no field "Pionts" * "Points"`:                   objectWith("Orc", `name="Life.Pionts" value="1"`),
		`level.tmx:4: error: * no component "Lif"`:                             objectWith("Orc", `name="Lif.Points" value="1"`),
		`level.tmx:4: error: * no component "life"`:                            objectWith("Orc", `name="life.Points" value="1"`),
		`level.tmx:4: error: * must be a whole number`:                         objectWith("Orc", `name="Life.Points" type="float" value="1.5"`),
		`level.tmx:4: error: * cannot be "many" * an int`:                      objectWith("Orc", `name="Life.Points" value="many"`),
		`level.tmx:4: warning: * out of range`:                                 objectWith("Orc", `name="Life.Points" type="float" value="1e12"`),
		`level.tmx:4: error: * "angy" is not a value * "angry"`:                objectWith("Orc", `name="Life.Mood" value="angy"`),
		`level.tmx:4: error: * the object 9 spawns none`:                       objectWith("Orc", `name="Life.Foe" type="object" value="9"`),
		`level.tmx:4: error: * Ghost is cosmetic`:                              objectWith("Orc", `name="Life.Foe" type="object" value="7"`),
		`level.tmx:3: warning: * class "orc" spawn nothing * "Orc"`:            objectWith("orc", `name="note"`),
		`level.tmx:3: error: * abstract`:                                       objectWith("Beast", `name="note"`),
		`ground.tsx:3: warning: * "Solid" has no effect`:                       {"ground.tsx": strings.Replace(tileset, "solid", "Solid", 1)},
		`ground.tsx:3: error: * must be true or false`:                         {"ground.tsx": strings.Replace(tileset, `type="bool" value="true"`, `value="very"`, 1)},
		`ground.tsx:7: warning: * crosses itself`:                              {"ground.tsx": strings.Replace(shaped, "0,0 16.05,0 16,-16", "0,0 9,9 9,0 0,9", 1)},
		`ground.tsx:7: error: * at most 256 cells`:                             {"ground.tsx": strings.Replace(shaped, "16.05", "99999", 1)},
		`level.tmx:3: warning: * has parallax`:                                 {"level.tmx": mapOf(1, 1, strings.Replace(layer("a", "2"), "name", `parallaxx="0.5" name`, 1))},
		`mod.toml:17:7: error: * already has a map`:                            {"mod.toml": orcTOML + "[[spawn]]\nmap = 'level.tmx'"},
		`mod.toml:5:1: error: * cannot have count`:                             {"mod.toml": manifest + "count = 2"},
		`mod.toml:4:7: error: * no file "levl.tmx" * "level.tmx"`:              {"mod.toml": strings.Replace(manifest, "level", "levl", 1)},
		`main.lua:1 * while scripts are loading`:                               {"main.lua": "tnx.map.get(0, 0) return {}"},
		`main.lua:1 * warning: no map has a tile layer "grund" * "ground"`:     calling(`if false then tnx.map.get(0, 0, "grund") end`),
		`main.lua:1 * warning: no map has a tile of class "Lava"`:              calling(`if false then tnx.map.set(0, 0, "ground", "Lava") end`),
		`main.lua:1 * warning: * with the property "soild" * "solid"`:          calling(`tnx.map.property(0, 0, "soild")`),
		`main.lua:1 * must be numbers, not 1 and nil`:                          calling(`tnx.map.solid(1)`),
		`main.lua:1 * 0, 3 is outside the map * Y is negative`:                 calling(`tnx.map.set(0, 3, "ground", 1)`),
		`main.lua:1 * has no tile 40`:                                          calling(`tnx.map.set(0, 0, "ground", 40)`),
		`main.lua:1 * no tile of class "rock" * "Rock"`:                        calling(`tnx.map.set(0, 0, "ground", "rock")`),
		`main.lua:1 * no tileset "grund" * "ground"`:                           calling(`tnx.map.set(0, 0, "ground", { tileset = "grund", id = 1 })`),
		`main.lua:1 * no option "flipx" * "flip_x"`:                            calling(`tnx.map.set(0, 0, "ground", { number = 1, flipx = true })`),
		`main.lua:1 * cosmetic code and draw cannot change a tile * update`:    {"main.lua": `return { draw = function() tnx.map.set(0, 0, "ground", 1) end }`},
		`main.lua:1 * tnx.map.objects takes a name, a class or a layer, not 3`: calling(`tnx.map.objects(3)`),
	} {
		all := files{"mod.toml": orcTOML, "level.tmx": mapOf(1, 1, layer("ground", "2"))}
		for name, text := range given {
			all[name] = text
		}
		g, err := load(t, all, framework.Options{})
		if err == nil {
			err = g.Start()
		}
		if err == nil {
			_, err = g.drawing.HUD()
		}
		if err == nil {
			err = g.Warnings()
		}
		faults, isList := err.(diag.List) //nolint:errorlint // It is not wrapped.
		if !isList {
			faults = diag.List{diag.From(err)}
		}
		got := ""
		for _, d := range faults {
			got += d.Error() + "; " + d.Hint + "\n"
		}
		for part := range strings.SplitSeq(want, " * ") {
			if len(faults) != 1 || !strings.Contains(got, part) {
				t.Errorf("got %swant %s", got, want)
				break
			}
		}
	}
}

func TestPropertiesOfOtherGamesAndOlderEditors(t *testing.T) {
	given := objectWith("Orc", `name="ai.note" value="shy"/><property name="Life.Foe" type="int" value="1"`)
	given["mod.toml"], given["main.lua"] = orcTOML, calling(`
		assert(tnx.map.object(1).properties["ai.note"] == "shy" and tnx.first("Orc").Life.Foe == tnx.first("Orc"))`)["main.lua"]
	start(t, given, framework.Options{})
}

// FuzzMap has a map and its tileset read, spawned, drawn and hit.
func FuzzMap(f *testing.F) {
	f.Add(mapOf(3, 2, layer("a", "567", "842")+`<group offsetx="3"><objectgroup><object id="1" gid="2" type="Orc" rotation="5"/><object gid="3" width="9"/></objectgroup></group>`), shaped)
	f.Add(`{"width":1,"height":1,"tilewidth":8,"tileheight":8,"infinite":true,"tilesets":[{"firstgid":1,"source":"ground.tsx"}],
		"layers":[{"chunks":[{"x":-1,"y":0,"width":2,"height":1,"data":[1,2]}],"properties":[{"name":"solid","type":"bool","value":true}]},
		{"type":"objectgroup","objects":[{"polygon":[{"x":1,"y":2}],"properties":{"a":[1,{"b":2}]}}]}]}`,
		`{"tilewidth":8,"tileheight":8,"image":"a.png","tilecount":2,"tiles":[{"id":1,"animation":[{"tileid":0,"duration":1}]}]}`)
	f.Fuzz(func(t *testing.T, level, tiles string) {
		given := calling(`tnx.map.info() tnx.map.objects() tnx.map.tile(0, 0) tnx.physics.raycast{ origin = { x = -2, y = 1 }, dir = { x = 3, y = -2 }, distance = 9 }`)
		given["mod.toml"], given["level.tmx"], given["ground.tsx"] = orcTOML, level, tiles
		g, err := load(t, given, framework.Options{})
		if err != nil {
			return
		}
		if err := g.Start(); err != nil && !strings.Contains(err.Error(), "instructions") {
			t.Fatal(err)
		}
		g.drawing.Scene().Sync()
	})
}
