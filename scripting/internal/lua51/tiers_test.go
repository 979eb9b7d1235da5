package lua51_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// transcript runs a module's function once it is frozen. It returns all that could be seen
// of that, with the instructions spent at each step, and how many were spent in all.
func transcript(t *testing.T, tier tier, src string, budget int) (lines []string, spent int) {
	t.Helper()
	s, load := withPrelude(t, tier)
	fuel := 150
	s.define("out", func(a lua51.Args) []lua51.Value {
		line := fmt.Sprint(s.Spent())
		for _, v := range a.Values {
			line += " " + shown(v, 2)
		}
		lines = append(lines, line)
		return nil
	})
	s.define("burn", func(lua51.Args) []lua51.Value {
		fuel--
		if fuel < 0 {
			s.Raise("out of fuel", "")
		}
		return nil
	})
	fn, err := s.Call(load(src))
	if err != nil {
		t.Fatal(err)
	}
	s.Freeze(fn)
	s.SetBudget(budget)
	_, err = s.Call(fn, lua51.Integer(1), lua51.Nil, lua51.Integer(4))
	if e, ok := errors.AsType[*lua51.Error](err); ok {
		return append(lines, fmt.Sprint(describe(e), e.Trace)), s.Spent()
	}
	return append(lines, "the end"), s.Spent()
}

// shown writes a value without running any script. The order of a table's keys is part of it.
func shown(v lua51.Value, depth int) string {
	switch t := v.Table(); {
	case t != nil && depth > 0:
		var entries []string
		for key, item := range t.All() {
			entries = append(entries, shown(key, 0)+"="+shown(item, depth-1))
		}
		return fmt.Sprint(t.Len(), entries)
	case v.IsNumber():
		return fmt.Sprint(v.Float())
	}
	return fmt.Sprint(lua51.TypeName(v), v.Truth(), v.Text())
}

func firstDifference(got, want []string) string {
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return fmt.Sprintf("line %d\n got: %.600s\nwant: %.600s", i, got[i], want[i])
		}
	}
	return ""
}

// Results, errors, traces and charges must all agree, and so must where a budget runs out.
func TestTiersAgreeOnRandomModules(t *testing.T) {
	t.Run("any", func(t *testing.T) { compareTiers(t, generateModule) })
	t.Run("vectors", func(t *testing.T) { compareTiers(t, generateVectors) })
}

func compareTiers(t *testing.T, generate func(seed uint64) string) {
	const ample = 1_000_000
	endings := map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*programs/3+1; seed++ {
		src := generate(seed)
		_, whole := transcript(t, interpreter, src, ample)
		for _, budget := range []int{ample, int(seed) * 7919 % (whole + 1)} {
			want, _ := transcript(t, interpreter, src, budget)
			for _, tier := range tiers[1:] {
				got, _ := transcript(t, tier, src, budget)
				if d := firstDifference(got, want); d != "" {
					t.Fatalf("seed %d, budget %d, %s: %s\n%s", seed, budget, tier.name, d, src)
				}
			}
			switch last := want[len(want)-1]; {
			case strings.Contains(last, "internal error"):
				t.Fatalf("seed %d: %s", seed, last)
			case strings.Contains(last, "its budget"):
				endings["budget"]++
			case last == "the end":
				endings["result"]++
			default:
				endings["error"]++
			}
		}
	}
	t.Log(endings)
	if *programs > 100 && len(endings) != 3 {
		t.Errorf("the programs ended only in %v", endings)
	}
}

// Inlined calls count towards the limit on depth as real ones do.
func TestTiersOverflowAtTheSamePlace(t *testing.T) {
	const helpers = `
local function leaf(n) return n + 1 end
local function twig(n) return (leaf(n)) end
local function hop(f, n) return f(n) end
local f
`
	for _, body := range []string{
		`function f(n) out(twig(n)) return 1 + f(n + 1) end`,
		`function f(n) out(n) return 1 + hop(f, twig(n)) end`,
		`function f(n) out(n) return setmetatable({}, {__add = function() return (hop(f, twig(n))) end}) + 1 end`,
		`function f(n, ...) out(n) return 1 + hop(function() return f(twig(n), unpack({}, 1, 900)) end) + select("#", ...) end`,
	} {
		src := helpers + body + "\nreturn f"
		want, _ := transcript(t, interpreter, src, 1<<30)
		got, _ := transcript(t, tiers[1], src, 1<<30)
		if d := firstDifference(got, want); d != "" || !strings.Contains(want[len(want)-1], "stack overflow") {
			t.Errorf("%s: %s; it ended with %.100s", body, d, want[len(want)-1])
		}
	}
}
