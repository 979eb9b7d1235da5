package state

import (
	"iter"

	"github.com/tidwall/btree"
)

// A Table maps keys to values. A key that is absent reads as nil.
type Table struct {
	journal *Journal
	born    epoch
	entries *btree.BTreeG[*entry] // nil until the first store
	// length is the largest n such that the keys 1 to n are all present.
	length int
}

type entry struct {
	key, value Value
	// noted is the last epoch whose journal has the value from before it.
	noted epoch
}

func byKey(a, b *entry) bool { return a.key.less(&b.key) }

// Value returns the table as a value.
func (t *Table) Value() Value { return Value{kind: KindTable, table: t} }

// Journal returns the journal that the table was made by.
func (t *Table) Journal() *Journal { return t.journal }

// Len returns the length of the list that starts at key 1.
func (t *Table) Len() int { return t.length }

// Size returns the number of keys.
func (t *Table) Size() int {
	if t.entries == nil {
		return 0
	}
	return t.entries.Len()
}

// Get returns the value at a key.
func (t *Table) Get(key Value) Value {
	if e := t.find(key); e != nil {
		return e.value
	}
	return Value{}
}

// Set stores a value, or with nil removes the key. It panics if the key cannot
// be one, or if the value is a table of another journal.
func (t *Table) Set(key, value Value) {
	j := t.journal
	if !key.CanBeKey() || value.table != nil && value.table.journal != j {
		panic("state: invalid key, or a table of another journal")
	}
	e := t.find(key)
	var old Value
	if e != nil {
		old = e.value
	}
	if old == value {
		return
	}
	if t.born != j.epoch && (e == nil || e.noted != j.epoch) {
		j.changes = append(j.changes, change{t, key, old})
	}
	if e = t.put(e, key, value); e != nil {
		e.noted = j.epoch
	}
}

// Next returns the first key after the given one and its value, or nil at the
// end. It starts from nil, and the given key need not be present.
func (t *Table) Next(after Value) (key, value Value) {
	if t.entries == nil {
		return key, value
	}
	t.journal.probe.key = after
	t.entries.Ascend(&t.journal.probe, func(e *entry) bool {
		if e.key != after {
			key, value = e.key, e.value
		}
		return e.key == after
	})
	return key, value
}

// All yields the keys and values in order. The table may change meanwhile.
func (t *Table) All() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		for key, value := t.Next(Value{}); key.kind != KindNil && yield(key, value); {
			key, value = t.Next(key)
		}
	}
}

func (t *Table) find(key Value) *entry {
	if t.entries == nil || !key.CanBeKey() {
		return nil
	}
	t.journal.probe.key = key
	e, _ := t.entries.Get(&t.journal.probe)
	return e
}

// put stores without journalling, given the key's entry if it has one. It returns
// the entry that the key has afterwards.
func (t *Table) put(e *entry, key, value Value) *entry {
	index := key.Number()
	switch {
	case value.kind == KindNil:
		if e != nil {
			t.entries.Delete(e)
		}
		if index >= 1 && index <= float64(t.length) && index == float64(int(index)) {
			t.length = int(index) - 1
		}
		return nil
	case e != nil:
		e.value = value
		return e
	case t.entries == nil:
		t.entries = btree.NewBTreeGOptions(byKey, btree.Options{NoLocks: true})
	}
	e = &entry{key: key, value: value}
	t.entries.Set(e)
	if index == float64(t.length+1) {
		for t.length++; t.find(Number(float64(t.length+1))) != nil; {
			t.length++
		}
	}
	return e
}
