package samebits

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/storage"
)

// The first way is the oracle.
var ways = [][]string{
	{"width=scalar", "workers=1"},
	{"simd=off", "workers=1"}, {"simd=auto", "workers=1"},
	{scalarOnly, "workers=1"},
	{"simd=off", "workers=2"}, {"simd=auto", "workers=3"},
}

// scalarOnly stands for scripting.Plugin.ScalarOnly, among the settings of a way.
const scalarOnly = "scalar only"

const ticks = 5

// A moment is all that can be seen of a world after a tick.
type moment struct {
	fault, log     string
	checksum, hash uint64
	destroyed      []storage.Handle
	cells          []cell
}

// A cell is a field of an entity, or with no row its flags.
type cell struct {
	row   *storage.Row
	owner storage.Handle
	value float64
}

func (c cell) String() string {
	if c.row == nil {
		return fmt.Sprintf("entity %d has the flags %#x", c.owner, uint32(c.value))
	}
	return fmt.Sprintf("entity %d has %v = %v", c.owner, c.row, c.value)
}

// A run is one world's history, which ends at the first error.
type run struct {
	moments []moment
	counts
	scalarBecause []string
	listings      string
	scalarOnly    bool
}

func (r *run) failed() bool { return r.moments[len(r.moments)-1].fault != "" }

func play(t *testing.T, m mod, p population, set []string) *run {
	t.Helper()
	r := &run{scalarOnly: slices.Contains(set, scalarOnly)}
	w := m.load(t, set, &p)
	for _, hook := range w.scripts.Hooks() {
		if hook.Wide {
			r.listings += hook.Listing
		} else {
			r.scalarBecause = append(r.scalarBecause, fmt.Sprint(hook.Pos, ": ", hook.Reason))
		}
	}
	reader := w.Store().Reader()
	if err := w.Start(); err != nil {
		t.Fatal(err)
	}
	all := rows(w.App, p.thing)
	for tick := 0; tick < ticks && (tick == 0 || !r.failed()); tick++ {
		reader.Pin()
		if tick%3 != 2 {
			reader.Acknowledge()
		}
		var now moment
		if err := w.Step(); err != nil {
			whole, _ := json.Marshal(diag.From(err))
			now.fault = err.Error() + string(whole)
		}
		now.log, now.checksum, now.destroyed = w.log.String(), w.Checksum(), p.destroyed
		now.hash = w.TickHash()
		w.log.Reset()
		p.destroyed = nil
		for _, s := range reader.Pin().Chunks() {
			for lane := range s.Active().Lanes() {
				now.cells = append(now.cells, cell{nil, s.Handle(lane), float64(s.Flags(lane))})
			}
		}
		for _, h := range p.handles {
			if e, ok := w.Store().Lookup(h); ok {
				for _, row := range all {
					now.cells = append(now.cells, cell{row, h, e.Get(row)})
				}
			}
		}
		r.moments = append(r.moments, now)
	}
	r.counts = countSweeps(w.scripts.Hooks())
	return r
}

// difference describes the first way in which a run departs from the oracle's.
func (r *run) difference(oracle *run) string {
	for i, want := range oracle.moments {
		if d := r.moments[i].difference(want); d != "" {
			return fmt.Sprintf("tick %d: %s", i+1, d)
		}
	}
	return ""
}

func (got moment) difference(want moment) string {
	if got.fault != want.fault {
		return fmt.Sprintf("the error is %q, want %q", got.fault, want.fault)
	}
	if !slices.Equal(got.destroyed, want.destroyed) || len(got.cells) != len(want.cells) {
		return fmt.Sprintf("destroyed %v, want %v", got.destroyed, want.destroyed)
	}
	for i, c := range got.cells {
		if w := want.cells[i]; c.owner != w.owner || c.value != w.value {
			return fmt.Sprintf("%v, want %v", c, w)
		}
	}
	if got.log != want.log {
		return fmt.Sprintf("the deferred calls printed\n%.600s\nwant\n%.600s", got.log, want.log)
	}
	if got.checksum != want.checksum || got.hash != want.hash {
		return "the checksums differ"
	}
	return ""
}

// compare plays a mod in several ways, and returns the runs in which hooks may be wide.
func compare(t *testing.T, m mod, p population, ways [][]string, set ...string) []*run {
	t.Helper()
	var runs []*run
	for _, way := range ways {
		r := play(t, m, p, slices.Concat(set, way))
		runs = append(runs, r)
		if d := r.difference(runs[0]); d != "" {
			t.Fatalf("%v %v: %s\n%s", set, way, d, strings.ReplaceAll(m.String(), prelude, ""))
		}
	}
	return slices.DeleteFunc(runs[1:], func(r *run) bool { return r.scalarOnly })
}

func TestTheComparisonNoticesEachKindOfDifference(t *testing.T) {
	const methods = `function S:a() print("a") end function S:b() print("b") end`
	p := population{count: 20, survivors: 20}
	for _, c := range [][3]string{
		{`self.Look.F = 1`, `self.Look.F = 1 + 2^-23`, "Look.F"},
		{``, `self.Main.I = self.Main.I`, "the flags"},
		{``, `self:destroy()`, "destroyed"},
		{`self:defer("a") self:defer("b")`, `self:defer("b") self:defer("a")`, "deferred"},
		{`error("x")`, `error("y")`, "the error"},
	} {
		got := play(t, modWith(methods, c[0]), p, nil).difference(play(t, modWith(methods, c[1]), p, nil))
		if !strings.Contains(got, c[2]) {
			t.Errorf("%q against %q: the difference is %q, want %q in it", c[0], c[1], got, c[2])
		}
	}
}
