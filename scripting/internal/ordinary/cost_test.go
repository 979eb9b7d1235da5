package ordinary

import (
	"flag"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting"
)

var ticks = flag.Int("ticks", 20_000, "how long a game must stay level in memory")

func game(top, update string) mod {
	return mod{"main.lua": top + "\nlocal Game = {}\nfunction Game:update()\n" + update + "\nend\nreturn Game"}
}

func TestGarbageChangesNeitherHash(t *testing.T) {
	wasting := func(rounds int) *world {
		return game(fmt.Sprintf("local ROUNDS, n, list, current, cache = %d, 0, {}, nil, { 1, 2, a = 1 }", rounds), `
n = n + 1
for i = 1, ROUNDS do
  local junk = setmetatable({ i, tostring(i) }, {})
  junk.f = function() i = i + 1 return junk end
  current, cache[junk], cache["junk" .. i], cache.a = junk, junk.f, junk, junk
  current, cache[junk], cache["junk" .. i], cache.a = nil, nil, nil, 1
  table.insert(cache, junk)
  table.remove(cache)
end
for i = 1, 2 do
  local count = n
  current = { bump = function() count = count + 1 end }
  list[(2 * n + i) % 5 + 1] = current
end
for _, object in pairs(list) do
  object.bump()
  object.n = n
end`).start(t, nil, scripting.Plugin{})
	}
	tidy, wasteful := wasting(0), wasting(20)
	for range 12 {
		tidy.step(t)
		wasteful.step(t)
		if tidy.Checksum() != wasteful.Checksum() || tidy.TickHash() != wasteful.TickHash() {
			t.Fatalf("tick %d has the hashes %x and %x, and with garbage %x and %x",
				tidy.Tick(), tidy.Checksum(), tidy.TickHash(), wasteful.Checksum(), wasteful.TickHash())
		}
	}
}

func memory() (stats runtime.MemStats) {
	runtime.GC()
	runtime.GC() // The second empties the pools.
	runtime.ReadMemStats(&stats)
	return stats
}

// growth returns how many more bytes are live after some ticks, in a game that has had time to fill its history.
func growth(t *testing.T, m mod, ticks int) int {
	w := m.start(t, nil, scripting.Plugin{})
	live := func(ticks int) int {
		for range ticks {
			w.step(t)
		}
		return int(memory().HeapAlloc)
	}
	before, after := live(2000), live(ticks)
	t.Logf("%d bytes are live after 2000 ticks, and %d after %d more", before, after, ticks)
	return after - before
}

func TestMemoryStaysLevel(t *testing.T) {
	const top = "local n, NAMES, byObject, queue, recent, latest = 0, { first = 1 }, {}, {}, {}, nil"
	const churn = `
n = n + 1
local count = n
local object = setmetatable({ get = function() count = count + 1 return count end }, { __index = NAMES })
object.self, latest = object, object.get
latest = function() return object end
NAMES["name" .. n], NAMES["name" .. n - 10] = object, nil
queue[n], queue[n - 10] = object, nil
local old = recent[n % 7]
if old then byObject[old], byObject[old.get] = nil, nil end
recent[n % 7], byObject[object], byObject[object.get] = object, n, n
`
	// With the usual ticks, this is less than a word for each.
	const slack = 128 << 10
	if grown := growth(t, game(top, churn), *ticks); grown > slack {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	if growth(t, game(top, churn+"recent[-n] = n"), 5000) <= slack {
		t.Error("a game that keeps a number from every tick seems level")
	}
}

// idleGame writes ten cells of a grid in each tick, and never touches as many objects as there are cells.
func idleGame(t *testing.T, size int) (w *world, state *heap.Table) {
	w = game(fmt.Sprintf(`
local n, grid, idle = 0, {}, {}
for i = 1, %d do grid[i], idle[i] = 0, { true, get = function() return i end } end
tnx.state.idle = idle`, size), `
n = n + 1
for i = 1, 10 do grid[i * 7] = n end`).start(t, nil, scripting.Plugin{})
	for range 300 {
		w.step(t)
	}
	return w, (*heap.Table)(w.State("scripting.mod.m", false))
}

func TestHistoryFollowsWrites(t *testing.T) {
	const rounds, writes, slack = 200, 11, 16 << 10
	var allocated []uint64
	for _, size := range []int{100, 20_000} {
		w, state := idleGame(t, size)
		mark, before := state.Journal().Mark(), memory().TotalAlloc
		for range rounds {
			w.step(t)
			w.TickHash()
		}
		allocated = append(allocated, memory().TotalAlloc-before)
		if logged := state.Journal().Mark() - mark; logged != rounds*writes {
			t.Errorf("with %d objects, %d writes logged %d changes", size, rounds*writes, logged)
		}
	}
	if allocated[1] > allocated[0]+slack {
		t.Errorf("the ticks allocated %d bytes, and with much idle state %d", allocated[0], allocated[1])
	}
}

// A change that is made behind the journal's back shows only to what reads the table.
func TestTickHashDoesNotReadIdleState(t *testing.T) {
	honest, _ := idleGame(t, 100)
	tampered, state := idleGame(t, 100)
	state.Get(heap.String("idle")).Table().Item(5).Table().SetItem(1, heap.Bool(false))
	state.Journal().Mark()
	honest.step(t)
	tampered.step(t)
	if honest.Checksum() == tampered.Checksum() {
		t.Error("the checksum has missed the change")
	}
	if honest.TickHash() != tampered.TickHash() {
		t.Error("the hash of a tick depends on a table that the tick did not write")
	}
}

func TestASaveDescribesAFileOnce(t *testing.T) {
	size := func(closures int) int {
		var adds strings.Builder
		for i := range closures {
			fmt.Fprintf(&adds, "table.insert(kept, function() return %d end)\n", i)
		}
		m := game("local kept = {}", "if #kept == 0 then\n"+adds.String()+"end\nprint(kept[#kept]())")
		w := m.start(t, nil, scripting.Plugin{})
		w.step(t)
		saved := w.save(t)
		w = m.start(t, saved, scripting.Plugin{})
		w.step(t)
		if want := fmt.Sprint(closures - 1); !slices.Equal(w.printed, []string{want}) {
			t.Errorf("the last closure gave %q, want %s", w.printed, want)
		}
		return len(saved)
	}
	if few, many := size(100), size(1000); many > 11*few {
		t.Errorf("100 closures take %d bytes, and 1,000 take %d", few, many)
	}
}
