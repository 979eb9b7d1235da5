package tilemap_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
)

var palette = map[byte]color.RGBA{
	'r': {R: 255, A: 255}, 'g': {G: 255, A: 255}, 'b': {B: 255, A: 255}, 'w': {R: 255, G: 255, B: 255, A: 255}, 'm': {R: 255, B: 255, A: 255}, '.': {A: 255},
}

func pngOf(rows ...string) string {
	picture := image.NewRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x := range row {
			picture.SetRGBA(x, y, palette[row[x]])
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.String()
}

// seen returns a letter for each pixel of the map's art, of which 8 × 4 are in view.
func (g game) seen() string {
	picture, err := g.drawing.Screenshot()
	must(g.t, err)
	var rows []string
	for y := range 4 {
		row := []byte("????????")
		for x := range row {
			for letter, c := range palette {
				if picture.RGBAAt(16*x+8, 16*y+8) == c {
					row[x] = letter
				}
			}
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, " ")
}

const viewed = manifest + `[window]
width = 128
height = 64
background = [0, 0, 0]
smooth = false
[entity.Eye]
components = ["CTransform", "CCameraLayer"]
defaults = { Transform = { PosX = 2, PosY = -1, PosZ = 9 }, CameraLayer = { Projection = "orthographic", Size = 2 } }
[[spawn]]
entity = "Eye"`

func TestMapsAreDrawnAsTiledDrawsThem(t *testing.T) {
	grid := func(attributes, cells string) string {
		return `<layer name="a" ` + attributes + `><data encoding="csv">` + cells + `</data></layer>`
	}
	embedded := `<image format="png"><data encoding="base64">` + base64.StdEncoding.EncodeToString([]byte(pngOf("gb"))) + `</data></image>`
	for name, c := range map[string]struct{ layers, script, want string }{
		"flips":                   {grid("", "1,2147483649,1073741825,536870913,0,0,0,0"), "", "rggrbwrb bwwbrggw ........ ........"},
		"a clear colour, a frame": {grid("", "2,0,3,0,0,0,0,0"), "", "r...rg.. .r..bw.. ........ ........"},
		"an offset and a tint":    {grid(`offsetx="1" offsety="1" tintcolor="#00ff00"`, "1,0,0,0,0,0,0,0"), "", "........ ..g..... ..g..... ........"},
		"parallax":                {grid(`parallaxx="0.5" parallaxy="0"`, "1,0,0,0,0,0,0,0"), "", "........ ........ ..rg.... ..bw...."},
		"a hidden group":          {`<group visible="0">` + grid("", "1,1,1,1,1,1,1,1") + "</group>", "", "........ ........ ........ ........"},
		"a changed tile":          {grid("", "1,0,0,0,0,0,0,0"), `tnx.map.set(0, 0, "a", nil) tnx.map.set(3, -1, "a", 1)`, "........ ........ ......rg ......bw"},
		"a repeating image":       {`<imagelayer offsety="3" repeatx="1">` + embedded + `</imagelayer>`, "", "........ ........ ........ gbgbgbgb"},
		"tile objects": {`<objectgroup><object gid="1" x="0" y="2" width="4" height="2"/><object gid="1" x="5" y="2" rotation="90"/>
			<object gid="1" x="0" y="4" type="EPoint"/></objectgroup>`, "", "rrgg.... bbww.... .....br. .....wg."},
	} {
		g := start(t, files{
			"mod.toml":  viewed,
			"main.lua":  "return { update = function() " + c.script + " end }",
			"level.tmx": strings.ReplaceAll(mapOf(4, 2, c.layers), `"16"`, `"2"`),
			"ground.tsx": `<tileset tilewidth="2" tileheight="2" margin="1" spacing="1"><image source="sheet.png" trans="ff00ff"/>
				<tile id="2"><animation><frame tileid="1" duration="10"/><frame tileid="0" duration="900"/></animation></tile></tileset>`,
			"sheet.png": pngOf("wwwwwwwwww", "wrgwrmwbbw", "wbwwmrwbbw", "wwwwwwwwww"),
		}, framework.Options{})
		g.step(1)
		if got := g.seen(); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, c.want)
		}
	}
}

func TestTilesTurnInPixelsWhereCellsAreNotSquare(t *testing.T) {
	g := start(t, files{
		"mod.toml": viewed, "sheet.png": pngOf("rrgg", "rrgg"),
		"level.tmx": `<map width="4" height="2" tilewidth="4" tileheight="2"><tileset firstgid="1" source="ground.tsx"/>
			<layer name="a"><data encoding="csv">0,0,0,0,536870913,0,0,0</data></layer>
			<objectgroup><object id="1" gid="1" x="8" y="0" width="4" height="2" rotation="90"/></objectgroup></map>`,
		"ground.tsx": `<tileset tilewidth="4" tileheight="2"><image source="sheet.png"/>
			<tile id="0"><objectgroup><object width="4" height="2"/></objectgroup></tile></tileset>`,
		"main.lua": `return { update = function()
			local o, hit = tnx.map.object(1), tnx.physics.raycast{ origin = { x = 2, y = -0.1 }, dir = { x = -1 } }
			assert(o.x == 2.25 and o.y == -1 and o.width == 2 and o.height == 0.5 and math.abs(hit.distance - 1.5) < 1e-9)
		end }`,
	}, framework.Options{})
	g.step(1)
	if got, want := g.seen(), "r...r... r...r... g...g... g...g..."; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
