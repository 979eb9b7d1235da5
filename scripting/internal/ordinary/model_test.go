package ordinary

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/scripting"
	"github.com/tnxrun/tnx/storage"
)

const usualPrograms, gameTicks = 20, 24

var (
	programs = flag.Uint64("programs", usualPrograms, "how many random mods to play")
	first    = flag.Uint64("first", 0, "the seed of the first random mod")
)

// reference returns the state line that PUC Lua 5.1 prints in each tick.
func reference(t *testing.T, m mod) []string {
	t.Helper()
	path, err := exec.LookPath("lua5.1")
	if err != nil {
		if os.Getenv("TNX_REQUIRE_REFERENCE") != "" {
			t.Fatal(err)
		}
		t.Skip("lua5.1 is not installed")
	}
	var stdin, stderr bytes.Buffer
	for name, text := range m {
		fmt.Fprintf(&stdin, "--file %s\n%s\n", name, text)
	}
	fmt.Fprintf(&stdin, "--play %d\n", gameTicks)
	command := exec.CommandContext(t.Context(), path, "testdata/driver.lua")
	command.Stdin, command.Stderr = &stdin, &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("lua5.1: %v: %s", err, &stderr)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

// A frame is all that can be seen of a tick that has just ended.
type frame struct {
	printed            []string
	checksum, tickHash uint64
	save               []byte
}

func (w *world) frame(t *testing.T) frame {
	return frame{w.printed, w.Checksum(), w.TickHash(), w.save(t)}
}

// differences names what is not the same.
func (f frame) differences(want frame) (names []string) {
	for name, same := range map[string]bool{
		"lines": slices.Equal(f.printed, want.printed), "Checksum": f.checksum == want.checksum,
		"TickHash": f.tickHash == want.tickHash, "save": bytes.Equal(f.save, want.save),
	} {
		if !same {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// record plays a mod straight through, and returns a frame for each tick from 0.
func (m mod) record(t *testing.T) []frame {
	w := m.start(t, nil, scripting.Plugin{})
	frames := []frame{w.frame(t)}
	for range gameTicks {
		w.step(t)
		frames = append(frames, w.frame(t))
	}
	return frames
}

// againstReference describes the first tick in which PUC Lua prints another state, if there is one.
func againstReference(t *testing.T, m mod, frames []frame) string {
	lines := reference(t, m)
	for tick := 1; tick <= gameTicks; tick++ {
		if got := frames[tick].printed; len(got) != 2 || got[0] != lines[tick-1] {
			return fmt.Sprintf("tick %d prints %q, and in PUC Lua %q", tick, got, lines[tick-1])
		}
	}
	return ""
}

// disturb plays a mod with rewinds and loads, some into the interpreter. It describes the first difference from the frames, if there is one.
func (m mod) disturb(t *testing.T, seed uint64, frames []frame, counts map[string]int) string {
	rng, w := rand.New(rand.NewPCG(seed, 1)), m.start(t, nil, scripting.Plugin{})
	var events []string
	// A world that has been loaded has no TickHash of its own for the tick that it starts with.
	var loadedAt, furthest storage.Tick
	for w.Tick() < gameTicks {
		oldest, newest := w.Window()
		event := "step"
		switch roll := rng.IntN(16); {
		case roll < 2 && max(oldest, loadedAt) < newest:
			event = "rewind"
			must(t, w.Rewind(max(oldest, loadedAt, newest-1-storage.Tick(rng.IntN(5)))))
		case roll == 2:
			event, loadedAt, furthest = "load", w.Tick(), w.Tick()
			w = m.start(t, w.save(t), scripting.Plugin{Audit: rng.IntN(3) / 2})
		default:
			w.step(t)
		}
		counts[event]++
		events = append(events, fmt.Sprint(event, " to ", w.Tick()))
		got, want := w.frame(t), frames[w.Tick()]
		// A tick that is redone prints nothing, but the mod also keeps its lines in state.
		if w.Tick() <= furthest {
			got.printed = want.printed
		}
		furthest = max(furthest, w.Tick())
		if w.Tick() == loadedAt {
			want.tickHash = want.checksum
		}
		if names := got.differences(want); names != nil {
			return fmt.Sprintf("these differ: %v, after %s", names, strings.Join(events, ", "))
		}
	}
	return ""
}

func TestRandomModsSurviveRewindsAndSaves(t *testing.T) {
	counts := map[string]int{}
	for seed := *first; seed < *first+*programs; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m := generate(seed)
			if *programs == 1 {
				t.Log(m)
			}
			frames := m.record(t)
			if d := m.disturb(t, seed, frames, counts); d != "" {
				t.Error(d)
			}
			if d := againstReference(t, m, frames); d != "" {
				t.Error(d)
			}
			counts["mod"]++
		})
	}
	t.Log(counts)
	if counts["mod"] >= usualPrograms && (counts["rewind"] == 0 || counts["load"] == 0) {
		t.Error("the mods were not both rewound and loaded")
	}
}

func TestTheComparisonsNoticeSmallDifferences(t *testing.T) {
	with := func(statement string) mod {
		m := maps.Clone(generate(0))
		m["main.lua"] = strings.Replace(m["main.lua"], "function Game:update()", `local hidden, extra = 0, {}
function Game:update() pool.extra = extra `+statement, 1)
		return m
	}
	const original = "hidden = 1 extra.a = 1 extra.b = 2"
	frames := with(original).record(t)
	for statement, want := range map[string]string{
		"hidden = 2 extra.a = 1 extra.b = 2": "[Checksum TickHash save]",
		"hidden = 1 extra.b = 2 extra.a = 1": "[Checksum TickHash lines save]",
	} {
		if d := with(statement).disturb(t, 0, frames, map[string]int{}); !strings.Contains(d, want) {
			t.Errorf("%q gave %q, want %s", statement, d, want)
		}
	}
	if againstReference(t, with("extra.a = 1 extra.b = 3"), frames) == "" {
		t.Error("PUC Lua agrees with a run of another program")
	}
}
