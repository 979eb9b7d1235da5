package luaprof

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/google/pprof/profile"
)

// samples writes a profile, and describes what pprof's own reader finds in it.
func samples(t *testing.T, p *Profile) (described []string) {
	t.Helper()
	var file bytes.Buffer
	if err := p.Write(&file); err != nil {
		t.Fatal(err)
	}
	read, err := profile.Parse(&file)
	if err != nil {
		t.Fatal(err)
	}
	for _, sample := range read.Sample {
		text := fmt.Sprint(sample.Value)
		for _, location := range sample.Location {
			line := location.Line[0]
			text += fmt.Sprintf(" < %s %s:%d", line.Function.Name, line.Function.Filename, line.Line)
		}
		described = append(described, text)
	}
	return described
}

func TestSamplesAddUpByStack(t *testing.T) {
	var p Profile
	if got := samples(t, &p); got != nil {
		t.Errorf("an empty profile has %q", got)
	}
	stack := []Frame{{"length", "vec.lua", 2}, {"update", "bird.lua", 7}}
	p.Add(stack, 10)
	p.Add(stack, 20)
	p.Add(stack[1:], 1)
	p.Add(nil, 1000)
	stack[0].Line = 3
	p.Add(stack, 5)
	p.Add([]Frame{{"", "bird.lua", 9}}, 4)
	want := []string{
		"[1 1] < update bird.lua:7",
		"[2 30] < length vec.lua:2 < update bird.lua:7",
		"[1 5] < length vec.lua:3 < update bird.lua:7",
		"[1 4] < anonymous bird.lua:9",
	}
	if got := samples(t, &p); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if n := testing.AllocsPerRun(10, func() { p.Add(stack, 1) }); n > 0 {
		t.Errorf("a known stack took %v allocations", n)
	}
}

func TestNamesakesStayApart(t *testing.T) {
	var p Profile
	for _, f := range []Frame{{"f", "/mods/a/m.lua", 1}, {"f", "/mods/ab/m.lua", 1}, {"g", "/mods/a/m.lua", 2}, {"g", "bundled/m.lua", 2}} {
		p.Add([]Frame{f}, 1)
	}
	want := []string{
		"[1 1] < f (a/m.lua) /mods/a/m.lua:1",
		"[1 1] < f (ab/m.lua) /mods/ab/m.lua:1",
		"[1 1] < g (/mods/a/m.lua) /mods/a/m.lua:2",
		"[1 1] < g (bundled/m.lua) bundled/m.lua:2",
	}
	if got := samples(t, &p); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
