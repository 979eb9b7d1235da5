package roundtrip_test

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/atomicfile"
)

// zoo is a game of both versions. Its scripts fail if anything that they keep has changed.
func zoo(o framework.Options) framework.Options {
	o.Mods, o.Bundled, o.HashTicks = []string{"zoo"}, os.DirFS("testdata/v2"), true
	return o
}

func TestGoldenFilesOfAMixedGame(t *testing.T) {
	fresh := world(t, zoo(framework.Options{Record: true}))
	step(t, fresh, 5)
	if *update {
		must(t, atomicfile.Write(golden("v2", "zoo.sav"), fresh.Save))
		must(t, atomicfile.Write(golden("v2", "zoo.rep"), fresh.SaveReplay))
		must(t, os.WriteFile(golden("v2", "zoo.txt"), fmt.Appendf(nil, "%016x\n", fresh.Checksum()), 0o666))
	}
	file, replay := readFile(t, golden("v2", "zoo.sav")), readReplay(t, readFile(t, golden("v2", "zoo.rep")))
	loaded, played := world(t, zoo(framework.Options{Save: readSave(t, file)})), world(t, zoo(framework.Options{Replay: replay}))
	must(t, play(played, replay))
	for name, app := range map[string]*framework.App{"run": fresh, "save": loaded, "replay": played} {
		if got, want := fmt.Sprintf("%016x\n", app.Checksum()), string(readFile(t, golden("v2", "zoo.txt"))); got != want {
			t.Errorf("the %s has the checksum %s, want %s", name, got, want)
		}
		if !bytes.Equal(saveBytes(t, app), file) {
			t.Errorf("the %s is saved as other bytes", name)
		}
		step(t, app, 5)
	}
}

func TestEveryKindOfObjectSurvivesASaveInEveryTick(t *testing.T) {
	steady, stopped := world(t, zoo(framework.Options{})), world(t, zoo(framework.Options{}))
	step(t, steady, 0)
	for range 8 {
		file := saveBytes(t, stopped)
		stopped = world(t, zoo(framework.Options{Save: readSave(t, file), Record: true}))
		if !bytes.Equal(saveBytes(t, stopped), file) || !bytes.Equal(saveBytes(t, steady), file) || stopped.Checksum() != steady.Checksum() {
			t.Fatalf("at tick %d, the saves or the checksums differ", steady.Tick())
		}
		step(t, steady, 1)
		step(t, stopped, 1)
		if stopped.TickHash() != steady.TickHash() {
			t.Fatalf("the hashes of tick %d differ", steady.Tick())
		}
	}
	replay := replayOf(t, stopped)
	must(t, play(world(t, zoo(framework.Options{Replay: replay})), replay))
}

// allocated returns how many bytes f allocates.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestALongStringIsStoredOnce(t *testing.T) {
	const length = 100_000
	for _, api := range []string{"1", "2"} {
		o := mods("game/mod.toml", "mod.api = "+api+"\nentity.E.components = ['Transform']", "game/main.lua", `
			local TEXT = ("x"):rep(100000)
			return { update = function(self)
				for e in tnx.each("E") do assert(#e.state.text == #TEXT) end
				for _ = 1, 2000 do tnx.spawn("E").state.text = TEXT end
				self.equal = ("x"):rep(100000)
			end }`)
		app, baseline := world(t, o), allocated(func() { world(t, o) })
		step(t, app, 1)
		var file []byte
		cost := allocated(func() {
			file = saveBytes(t, app)
			o.Save = readSave(t, file)
			app = world(t, o)
		})
		step(t, app, 1)
		if len(file) > 2*length || cost > baseline+100*length {
			t.Errorf("with api %s, the save has %d bytes and cost %d", api, len(file), cost-baseline)
		}
	}
}

func TestExtremeStatesSurvive(t *testing.T) {
	for name, c := range map[string]struct{ top, start, check string }{
		"a long key in many tables": {
			"local KEY = ('k'):rep(300)", "self.all = {}; for i = 1, 3000 do self.all[i] = { [KEY] = i } end", "self.all[3000][KEY] == 3000",
		},
		"a long way": {
			"local head; for i = 1, 20000 do head = { next = head, n = i } end\n" +
				"local function last() local t = head; while t.next do t = t.next end; return t end",
			"self.last = last(); self.last.n = -1", "self.last == last() and last().n == -1",
		},
		"a long chain of closures": {
			"", "local f; for _ = 1, 20000 do local g = f; f = function() return g end end; self.f = f",
			"(function(f, n) while f do f, n = f(), n + 1 end; return n end)(self.f, 0) == 20000",
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := mods("game/main.lua", fmt.Sprintf("%s\nreturn { on_start = function(self) %s end, update = function(self) assert(%s) end }", c.top, c.start, c.check))
			file := saveBytes(t, world(t, o))
			o.Save = readSave(t, file)
			// Any recursion along a chain would need more stack than this.
			defer debug.SetMaxStack(debug.SetMaxStack(512 << 10))
			app := world(t, o)
			if !bytes.Equal(saveBytes(t, app), file) {
				t.Error("saving it again gives other bytes")
			}
			step(t, app, 1)
		})
	}
}
