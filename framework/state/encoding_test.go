package state_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/state"
)

func TestEncodingIsCanonical(t *testing.T) {
	var j state.Journal
	table := func(pairs ...state.Value) state.Value {
		made := j.NewTable()
		for i := 0; i < len(pairs); i += 2 {
			made.Set(pairs[i], pairs[i+1])
		}
		return made.Value()
	}
	a, b, shared, cycle := state.String("a"), state.String("b"), table(), table()
	cycle.Table().Set(a, cycle)
	classes := [][]state.Value{
		{table(), table(a, b, a, state.Value{})},
		{table(a, a, b, b), table(b, b, a, a)},
		{table(a, state.Number(0)), table(a, state.Number(math.Copysign(0, -1)))},
		{table(a, state.Number(math.NaN())), table(a, state.Number(math.Float64frombits(0xfff8<<48)))},
		{table(a, state.Number(1))}, {table(a, state.Bool(true))}, {table(a, state.Entity(1))},
		{table(a, b)}, {table(state.String("ab"), state.String(""))},
		{table(a, shared, b, shared)}, {table(a, table(), b, table())},
		{cycle}, {table(a, cycle)},
	}
	classOf := map[string]int{}
	for i, class := range classes {
		for _, v := range class {
			classOf[string(v.Table().AppendCanonical(nil))] = i
		}
		if len(classOf) != i+1 {
			t.Fatalf("the first %d classes have %d encodings", i+1, len(classOf))
		}
	}
}

// largeTable has long runs of each thing that an encoding holds.
func largeTable() *state.Table {
	var j state.Journal
	root := j.NewTable()
	add := func(v state.Value) { root.Set(state.Number(float64(root.Len()+1)), v) }
	for i := range 100_000 {
		add(state.Number(float64(i)))
	}
	for range 500 {
		add(j.NewTable().Value())
	}
	for _, length := range []int{0, 1, 4095, 4096, 4097, 8192, 1 << 20} {
		add(state.String(strings.Repeat("abc", length)[:length]))
	}
	add(state.Bool(true))
	add(state.Entity(1))
	add(root.Value())
	return root
}

func TestWrittenEncodingIsTheAppendedOne(t *testing.T) {
	for _, table := range []*state.Table{new(state.Journal).NewTable(), largeTable()} {
		var written bytes.Buffer
		if err := table.WriteCanonical(&written); err != nil {
			t.Fatal(err)
		}
		if want := table.AppendCanonical(nil); !bytes.Equal(written.Bytes(), want) {
			t.Errorf("the %d bytes written differ from the %d appended", written.Len(), len(want))
		}
	}
}

func TestWritingAnEncodingTakesLittleMemory(t *testing.T) {
	table := largeTable()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := table.WriteCanonical(io.Discard)
	runtime.ReadMemStats(&after)
	if got, most := after.TotalAlloc-before.TotalAlloc, uint64(256<<10); err != nil || got > most {
		t.Errorf("allocated %d bytes with error %v, want at most %d", got, err, most)
	}
}

// A flakyWriter fails its first write, and counts them all.
type flakyWriter struct{ writes int }

func (w *flakyWriter) Write(p []byte) (int, error) {
	w.writes++
	if w.writes == 1 {
		return 0, io.ErrClosedPipe
	}
	return len(p), nil
}

func TestWritingAnEncodingStopsAtAnError(t *testing.T) {
	var w flakyWriter
	if err := largeTable().WriteCanonical(&w); !errors.Is(err, io.ErrClosedPipe) || w.writes != 1 {
		t.Errorf("got %v after %d writes, want %v after 1", err, w.writes, io.ErrClosedPipe)
	}
}
