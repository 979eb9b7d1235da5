package lua51_test

import (
	_ "embed"
	"flag"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

var (
	programs  = flag.Uint64("programs", 1500, "how many random programs to compare with PUC Lua")
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first random program")
)

//go:embed testdata/prelude.lua
var prelude string

const separator = "\n--next--\n"

// driver runs the prelude and each program that follow it on standard input.
const driver = `
local sources = io.read("*a"):gmatch("(.-)\n%-%-next%-%-\n")
assert(loadstring(sources(), "=prelude.lua"))()
function host(t) return t end
for source in sources do io.write(run(assert(loadstring(source, "=m.lua"))), "\n--next--\n") end`

// reference returns what PUC Lua 5.1 prints for each program.
func reference(t *testing.T, sources []string) []string {
	t.Helper()
	path, err := exec.LookPath("lua5.1")
	if err != nil {
		if os.Getenv("TNX_REQUIRE_REFERENCE") != "" {
			t.Fatal(err)
		}
		t.Skip("lua5.1 is not installed")
	}
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), path, "-e", driver)
	command.Stdin = strings.NewReader(prelude + separator + strings.Join(sources, separator) + separator)
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("lua5.1: %v: %s", err, &stderr)
	}
	return strings.Split(string(output), separator)
}

// A wrapper is an Object over a table, so that PUC Lua can use the table itself.
type wrapper struct{ members *lua.LTable }

func (wrapper) String() string       { return "a wrapper" }
func (wrapper) Type() lua.LValueType { return lua.LTUserData }

func (w wrapper) Get(_ *lua.LState, key *lua51.Key) lua.LValue {
	return w.members.RawGetString(key.Name)
}
func (w wrapper) Set(_ *lua.LState, key *lua51.Key, v lua.LValue) {
	w.members.RawSetString(key.Name, v)
}

// compare runs programs that use the prelude here and in PUC Lua.
func compare(t *testing.T, sources []string, report func(i int, got, want string)) {
	t.Helper()
	wanted, s := reference(t, sources), newSandbox()
	s.define("host", func(ls *lua.LState) int {
		ls.Push(wrapper{ls.CheckTable(1)})
		return 1
	})
	load := func(name, src string) *lua.LFunction {
		chunk, err := s.Load(name, []byte(src), s.env)
		if err != nil {
			t.Fatalf("%v in\n%s", err, src)
		}
		return chunk
	}
	if _, err := s.Call(load("prelude.lua", prelude)); err != nil {
		t.Fatal(err)
	}
	for i, src := range sources {
		s.SetBudget(100_000_000)
		output, err := s.Call(s.env.RawGetString("run"), load("m.lua", src))
		if err != nil {
			t.Fatalf("%v in\n%s", err, src)
		}
		got, want := strings.Split(output.String()+"\nthe end", "\n"), strings.Split(wanted[i]+"\nthe end", "\n")
		for line := range min(len(got), len(want)) {
			if got[line] != want[line] {
				report(i, got[line], want[line])
				break
			}
		}
	}
}

func TestRandomProgramsMatchPUCLua(t *testing.T) {
	const batch = 500
	for first, end := *firstSeed, *firstSeed+*programs; first < end && !t.Failed(); first += batch {
		var sources []string
		for seed := first; seed < min(first+batch, end); seed++ {
			sources = append(sources, generate(seed))
		}
		compare(t, sources, func(i int, got, want string) {
			t.Errorf("seed %d\n got: %.400s\nwant: %.400s", first+uint64(i), got, want)
			if *programs == 1 {
				t.Log(sources[i])
			}
		})
	}
}

// The rows are written by hand, so PUC Lua checks them too.
func TestRowsMatchPUCLua(t *testing.T) {
	rows := slices.Concat(languageRows, libraryRows)
	sources := make([]string, len(rows))
	for i, r := range rows {
		sources[i] = `local function words(ok, ...) local t = {}; for i = 1, select("#", ...) do t[i] = tostring((select(i, ...))) end; ` +
			`return table.concat(t, " ") end; return words(pcall(function(...) ` + r.src + "\nend)) == [======[" + r.want + "]======]"
	}
	for i, verdict := range reference(t, sources)[:len(rows)] {
		if verdict != "true true" {
			t.Errorf("PUC Lua does not give %q for %.200s", rows[i].want, rows[i].src)
		}
	}
}
