package heap

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tnxrun/tnx/storage"
)

// A model is a table beside a map that should have the same content. Keys and values are
// a float64, a string, a bool or a storage.Handle.
type model struct {
	names   *Names
	table   *Table
	content map[any]any
	// inserted has each key that is no index, in the order that it was first given a value.
	inserted []any
	// reached notes the states that the table has been seen in.
	reached map[string]bool
}

// spelt is more names than a shape has slots.
var spelt = func() (texts []string) {
	for i := range MaxSlots + 4 {
		texts = append(texts, fmt.Sprint("name", i*7%40))
	}
	return texts
}()

var (
	indexes = rapid.OneOf(rapid.IntRange(1, 6), rapid.IntRange(1, 3*leastPacked), rapid.Just(MaxList-1))
	values  = rapid.SampledFrom([]any{nil, nil, 0.0, 1.5, -7.0, "text", false, storage.Handle(9)})
	oddKeys = rapid.SampledFrom([]any{
		0.0, -1.0, 0.5, 2.5, 70.5, float64(MaxList), math.Inf(1), math.Inf(-1),
		"", "1", "name", "unspelt", false, true, storage.Handle(1), storage.Handle(1 << 40),
	})
)

func newModel(reached map[string]bool) *model {
	m := &model{names: NewNames(), content: map[any]any{}, reached: reached}
	for _, text := range spelt {
		m.names.Intern(text)
	}
	return m
}

// valueOf gives a string memory of its own, as one that a script has computed would have.
func valueOf(x any) Value {
	switch x := x.(type) {
	case float64:
		return Number(x)
	case string:
		return String(strings.Clone(x))
	case bool:
		return Bool(x)
	case storage.Handle:
		return Handle(x)
	}
	return Value{}
}

func plain(v Value) any {
	switch v.Kind() {
	case KindNumber:
		return v.Float()
	case KindString:
		return v.Text()
	case KindBool:
		return v.Truth()
	case KindEntity:
		return storage.Handle(v.Payload())
	}
	return nil
}

func isIndex(key any) bool {
	f, ok := key.(float64)
	return ok && f >= 1 && f < MaxList && f == math.Floor(f)
}

// record changes only the model.
func (m *model) record(key, v any) {
	if v == nil {
		delete(m.content, key)
		return
	}
	m.content[key] = v
	if !isIndex(key) && !slices.Contains(m.inserted, key) {
		m.inserted = append(m.inserted, key)
	}
}

func (m *model) set(key, v any) {
	m.table.Set(valueOf(key), valueOf(v))
	m.record(key, v)
}

// actions are what can be done to any table.
func (m *model) actions() map[string]func(*rapid.T) {
	return map[string]func(*rapid.T){
		"item":  func(t *rapid.T) { m.set(float64(indexes.Draw(t, "index")), values.Draw(t, "value")) },
		"other": func(t *rapid.T) { m.set(oddKeys.Draw(t, "key"), values.Draw(t, "value")) },
		"names": m.setNames, "fill": m.fill, "append": m.append, "pop": m.pop, "dequeue": m.dequeue, "prune": m.prune,
	}
}

func (m *model) setNames(t *rapid.T) {
	first, v, byName := rapid.IntRange(0, len(spelt)-1).Draw(t, "first"), values.Draw(t, "value"), rapid.Bool().Draw(t, "by name")
	for i := range rapid.SampledFrom([]int{1, 3, len(spelt)}).Draw(t, "count") {
		text := spelt[(first+i)%len(spelt)]
		if byName {
			m.table.SetField(m.names.Intern(text), valueOf(v))
			m.record(text, v)
		} else {
			m.set(text, v)
		}
	}
}

// fill stores at evenly spaced numbers, which a step of a half takes into the hash part too.
func (m *model) fill(t *rapid.T) {
	first, step, v := indexes.Draw(t, "first"), rapid.SampledFrom([]float64{1, -1, 2, 5, 0.5}).Draw(t, "step"), values.Draw(t, "value")
	for i := range rapid.IntRange(2, 2*leastPacked).Draw(t, "count") {
		m.set(float64(first)+float64(i)*step, v)
	}
}

func (m *model) append(t *rapid.T) {
	for i := range rapid.SampledFrom([]int{1, 5, 2 * leastPacked}).Draw(t, "count") {
		m.set(float64(m.table.Len()+1), float64(i))
	}
}

func (m *model) pop(t *rapid.T) {
	for range min(rapid.SampledFrom([]int{1, 5, 1000}).Draw(t, "count"), m.table.Len()) {
		m.set(float64(m.table.Len()), nil)
	}
}

func (m *model) dequeue(t *rapid.T) {
	kept, hashed := rapid.IntRange(0, 3).Draw(t, "kept"), m.table.Hashed()
	for i, last := kept+1, m.table.Len()-rapid.IntRange(1, 20).Draw(t, "left"); i <= last; i++ {
		m.set(float64(i), nil)
	}
	m.reach("scattered", !hashed && m.table.Hashed())
}

// prune clears keys in the middle of an iteration, which must still visit each once.
func (m *model) prune(t *rapid.T) {
	next := m.table.NextSorted
	if m.table.Free() {
		next = m.table.Next
	}
	every, size, visited := rapid.IntRange(1, 3).Draw(t, "every"), len(m.content), 0
	for key, _ := next(Value{}); !key.IsNil(); key, _ = next(key) {
		visited++
		if visited%every == 0 {
			m.set(plain(key), nil)
		}
	}
	if visited != size {
		t.Fatalf("visited %d keys of %d", visited, size)
	}
}

func (m *model) reach(state string, is bool) { m.reached[state] = m.reached[state] || is }

func (m *model) noteParts() {
	table := m.table
	m.reach("packed", len(table.Packed()) > 0)
	m.reach("holes", !table.Solid())
	m.reach("full shape", len(table.slots) == MaxSlots)
	if r := table.rest; r != nil {
		m.reach("far", r.far.size() > 0)
		m.reach("other", r.other.size() > 0)
		m.reach("sorted", r.sorted != nil)
	}
}

func (m *model) sortedKeys() []any {
	return slices.SortedFunc(maps.Keys(m.content), func(a, b any) int { return compare(valueOf(a), valueOf(b)) })
}

// walk returns the keys in the order of an iteration, and checks their values.
func (m *model) walk(t *rapid.T, next func(Value) (Value, Value)) (keys []any) {
	for key, v := next(Value{}); !key.IsNil(); key, v = next(key) {
		keys = append(keys, plain(key))
		if want := m.content[plain(key)]; want == nil || plain(v) != want || len(keys) > len(m.content) {
			t.Fatalf("key %d of the iteration is %v with %v, want %v", len(keys), plain(key), plain(v), want)
		}
	}
	return keys
}

func (m *model) check(t *rapid.T) {
	m.noteParts()
	table, sorted := m.table, m.sortedKeys()
	if table.Size() != len(sorted) {
		t.Fatalf("the size is %d, want %d", table.Size(), len(sorted))
	}
	probes := []any{oddKeys.Draw(t, "key"), float64(indexes.Draw(t, "index")), rapid.SampledFrom(spelt).Draw(t, "name")}
	for _, key := range slices.Concat(sorted, probes) {
		if got := plain(table.Get(valueOf(key))); got != m.content[key] {
			t.Fatalf("%v has %v, want %v", key, got, m.content[key])
		}
	}
	for _, text := range spelt {
		if got := plain(table.Field(m.names.Intern(text))); got != m.content[text] {
			t.Fatalf("the field %s has %v, want %v", text, got, m.content[text])
		}
	}
	if n := table.Len(); n > 0 && m.content[float64(n)] == nil || m.content[float64(n+1)] != nil && n+1 < MaxList {
		t.Fatalf("the length %d is not a border", n)
	}
	// What follows leaves caches behind, and the table must also be right without them.
	if rapid.Bool().Draw(t, "iterate") {
		m.checkPrefix(t)
		m.checkSorted(t, sorted, probes)
		m.checkInserted(t)
	}
}

func (m *model) checkPrefix(t *rapid.T) {
	want := 0
	for m.content[float64(want+1)] != nil {
		want++
	}
	if got := m.table.Prefix(); got != want || m.table.Solid() != (want == m.table.Len()) {
		t.Fatalf("the prefix is %d of %d, want %d; solid is %v", got, m.table.Len(), want, m.table.Solid())
	}
}

func (m *model) checkSorted(t *rapid.T, sorted, probes []any) {
	if got := m.walk(t, m.table.NextSorted); !slices.Equal(got, sorted) {
		t.Fatalf("the sorted keys are %v, want %v", got, sorted)
	}
	for _, after := range probes {
		var want any
		if i := slices.IndexFunc(sorted, func(key any) bool { return compare(valueOf(key), valueOf(after)) > 0 }); i >= 0 {
			want = sorted[i]
		}
		if got, _ := m.table.NextSorted(valueOf(after)); plain(got) != want {
			t.Fatalf("%v follows %v, want %v", plain(got), after, want)
		}
	}
}

// checkInserted requires the list in order, then the far items, and in a free table the rest as they were inserted.
func (m *model) checkInserted(t *rapid.T) {
	got := m.walk(t, m.table.Next)
	var want []any
	for i := range m.table.Len() {
		if key := float64(i + 1); m.content[key] != nil {
			want = append(want, key)
		}
	}
	for _, key := range got {
		if isIndex(key) && key.(float64) > float64(m.table.Len()) {
			want = append(want, key)
		}
	}
	if m.table.Free() {
		want = append(want, slices.DeleteFunc(slices.Clone(m.inserted), func(key any) bool { return m.content[key] == nil })...)
	}
	if len(got) != len(m.content) || !slices.Equal(got[:len(want)], want) {
		t.Fatalf("the %d keys are %v, want %d that start %v", len(got), got, len(m.content), want)
	}
}

func requireReached(t *testing.T, reached map[string]bool, states ...string) {
	t.Helper()
	for _, state := range append(states, "packed", "holes", "far", "other", "full shape", "sorted") {
		if !reached[state] {
			t.Errorf("no table reached the state %q", state)
		}
	}
}
