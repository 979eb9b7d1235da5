package main

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/tilemap"
)

const (
	mapSide, mapRuns = 1024, 7
	mapTileset       = `<tileset name="t" tilewidth="16" tileheight="16"><tile id="0"/><tile id="1"/><tile id="2"/>
		<tile id="3"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>`
	// mapScript is given what to ask of each of mapReads cells.
	mapScript = `local rows = {}
		for y = 0, 99 do rows[y] = {} for x = 0, 99 do rows[y][x] = (x + y) %% 5 end end
		return { update = function(self)
			local found = 0
			for i = 0, 9999 do
				local x, y = i %% 100 + 0.5, -i / 100
				if %s then found = found + 1 end
			end
			self.found = found
		end }`
	mapReads = 10000
)

// mapSuite times a large map: its loading, against the standard library's decoding of its file, and its use.
func mapSuite(w workshop) suite {
	names := []string{"map/csv", "map/zlib", "map/zstd", "map/json", "map/use"}
	return suite{names, func(names []string) (string, error) {
		loads, uses := newTable("Case", "File, KB", "Decoding it, ms", "Loading, to the first tick", "Times as long"), newTable("Case", "ns")
		for _, name := range names {
			var err error
			if name == "map/use" {
				err = w.timeMapUse(uses)
			} else {
				err = w.timeMapLoad(loads, name)
			}
			if err != nil {
				return loads.String(), fmt.Errorf("%s: %w", name, err)
			}
		}
		return loads.String() + uses.String(), nil
	}}
}

// mapFile has runs of equal tiles, as a level does.
func mapFile(form string, side int) []byte {
	cells, random := make([]uint32, side*side), rand.New(rand.NewPCG(1, 2))
	for i := 1; i < len(cells); i++ {
		cells[i] = cells[i-1]
		if random.IntN(8) == 0 {
			cells[i] = random.Uint32N(5)
		}
	}
	list, _ := json.Marshal(cells)
	if form == "json" {
		return fmt.Appendf(nil, `{"width":%d,"height":%[1]d,"tilewidth":16,"tileheight":16,"tilesets":[{"firstgid":1,"source":"t.tsx"}],"layers":[{"name":"a","data":%s}]}`, side, list)
	}
	attributes, text := `encoding="csv"`, string(list[1:len(list)-1])
	if form != "csv" {
		var packed bytes.Buffer
		var packer io.WriteCloser = zlib.NewWriter(&packed)
		if form == "zstd" {
			packer, _ = zstd.NewWriter(&packed)
		}
		_, _ = binary.Write(packer, binary.LittleEndian, cells), packer.Close() // A buffer takes anything.
		attributes, text = `encoding="base64" compression="`+form+`"`, base64.StdEncoding.EncodeToString(packed.Bytes())
	}
	return fmt.Appendf(nil, `<map width="%d" height="%[1]d" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/><layer name="a"><data %s>%s</data></layer></map>`,
		side, attributes, text)
}

// decodeMap does the least that any reader must.
func decodeMap(form string, file []byte) error {
	var m struct {
		Layers []struct{ Data []uint32 }
		Text   string `xml:"layer>data"`
	}
	if form == "json" {
		return json.Unmarshal(file, &m)
	}
	err := xml.Unmarshal(file, &m)
	if form == "csv" {
		for number := range strings.SplitSeq(m.Text, ",") {
			if _, err := strconv.ParseUint(number, 10, 32); err != nil {
				return err
			}
		}
		return err
	}
	packed := base64.NewDecoder(base64.StdEncoding, strings.NewReader(m.Text))
	var cells io.Reader
	if form == "zstd" {
		cells, err = zstd.NewReader(packed, zstd.WithDecoderConcurrency(1))
	} else {
		cells, err = zlib.NewReader(packed)
	}
	if err == nil {
		_, err = io.ReadFull(cells, make([]byte, 4*mapSide*mapSide))
	}
	return err
}

func (w workshop) startMap(file []byte, script string) (*framework.App, error) {
	o := w.options(&render.Plugin{Watched: true}, "level")
	o.Plugins = append(o.Plugins, &tilemap.Plugin{})
	o.Bundled = fstest.MapFS{
		"level/mod.toml": {Data: []byte("mod = { name = 'level', main = 'main.lua', api = 2 }\nspawn = [{ map = 'level.tmx' }]")},
		"level/main.lua": {Data: []byte(script)}, "level/level.tmx": {Data: file}, "level/t.tsx": {Data: []byte(mapTileset)},
	}
	app, err := framework.New(o)
	if err != nil {
		return nil, err
	}
	return app, app.Step()
}

func (w workshop) timeMapLoad(t *table, name string) error {
	form := strings.TrimPrefix(name, "map/")
	file := mapFile(form, mapSide)
	var decodings, loads []time.Duration
	for range mapRuns {
		began := time.Now()
		err := decodeMap(form, file)
		decoded := time.Now()
		app, loadErr := w.startMap(file, "return {}")
		decodings, loads = append(decodings, decoded.Sub(began)), append(loads, time.Since(decoded))
		if err := errors.Join(err, loadErr); err != nil {
			return err
		}
		if err := app.Close(); err != nil {
			return err
		}
	}
	decoding, load := slices.Min(decodings), slices.Min(loads)
	t.add(name, strconv.Itoa(len(file)>>10), milliseconds(decoding), milliseconds(load), figure(load.Seconds()/decoding.Seconds()))
	return nil
}

func (w workshop) timeMapUse(t *table) error {
	large := mapFile("zlib", mapSide)
	for _, c := range []struct {
		name, script string
		file         []byte
		calls        float64
	}{
		{"A tick, with a map of 16 × 16", "return {}", mapFile("zlib", 16), 1},
		{"A tick, with a map of 1,024 × 1,024", "return {}", large, 1},
		{"A cell of a Lua table", fmt.Sprintf(mapScript, "rows[math.floor(-y)][math.floor(x)] == 4"), large, mapReads},
		{"tnx.map.solid", fmt.Sprintf(mapScript, "tnx.map.solid(x, y)"), large, mapReads},
		{"tnx.map.get", fmt.Sprintf(mapScript, `tnx.map.get(x, y, "a")`), large, mapReads},
		{"tnx.map.set", fmt.Sprintf(mapScript, `tnx.map.set(x, y, "a", tnx.tick % 4 + 1)`), large, mapReads},
	} {
		app, err := w.startMap(c.file, c.script)
		if err != nil {
			return err
		}
		ticks, err := timed(30, app.Step)
		if err := errors.Join(err, app.Close()); err != nil {
			return err
		}
		t.add(c.name, figure(float64(slices.Min(ticks).Nanoseconds())/c.calls))
	}
	return nil
}
