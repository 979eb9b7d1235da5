package heap

import (
	"testing"

	"pgregory.net/rapid"
)

func TestFreeTablesAgainstModel(t *testing.T) {
	reached := map[string]bool{}
	rapid.Check(t, func(t *rapid.T) {
		m := newModel(reached)
		m.construct(t)
		actions := m.actions()
		actions[""], actions["construct"], actions["push"], actions["extend"], actions["clone"] = m.check, m.construct, m.push, m.extend, m.clone
		t.Repeat(actions)
	})
	requireReached(t, reached, "pushed", "extended", "cloned")
}

// construct starts afresh as a constructor does: with slots, some keyed items and then a list.
func (m *model) construct(t *rapid.T) {
	texts, list := spelt[:rapid.IntRange(0, 9).Draw(t, "slots")], rapid.SliceOfN(values, 0, 9).Draw(t, "list")
	m.table, m.content, m.inserted = m.names.Shape(Unordered, texts...).NewTable(len(list)), map[any]any{}, nil
	for i, text := range texts {
		m.table.Slots()[i] = Bool(true)
		m.record(text, true)
	}
	for _, index := range rapid.SliceOfN(rapid.IntRange(1, 12), 0, 3).Draw(t, "keyed") {
		m.set(float64(index), "keyed")
	}
	var items []Value
	for i, v := range list {
		items = append(items, valueOf(v))
		m.record(float64(i+1), v)
	}
	m.table.SetList(1, items)
}

func (m *model) push(*rapid.T) {
	if m.table.Push(Bool(true)) {
		m.record(float64(m.table.Len()), true)
		m.reach("pushed", true)
	}
}

func (m *model) extend(t *rapid.T) {
	name, shape := m.names.Intern(rapid.SampledFrom(spelt).Draw(t, "name")), m.table.Shape()
	if shape.Slot(name.Value) < 0 && len(shape.Keys()) < MaxSlots && m.table.Extend(shape.with(name), Bool(true)) {
		m.record(name.Text(), true)
		m.reach("extended", true)
	}
}

// clone goes on with a copy, after clearing the original so that any sharing would show.
func (m *model) clone(t *rapid.T) {
	original := m.table
	if original.Hashed() {
		t.Skip("it cannot be cloned")
	}
	m.table = original.Clone(Unordered)
	m.reach("cloned", true)
	for key := range m.content {
		original.Set(valueOf(key), Number(-99))
	}
}

// Whether a name has a slot depends on what has been compiled, so it must never show.
func TestNextAfterAKeyThatWasNeverThere(t *testing.T) {
	for slots := range 4 {
		texts := []string{"a", "b", "c"}
		table := NewNames().Shape(Unordered, texts[:slots]...).NewTable(0)
		for _, text := range texts {
			table.Set(String(text), Bool(true))
		}
		if key, _ := table.Next(String("absent")); key.Text() != "b" {
			t.Errorf("with %d slots the next key is %v, want b", slots, plain(key))
		}
	}
}
