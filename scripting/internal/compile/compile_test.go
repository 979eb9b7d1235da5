package compile

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// listing returns the program of a hook that has no obstacle.
func listing(t *testing.T, body string) string {
	t.Helper()
	hook := compileHook(t, body)
	for _, o := range hook.Obstacles {
		t.Fatalf("%s: it %s", body, o.Reason)
	}
	return hook.Program.String()
}

func TestABranchBecomesAMask(t *testing.T) {
	const want = `
above.float      m2 = Body.X, 0
skip             unless m2
  load.scalar      1
  store.float      Body.Y' if m2
load.scalar      2
store.float      Body.X'
end
`
	if got := listing(t, `if b.X > 0 then b.Y = 1 end b.X = 2`); "\n"+got != want {
		t.Errorf("the listing is\n%s\nwant%s", got, want)
	}
}

func TestAbstractionsCostNothing(t *testing.T) {
	for name, c := range map[string]struct{ body, plain string }{
		"a call":           {`local function twice(v) return v * 2 end b.X = twice(b.Y)`, `b.X = b.Y * 2`},
		"a loop":           {`for i = 2, 3 do b.X = b.X * b.Y + i end`, `b.X = b.X * b.Y + 2; b.X = b.X * b.Y + 3`},
		"a table":          {`local v = { x = b.X, y = b.Y }; b.X = v.x * v.y`, `b.X = b.X * b.Y`},
		"a dead branch":    {`if 1 > 2 then absent(b.X) end b.Y = b.X`, `b.Y = b.X`},
		"an empty branch":  {`if b.X > 0 then if b.Y > 0 then local _ = 1 end end b.Y = 3`, `b.Y = 3`},
		"varargs":          {`local function second(_, v) return v end b.X = (function(...) return second(...) end)(1, b.Y)`, `b.X = b.Y`},
		"a value of cases": {`local v = b.X > 0 and 2; if v then b.Y = v end`, `if b.X > 0 then b.Y = 2 end`},
	} {
		if got, want := listing(t, c.body), listing(t, c.plain); got != want {
			t.Errorf("%s: the listing is\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestObstacles(t *testing.T) {
	for body, c := range map[string]struct {
		wide bool
		want []string
	}{
		"b.X = 1\nabsent(b.X)":                              {false, []string{"2: calls absent, which is nil"}},
		"if b.X > 9 then\nabsent(b.X) end":                  {true, []string{"2: calls absent, which is nil"}},
		"absent(1)\nb.X = 'a'":                              {false, []string{"1: calls absent, which is nil", `2: stores the string "a" in Body.X`}},
		"for _ = 1, 3 do absent(1) end":                     {false, []string{"1: calls absent, which is nil"}},
		"while b.X > 0 do b.X = b.X - 1 end":                {true, []string{"1: goes round a while or repeat loop"}},
		"for _ = 1, 64 do b.X = b.X * b.Y end":              {true, nil},
		"for _ = 1, 65 do b.X = b.X * b.Y end":              {false, []string{"1: has a for loop of more than 64 rounds"}},
		"if b.X > 9 then error('at ' .. tostring(b.X)) end": {true, nil},
	} {
		hook := compileHook(t, body)
		var got []string
		for _, o := range hook.Obstacles {
			got = append(got, fmt.Sprintf("%d: %s", o.Line, o.Reason))
		}
		if wide := hook.Program != nil; wide != c.wide || !slices.Equal(got, c.want) {
			t.Errorf("%q: wide is %v, with %q; want %v, with %q", body, wide, got, c.wide, c.want)
		}
	}
}

func TestAMisspeltFieldIsAMistake(t *testing.T) {
	obstacles := compileHook(t, `b.X = b.y`).Obstacles
	if len(obstacles) != 1 || obstacles[0].Mistake == nil || !strings.Contains(obstacles[0].Reason, "b.y") {
		t.Errorf("got %+v", obstacles)
	}
}
