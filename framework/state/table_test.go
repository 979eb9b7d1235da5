package state_test

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tnxrun/tnx/framework/state"
)

// keys is in the order that tables must keep.
var keys = []state.Value{
	state.Number(math.Inf(-1)), state.Number(0), state.Number(1), state.Number(1.5), state.Number(2), state.Number(3),
	state.Number(4), state.String(""), state.String("1"), state.String("a"), state.Bool(false), state.Bool(true),
	state.Entity(1), state.Entity(1 << 40),
}

type content map[state.Value]state.Value

type moment struct {
	mark     state.Mark
	contents []content
	encoding []byte
}

type model struct {
	journal  state.Journal
	tables   []*state.Table
	contents []content
	moments  []moment
}

func TestTablesAgainstModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &model{}
		m.newTable(t)
		t.Repeat(map[string]func(*rapid.T){
			"": m.check, "assign": m.set, "set": m.set, "append": m.push, "drain": m.drain,
			"new": m.newTable, "mark": m.mark, "undo": m.undo, "forget": m.forget,
		})
	})
}

func (m *model) newTable(t *rapid.T) {
	if len(m.tables) == 4 {
		t.Skip("enough tables")
	}
	m.tables, m.contents = append(m.tables, m.journal.NewTable()), append(m.contents, content{})
}

func (m *model) anyTable(t *rapid.T) int { return rapid.IntRange(0, len(m.tables)-1).Draw(t, "table") }

func (m *model) store(i int, key, value state.Value) {
	m.tables[i].Set(key, value)
	m.contents[i][key] = value
	if value.Kind() == state.KindNil {
		delete(m.contents[i], key)
	}
}

func (m *model) set(t *rapid.T) {
	values := append([]state.Value{{}, m.tables[m.anyTable(t)].Value()}, keys...)
	m.store(m.anyTable(t), rapid.SampledFrom(keys).Draw(t, "key"), rapid.SampledFrom(values).Draw(t, "value"))
}

func (m *model) push(t *rapid.T) {
	i := m.anyTable(t)
	m.store(i, state.Number(float64(min(m.tables[i].Len()+1, 4))), state.Bool(true))
}

// drain deletes each key as the walk reaches it.
func (m *model) drain(t *rapid.T) {
	i := m.anyTable(t)
	for key := range m.tables[i].All() {
		m.store(i, key, state.Value{})
	}
	if len(m.contents[i]) > 0 {
		t.Fatalf("the walk missed %v", m.contents[i])
	}
}

func clone(contents []content) (copies []content) {
	for _, c := range contents {
		copies = append(copies, maps.Clone(c))
	}
	return copies
}

func (m *model) mark(*rapid.T) {
	m.moments = append(m.moments, moment{m.journal.Mark(), clone(m.contents), m.tables[0].AppendCanonical(nil)})
}

func (m *model) anyMoment(t *rapid.T) int {
	if len(m.moments) == 0 {
		t.Skip("no mark")
	}
	return rapid.IntRange(0, len(m.moments)-1).Draw(t, "moment")
}

func (m *model) undo(t *rapid.T) {
	i := m.anyMoment(t)
	to := m.moments[i]
	m.journal.Undo(to.mark)
	m.moments, m.tables, m.contents = m.moments[:i+1], m.tables[:len(to.contents)], clone(to.contents)
	if !bytes.Equal(m.tables[0].AppendCanonical(nil), to.encoding) {
		t.Fatal("the encoding did not return")
	}
}

func (m *model) forget(t *rapid.T) {
	m.moments = m.moments[m.anyMoment(t):]
	m.journal.Forget(m.moments[0].mark)
}

func (m *model) check(t *rapid.T) {
	for i, table := range m.tables {
		want := m.contents[i]
		var walked, sorted []state.Value
		for key, value := range table.All() {
			walked = append(walked, key, value)
		}
		for _, key := range keys {
			value, present := want[key]
			if got := table.Get(key); got != value {
				t.Fatalf("%v holds %v, want %v", key, got, value)
			}
			if present {
				sorted = append(sorted, key, value)
			}
		}
		length := 0
		for want[state.Number(float64(length+1))].Kind() != state.KindNil {
			length++
		}
		if !slices.Equal(walked, sorted) || table.Len() != length || table.Size() != len(want) {
			t.Fatalf("got %v with Len %d and Size %d, want %v with Len %d", walked, table.Len(), table.Size(), sorted, length)
		}
	}
}

func TestSetPanicsOnMisuse(t *testing.T) {
	var ours, theirs state.Journal
	table, one := ours.NewTable(), state.Number(1)
	for name, pair := range map[string][2]state.Value{
		"a nil key": {{}, one}, "a NaN key": {state.Number(math.NaN()), one},
		"a table key": {table.Value(), one}, "a foreign table": {one, theirs.NewTable().Value()},
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			table.Set(pair[0], pair[1])
		})
	}
}

func TestNewListKeepsPlacesAfterANil(t *testing.T) {
	values := []state.Value{{}, state.Bool(true), {}, state.Number(4)}
	list := new(state.Journal).NewList(len(values), func(i int) state.Value { return values[i] })
	for i, want := range values {
		if got := list.Get(state.Number(float64(i + 1))); got != want {
			t.Errorf("item %d is a %s, want a %s", i+1, got.Kind(), want.Kind())
		}
	}
}
