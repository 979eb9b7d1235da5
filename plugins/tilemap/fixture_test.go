package tilemap_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/tilemap"
	"github.com/tnxrun/tnx/scripting"
)

const manifest = `mod = { name = "game", main = "main.lua", api = 2 }
engine.tick_rate = 60
[[spawn]]
map = "level.tmx"
`

// tileset has these numbers: 1 is plain, 2 is rock, 3 is mud and 4 is one-way.
const tileset = `<tileset name="ground" tilewidth="16" tileheight="16" tilecount="8">
 <tile id="0"/>
 <tile id="1" type="Rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="cost" type="float" value="2.5"/></properties></tile>
 <tile id="3"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
</tileset>`

// layer takes rows of digits, and mapOf the inside of a map.
func layer(name string, rows ...string) string {
	return fmt.Sprintf(`<layer name=%q width="%d" height="%d"><data encoding="csv">%s</data></layer>`,
		name, len(rows[0]), len(rows), strings.Join(strings.Split(strings.Join(rows, ""), ""), ","))
}

func mapOf(width, height int, inside string) string {
	return fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%d" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="ground.tsx"/>
%s</map>`, width, height, inside)
}

type files map[string]string

type game struct {
	*framework.App
	t       testing.TB
	tiles   *tilemap.Plugin
	drawing *render.Plugin
	bodies  *physics.Plugin
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t testing.TB, given files, o framework.Options) (game, error) {
	t.Helper()
	all := files{"mod.toml": manifest, "ground.tsx": tileset, "main.lua": "return {}"}
	maps.Copy(all, given)
	bundled := fstest.MapFS{}
	for name, text := range all {
		bundled["game/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	g := game{t: t, tiles: &tilemap.Plugin{}, drawing: &render.Plugin{Watched: true}, bodies: &physics.Plugin{}}
	o.Mods, o.Bundled, o.Plugins = []string{"game"}, bundled, []framework.Plugin{g.tiles, g.bodies, g.drawing, &scripting.Plugin{}}
	o.Set = append(o.Set, "workers=1", "max_renderable_entities=4096", "max_cached_entities=8192")
	var err error
	g.App, err = framework.New(o)
	if err == nil {
		t.Cleanup(func() { must(t, g.Close()) })
	}
	return g, err
}

func start(t testing.TB, given files, o framework.Options) game {
	t.Helper()
	g, err := load(t, given, o)
	must(t, err)
	must(t, g.Start())
	return g
}

func (g game) step(ticks int) {
	g.t.Helper()
	for range ticks {
		must(g.t, g.Step())
	}
}

// solids draws the map, with # for a solid cell.
func (g game) solids() string {
	m := g.tiles.Map()
	if m == nil {
		return "none"
	}
	var rows []string
	for y := m.Bounds().Min.Y; y < m.Bounds().Max.Y; y++ {
		row := ""
		for x := m.Bounds().Min.X; x < m.Bounds().Max.X; x++ {
			row += map[bool]string{true: "#", false: "."}[m.Solid(x, y)]
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, " ")
}
