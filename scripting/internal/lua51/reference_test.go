package lua51_test

import (
	_ "embed"
	"flag"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

var (
	programs  = flag.Uint64("programs", 300, "how many random programs to compare with PUC Lua")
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

// compare runs programs that use the prelude here and in PUC Lua.
func compare(t *testing.T, sources []string, report func(i int, got, want string)) {
	t.Helper()
	wanted := reference(t, sources)
	for _, tier := range tiers {
		compareOn(t, tier, sources, wanted, report)
	}
}

// withPrelude returns a sandbox for generated programs, and a function that loads one.
func withPrelude(t *testing.T, tier tier) (sandbox, func(src string) lua51.Value) {
	t.Helper()
	s := tier.sandbox()
	// An object is over a table, so that PUC Lua can use the table itself.
	s.define("host", func(a lua51.Args) []lua51.Value { return a.Give(record{vm: s.VM, members: a.Get(1).Table()}.value()) })
	load := func(name, src string) lua51.Value {
		chunk, err := s.Load(name, []byte(src), s.globals)
		if err != nil {
			t.Fatalf("%v in\n%s", err, src)
		}
		return chunk
	}
	if _, err := s.Call(load("prelude.lua", prelude)); err != nil {
		t.Fatal(err)
	}
	return s, func(src string) lua51.Value { return load("m.lua", src) }
}

func compareOn(t *testing.T, tier tier, sources, wanted []string, report func(i int, got, want string)) {
	t.Helper()
	s, load := withPrelude(t, tier)
	for i, src := range sources {
		s.SetBudget(100_000_000)
		output, err := s.Call(s.global("run"), load(src))
		if err != nil {
			t.Fatalf("%v in\n%s", err, src)
		}
		got, want := strings.Split(output.Text()+"\nthe end", "\n"), strings.Split(wanted[i]+"\nthe end", "\n")
		for line := range min(len(got), len(want)) {
			if got[line] != want[line] {
				report(i, tier.name+": "+got[line], want[line])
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
