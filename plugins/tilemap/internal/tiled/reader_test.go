package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// The same map, tileset and template in each syntax.
const (
	xmlMap = `<?xml version="1.0" encoding="UTF-8"?>
<map class="Cave" orientation="orthogonal" renderorder="left-up" width="2" height="1" tilewidth="16" tileheight="8" parallaxoriginx="5" backgroundcolor="#102030">
 <properties><property name="boss" type="class"><properties><property name="data" type="int" value="3"/></properties></property>
  <property name="list" type="list"><item type="bool" value="true"/><item type="color" value="#ff010203"/></property></properties>
 <tileset firstgid="1" source="..\sets\set.tsj"/>
 <tileset firstgid="11" name="things" tilewidth="9" tileheight="9" objectalignment="top">
  <tile id="7" x="1" width="4" height="5"><image source="../sets/SHEET.png" width="9" height="9"/></tile>
 </tileset>
 <group name="g" offsetx="1" parallaxx="0.5" opacity="0.5" visible="0">
  <layer id="2" name="a" width="2" height="1" offsetx="2" parallaxx="0.5" tintcolor="#ff0000"><data encoding="csv">2,1073741842</data></layer>
  <imagelayer name="sky" repeatx="1"><image source="../sets/sheet.png" trans="ff00ff"/></imagelayer>
 </group>
 <objectgroup name="o" draworder="index">
  <object id="1" template="thing.tj" x="4" y="40"><properties><property name="b" type="int" value="9"/></properties></object>
  <object id="2" class="Zone" x="1" y="2" rotation="90"><polygon points="0,0 4,0 4,2"/></object>
  <object id="3" width="4" height="2"><text>é</text></object>
  <object id="4" gid="18" x="10" y="10"/>
 </objectgroup>
</map>`
	jsonMap = `{"class":"Cave","orientation":"orthogonal","renderorder":"left-up","width":2,"height":1,"tilewidth":16,"tileheight":8,"parallaxoriginx":5,"backgroundcolor":"#102030",
 "properties":[{"name":"boss","type":"class","value":{"data":3}},{"name":"list","type":"list","value":[{"type":"bool","value":true},{"type":"color","value":"#ff010203"}]}],
 "layers":[{"type":"group","name":"g","offsetx":1,"parallaxx":0.5,"opacity":0.5,"visible":false,"layers":[
   {"type":"tilelayer","id":2,"name":"a","width":2,"height":1,"offsetx":2,"parallaxx":0.5,"tintcolor":"#ff0000","data":[2, 1073741842]},
   {"type":"imagelayer","name":"sky","repeatx":true,"image":"..\/sets\/sheet.png","transparentcolor":"#ff00ff"}]},
  {"type":"objectgroup","name":"o","draworder":"index","objects":[
   {"id":1,"template":"thing.tx","x":4,"y":40,"properties":[{"name":"b","type":"int","value":9}]},
   {"id":2,"type":"Zone","x":1,"y":2,"rotation":90,"ellipse":false,"polygon":[{"x":0,"y":0},{"x":4,"y":0},{"x":4,"y":2}]},
   {"id":3,"width":4,"height":2,"text":{"text":"é"}},{"id":4,"gid":18,"x":10,"y":10}]}],
 "tilesets":[{"firstgid":1,"source":"../sets/set.tsx"},{"firstgid":11,"name":"things","tilewidth":9,"tileheight":9,"objectalignment":"top",
  "tiles":[{"id":7,"x":1,"width":4,"height":5,"image":"../sets/sheet.png","imagewidth":9,"imageheight":9}]}],"type":"map"}`
	xmlSet = `<tileset name="set" tilewidth="16" tileheight="8" margin="1" spacing="2"><tileoffset x="0" y="3"/><image source="sheet.png" width="36" height="20"/>
 <tile id="1" type="Rock"><properties><property name="c" type="float" value="1.5"/></properties>
  <objectgroup><object id="1" width="3" height="4"><ellipse/></object></objectgroup><animation><frame tileid="2" duration="50"/></animation></tile></tileset>`
	// jsonSet is as Tiled wrote it before 1.2.
	jsonSet = `{"name":"set","tilewidth":16,"tileheight":8,"margin":1,"spacing":2,"tileoffset":{"x":0,"y":3},"image":"sheet.png","imagewidth":36,"imageheight":20,
 "tileproperties":{"1":{"c":"1.5"}},"tilepropertytypes":{"1":{"c":"float"}},
 "tiles":{"1":{"type":"Rock","objectgroup":{"objects":[{"id":1,"width":3,"height":4,"ellipse":true}]},"animation":[{"tileid":2,"duration":50}]}}}`
	xmlTemplate = `<template><tileset firstgid="5" source="../sets/set.tsj"/><object name="t" gid="2147483654" width="32" height="8">
 <properties><property name="a" value="x"/><property name="b" type="int" value="1"/></properties></object></template>`
	jsonTemplate = `{"type":"template","tileset":{"firstgid":5,"source":"../sets/set.tsj"},"object":{"name":"t","gid":2147483654,"width":32,"height":8,
 "properties":[{"name":"a","type":"string","value":"x"},{"name":"b","type":"int","value":1}]}}`
)

// read takes the text of maps/map.tmx, and returns the map with its warnings.
func read(text string) (*Map, diag.List, error) {
	files := fstest.MapFS{}
	for name, data := range map[string]string{
		"maps/map.tmx": text, "sets/set.tsx": xmlSet, "sets/set.tsj": jsonSet, "sets/sheet.png": "", "sets/bad.tsx": "<tileset>\n<tile/></tileset>",
		"sets/self.tsx": `<tileset source="self.tsx"/>`, "maps/self.tx": `<template><object template="self.tx"/></template>`,
		"maps/thing.tx": strings.Replace(xmlTemplate, "tsj", "tsx", 1), "maps/thing.tj": jsonTemplate,
	} {
		files[name] = &fstest.MapFile{Data: []byte(data)}
	}
	library := asset.NewLibrary(&schema.Game{}, asset.Format[*Map]{Noun: "map", Extensions: []string{".tmx"}, DecodeSource: func(s *asset.Source) (*Map, int, error) {
		m, err := new(Reader).Read(s)
		return m, 0, err
	}})
	m, err := library.Find(&schema.Mod{Name: "m", Files: files}, "maps/map.tmx")
	return m, library.Warnings(), err
}

func mustRead(t *testing.T, text string) *Map {
	t.Helper()
	m, warnings, err := read(text)
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	return m
}

func TestBothSyntaxesMeanTheSame(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(xmlMap, "UTF-8", "UTF-16", 1))
	for name, text := range map[string]string{
		"XML": xmlMap, "JSON": jsonMap, "UTF-16": wide, "BOM and CRLF": "\ufeff" + strings.ReplaceAll(jsonMap, "\n", "\r\n"),
		"Latin-1": strings.NewReplacer("UTF-8", "ISO-8859-1", "é", "\xe9").Replace(xmlMap),
	} {
		m := mustRead(t, text)
		grid, sky, objects := m.Layers[1], m.Layers[2], m.Layers[3].Objects
		rock, thing := m.Tile(grid.Cells.dense[0]), m.Tile(grid.Cells.dense[1])
		value := func(p Properties, name string) any { return fmt.Sprint(p.Find(name).Number, p.Find(name).Text) }
		for i, pair := range [][2]any{
			{[]any{m.Class, m.Bounds, m.CellSize, m.Leftward, m.Upward, m.ParallaxOrigin.X, m.Background.B}, "[Cave (0,0)-(2,1) {16 8} true true 5 48]"},
			{[]any{value(m.Properties.Find("boss").Parts, "data"), m.Properties.Find("list").Parts[0].Number, m.Properties.Find("list").Parts[1].Text}, "[3 1 #010203ff]"},
			{[]any{grid.ID, grid.Parent.Name, grid.Visible, grid.Offset, grid.Parallax, grid.Tint, grid.Cells.dense[1].Flips() == FlipY}, "[2 g false {3 0} {0.25 1} [1 0 0 0.5] true]"},
			{[]any{sky.Image.Path, sky.Image.Clear, sky.RepeatX, sky.RepeatY, m.Layers[3].ByIndex}, "[sets/sheet.png {255 0 255 255} true false true]"},
			{[]any{rock.Class, value(rock.Properties, "c"), rock.Shapes[0].Shape, rock.Frames, rock.Set.Offset, m.Tile(4) != nil, m.Tile(5) != nil}, "[Rock 1.5 ellipse [{2 50}] {0 3} true false]"},
			{[]any{thing.Image.Path, thing.Part, m.LocalID(grid.Cells.dense[1]), m.Tile(11) != nil}, "[sets/sheet.png (1,0)-(5,5) 7 false]"},
			{[]any{objects[0].Name, objects[0].Class, objects[0].Flips == FlipX, objects[0].Centre()}, "[t Rock true {20 36}]"},
			{[]any{value(objects[0].Properties, "a"), value(objects[0].Properties, "b"), value(objects[0].Properties, "c")}, "[0x 9 1.5]"},
			{[]any{objects[1].Class, objects[1].Centre(), objects[2].Text, objects[3].Centre(), len(m.Files), len(m.Tilesets)}, "[Zone {0 4} é {10 12.5} 3 2]"},
		} {
			if got := fmt.Sprint(pair[0]); got != pair[1] {
				t.Errorf("%s, row %d: got %s, want %s", name, i, got, pair[1])
			}
		}
	}
}

func TestATemplateBringsItsTileset(t *testing.T) {
	m := mustRead(t, xmlWith(`<objectgroup><object template="thing.tj"/></objectgroup>`))
	if want := []string{"maps/map.tmx", "maps/thing.tj", "sets/set.tsj", "sets/set.tsx"}; !slices.Equal(m.Files, want) || len(m.Tilesets) != 2 {
		t.Errorf("the map has the files %v, and %d tilesets", m.Files, len(m.Tilesets))
	}
}

func xmlWith(inside string) string {
	return `<map width="2" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" source="../sets/set.tsx"/>` + "\n" + inside + "</map>"
}

func pack(compression string, cells ...Cell) string {
	var packed bytes.Buffer
	w := base64.NewEncoder(base64.StdEncoding, &packed)
	encoder := w
	switch compression {
	case "gzip":
		w = gzip.NewWriter(w)
	case "zlib":
		w = zlib.NewWriter(w)
	case "zstd":
		w, _ = zstd.NewWriter(w, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1024))
	}
	_, _, _ = binary.Write(w, binary.LittleEndian, cells), w.Close(), encoder.Close()
	return packed.String()
}

func TestEveryEncodingOfCells(t *testing.T) {
	cells := []Cell{1, 0, FlipX | FlipDiagonal | 4, 2}
	type form struct{ attributes, text, members, data string }
	forms := map[string]form{
		"csv":      {`encoding="csv"`, "\n1,0,\r\n2684354564,2\n", `"encoding":"csv"`, "[1, 0, 2684354564,\n2]"},
		"elements": {"", "\n<tile gid=\"1\"/>\n<tile/> <tile gid=\"2684354564\"/><tile gid=\"2\"></tile>", `"id":1`, "[1.0,0.00,2952790020,2]"},
	}
	for _, c := range []string{"", "gzip", "zlib", "zstd"} {
		text := pack(c, cells...)
		forms["base64 "+c] = form{fmt.Sprintf(`encoding="base64" compression=%q`, c), "\n  " + text[:8] + "\n  " + text[8:] + "\n", fmt.Sprintf(`"encoding":"base64","compression":%q`, c), `"` + text + `"`}
	}
	jsonWith := func(f form, data string) string {
		return `{"width":2,"height":2,"tilewidth":8,"tileheight":8,"tilesets":[{"firstgid":1,"source":"../sets/set.tsj"}],"layers":[{` + data + "," + f.members + "}]}"
	}
	// One chunk is left of the origin, and one is below it.
	chunked := []Cell{1, 0, 0, 0, cells[2], 2, 0, 0, 0, 0, 1, 0, 0, 0, cells[2], 2}
	for name, f := range forms {
		for i, text := range []string{
			xmlWith("<layer><data " + f.attributes + ">" + f.text + "</data></layer>"), jsonWith(f, `"data":`+f.data),
			xmlWith(fmt.Sprintf(`<layer><data %s><chunk x="-2" y="0" width="2" height="2">%s</chunk><chunk x="0" y="2" width="2" height="2">%[2]s</chunk></data></layer>`, f.attributes, f.text)),
			jsonWith(f, fmt.Sprintf(`"chunks":[{"data":%s,"x":-2,"y":0,"width":2,"height":2},{"data":%[1]s,"x":0,"y":2,"width":2,"height":2}]`, f.data)),
		} {
			m, want, bounds := mustRead(t, text), cells, image.Rect(0, 0, 2, 2)
			if i >= 2 {
				want, bounds = chunked, image.Rect(-2, 0, 2, 4)
			}
			if !reflect.DeepEqual(m.Layers[0].Cells.dense, want) || m.Bounds != bounds {
				t.Errorf("%s, form %d: got %v in %v", name, i, m.Layers[0].Cells.dense, m.Bounds)
			}
		}
	}
}

func TestFaultsHaveAPlaceAndAHint(t *testing.T) {
	data := func(attributes, text string) string {
		return xmlWith("<layer><data " + attributes + ">" + text + "</data></layer>")
	}
	for text, want := range map[string]string{
		`<map orientation="isometric"/>`:     "map.tmx:1: error: * isometric, and only orthogonal",
		"{\"layers\":\n[{]}":                 "map.tmx:2: error: * JSON is not well formed",
		"{\"layers\":[],\n\"width\":\"x\"}":  `map.tmx:1: error: * width of this map must be a whole number`,
		"<map>\n<layer>\n</map>":             "map.tmx:3: error: * XML is not well formed",
		xmlSet:                               "map.tmx:1: error: * holds a tileset, and not a map",
		"return {}":                          "map.tmx:1: error: * neither XML nor",
		strings.Repeat("<a>", 300):           "map.tmx:1: error: * nested more than",
		`{"a":` + strings.Repeat("[", 300):   "map.tmx:1: error: * nested more than",
		data(`encoding="csv"`, "1,2,3"):      "map.tmx:2: error: * there are 3, and its width and height make 4",
		data(`encoding="csv"`, "1,2.05,3,4"): "map.tmx:2: error: * number 2 is not a tile's",
		data(`encoding="csv"`, "1,2,-3,4"):   "map.tmx:2: error: * number 3 is not a tile's",
		data(`encoding="csv"`, "1,2,99,100"): `map.tmx:2: warning: no tileset has the tile 99 at 0, 1 * (2 in all)`,
		data(`encoding="base64" compression="zlib"`, pack("zlib", make([]Cell, 9999)...)):           "map.tmx:2: error: * more than the 4",
		data(`encoding="base64" compression="zlib"`, pack("gzip", 1, 1, 1, 1)):                      "map.tmx:2: error: * invalid header",
		data(`encoding="base64" compression="lz4"`, ""):                                             `map.tmx:2: error: * "lz4"`,
		data("", `<chunk width="9000" height="9000">1</chunk>`):                                     "map.tmx:1: error: * at most 67108864 cells",
		xmlWith(`<tileset firstgid="9" source="../sets/sot.tsx"/>`):                                 `map.tmx:2: error: * "sets/sot.tsx" is missing`,
		xmlWith(`<tileset firstgid="9" source="../../set.tsx"/>`):                                   "map.tmx:2: error: * outside the mod",
		xmlWith(`<tileset firstgid="9" source="../sets/bad.tsx"/>`):                                 "bad.tsx:2: error: * this tile has no id",
		xmlWith(`<objectgroup><object template="map.tmx"/></objectgroup>`):                          "map.tmx:1: error: * holds a map, and not a template",
		xmlWith(`<tileset firstgid="9" source="../sets/self.tsx"/>`):                                "self.tsx:1: error: * or itself",
		xmlWith(`<objectgroup><object template="self.tx"/></objectgroup>`):                          "self.tx:1: error: * or itself",
		xmlWith(`<imagelayer><image source="C:\art\sky.png"/></imagelayer>`):                        "map.tmx:2: warning: * outside the mod",
		xmlWith(`<properties><property name="n" type="float" value="NaN"/></properties>`):           `map.tmx:2: error: * cannot be "NaN"`,
		xmlWith(`<objectgroup><object><polygon points="0,0 1"/></object></objectgroup>`):            "map.tmx:2: error: * must be two numbers",
		xmlWith(`<tileset firstgid="1048576" name="n"><tile id="4"/></tileset>`):                    "map.tmx:1: error: * more than 1048576 tiles",
		xmlWith(`<layer mode="add"><data encoding="csv">0,0,0,0</data></layer>`):                    "map.tmx:2: warning: * blend mode add",
		xmlWith(`<objectgroup><object gid="77" width="1" height="1"/></objectgroup><objectgroup/>`): "map.tmx:2: warning: * tile 77 of this object",
	} {
		_, faults, err := read(text)
		if err != nil {
			faults = diag.List{diag.From(err)}
		}
		place, cause, _ := strings.Cut(want, " * ")
		if len(faults) != 1 || !strings.Contains(faults.Error(), place) || !strings.Contains(faults.Error(), cause) || faults[0].Hint == "" {
			t.Errorf("%.200s\ngives %v\nwant  %s", text, faults, want)
		}
	}
}

// FuzzRead is far quicker than the plugin's FuzzMap, which makes a whole game of each input.
func FuzzRead(f *testing.F) {
	f.Add(xmlMap)
	f.Add(jsonMap)
	f.Add(xmlWith(xmlSet[:8] + ` firstgid="9"` + xmlSet[8:]))
	f.Add(`{"width":1,"height":1,"tilewidth":8,"tileheight":8,"layers":[],"tilesets":[{"firstgid":1,` + jsonSet[1:] + "]}")
	for _, c := range []string{"", "gzip", "zlib", "zstd"} {
		f.Add(xmlWith(fmt.Sprintf(`<layer><data encoding="base64" compression=%q><chunk x="-2" width="2" height="1">%s</chunk></data></layer>`, c, pack(c, 1, 2))))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, _, err := read(text); err != nil && diag.From(err).Hint == "" && !strings.Contains(err.Error(), "missing") {
			t.Errorf("%v has no hint", err)
		}
	})
}
