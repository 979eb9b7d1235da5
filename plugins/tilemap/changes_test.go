package tilemap_test

import (
	"bytes"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/tilemap"
	"github.com/tnxrun/tnx/storage"
)

func TestTilesFollowEveryRewind(t *testing.T) {
	g := start(t, files{
		"mod.toml": manifest + `[[spawn]]
			map = "level.tmx"
			scene = "again"
			[[spawn]]
			map = "other.tmx"
			scene = "other"`,
		"level.tmx": mapOf(3, 2, layer("a", "020", "222")), "other.tmx": mapOf(2, 2, layer("a", "20", "02")),
		"main.lua": `return { update = function()
			for _ = 1, 3 do tnx.map.set(math.random(0, 1), -math.random(0, 1), "a", math.random(0, 2)) end
			if math.random() < 0.1 then tnx.load_scene(math.random() < 0.5 and "again" or "other") end
		end }`,
	}, framework.Options{Set: []string{"temporal_frames=8"}})
	// A cache that believes OnChange must stay right.
	type cell struct {
		m  *tilemap.Map
		at image.Point
	}
	cache := map[cell]bool{}
	g.tiles.OnChange(func(m *tilemap.Map, cells image.Rectangle) { delete(cache, cell{m, cells.Min}) })
	seen, random := map[storage.Tick]string{}, rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		if oldest, newest := g.Window(); random.IntN(4) == 0 {
			must(t, g.Rewind(max(oldest, newest-storage.Tick(random.IntN(5)))))
		} else {
			g.step(1)
		}
		if before, again := seen[g.Tick()]; again && before != g.solids() {
			t.Fatalf("tick %d is %s, and was %s", g.Tick(), g.solids(), before)
		}
		seen[g.Tick()] = g.solids()
		for i := range 4 {
			c := cell{g.tiles.Map(), image.Pt(i%2, i/2)}
			now := c.m.Solid(c.at.X, c.at.Y)
			if cached, ok := cache[c]; ok && cached != now {
				t.Fatalf("in tick %d, %v changed unannounced", g.Tick(), c.at)
			}
			cache[c] = now
		}
	}
}

func TestAFailedTickChangesNoTile(t *testing.T) {
	g := start(t, files{"level.tmx": mapOf(2, 1, layer("a", "20")), "main.lua": `return { update = function()
		tnx.map.set(0, 0, "a", nil) tnx.map.set(1, 0, "a", "Rock") error("no")
	end }`}, framework.Options{})
	if err := g.Step(); err == nil || g.solids() != "#." {
		t.Errorf("the map is %s after %v", g.solids(), err)
	}
}

func (g game) saved() (save *framework.Save, size int) {
	var file bytes.Buffer
	must(g.t, g.Save(&file))
	size = file.Len()
	save, err := framework.ReadSave(&file, "save")
	must(g.t, err)
	return save, size
}

func TestOnlyChangedTilesAreState(t *testing.T) {
	large := make([]string, 200)
	for i := range large {
		large[i] = strings.Repeat("2", 200)
	}
	const undone = `return { update = function() tnx.map.set(0, 0, "a", 3) tnx.map.set(0, 0, "a", 2) end }`
	a := start(t, files{"level.tmx": mapOf(1, 1, layer("a", "2"))}, framework.Options{})
	b := start(t, files{"level.tmx": mapOf(200, 200, layer("a", large...)), "main.lua": undone}, framework.Options{})
	c := start(t, files{"level.tmx": mapOf(1, 1, layer("a", "1")), "main.lua": undone}, framework.Options{})
	for _, g := range []game{a, b, c} {
		g.step(2)
	}
	_, small := a.saved()
	if _, size := b.saved(); a.Checksum() != b.Checksum() || size > small+16 {
		t.Errorf("a large map has changed the checksum, or the save from %d to %d bytes", small, size)
	}
	if a.Checksum() == c.Checksum() {
		t.Error("a changed tile is not in the checksum")
	}
}

func TestChangesSurviveAnEditOfTheMap(t *testing.T) {
	g := start(t, files{"level.tmx": mapOf(3, 1, layer("a", "200")+layer("b", "000")), "main.lua": `return { on_start = function()
		tnx.map.set(0, 0, "a", nil) tnx.map.set(2, 0, "a", { number = 2, flip_y = true }) tnx.map.set(1, 0, "b", 2)
	end }`}, framework.Options{})
	save, _ := g.saved()
	// The map grows, one layer goes, another comes first, the changed one joins a group, and a new tileset shifts the numbers.
	edited := strings.Replace(mapOf(4, 2, layer("new", "0000", "1000")+"<group>"+layer("a", "6006", "0600")+"</group>"),
		`<tileset firstgid="1"`, `<tileset firstgid="1" name="more"><tile id="0"/></tileset><tileset firstgid="5"`, 1)
	g = start(t, files{"level.tmx": edited, "main.lua": `return { update = function()
		local tile = tnx.map.tile(2, 0)
		assert(tile.number == 6 and tile.flip_y and not tile.flip_x)
	end }`}, framework.Options{Save: save})
	g.step(1)
	if got := g.solids(); got != "..## .#.." {
		t.Errorf("the map is %s", got)
	}
}

func TestAMapsFilesAreInTheFingerprint(t *testing.T) {
	level := mapOf(1, 1, layer("a", "1"))
	hash := func(given files) uint64 {
		prints, err := start(t, given, framework.Options{}).Fingerprints()
		must(t, err)
		return prints[0].Hash
	}
	plain := hash(files{"level.tmx": level})
	for name, c := range map[string]struct {
		files
		same bool
	}{
		"another tile":   {files{"level.tmx": mapOf(1, 1, layer("a", "2"))}, false},
		"another cost":   {files{"level.tmx": level, "ground.tsx": strings.Replace(tileset, "2.5", "3", 1)}, false},
		"line endings":   {files{"level.tmx": "\ufeff" + strings.ReplaceAll(level, "\n", "\r\n")}, true},
		"an unused file": {files{"level.tmx": level, "draft.tmx": "?"}, true},
	} {
		if same := hash(c.files) == plain; same != c.same {
			t.Errorf("%s: the same is %v", name, same)
		}
	}
}
