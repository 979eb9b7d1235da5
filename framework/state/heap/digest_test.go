package heap

import (
	"fmt"
	"maps"
	"testing"

	"pgregory.net/rapid"
)

// Two runs of a few writes to two tables that look alike have the same digest just if they leave the same state.
func TestOrderedDigestsFollowTheNetChange(t *testing.T) {
	var writes []func(*world)
	for r := range ref(baseTables) {
		for _, key := range []any{2.0, 3.0, 50.0, spelt[0], spelt[1], spelt[2], "unspelt", ref(0)} {
			for _, v := range []any{nil, 1.0, ref(1)} {
				writes = append(writes, func(w *world) { w.set(r, key, v) })
			}
		}
		writes = append(writes, func(w *world) { w.setMeta(r, nil) }, func(w *world) { w.setMeta(r, ref(0)) }, func(w *world) { w.setCell(r) })
	}
	writes = append(writes, func(w *world) { w.setCell(nil) })
	for _, sealed := range []bool{false, true} {
		states, digests := map[uint64]string{}, map[string]uint64{}
		for i := range len(writes) * len(writes) {
			w := newWorld(spelt[:2])
			for r := range ref(baseTables) {
				w.set(r, 1.0, 1.0)
				w.set(r, spelt[0], 1.0)
			}
			w.start(sealed)
			w.tick()
			writes[i/len(writes)](w)
			writes[i%len(writes)](w)
			state := fmt.Sprintf("%#v", w.plain(w.cell.Value))
			for r := range ref(baseTables) {
				state += fmt.Sprint(w.tables[r].Len(), w.plain(w.tables[r].MetaValue()), fmt.Sprintf("%v", typed(w.items(r))))
			}
			digest, _ := w.tick()
			if other, met := states[digest]; met && other != state {
				t.Fatalf("one digest stands for both\n%s\n%s", state, other)
			}
			if other, met := digests[state]; met && other != digest {
				t.Fatalf("there are two digests for %s", state)
			}
			states[digest], digests[state] = state, digest
		}
	}
}

// typed tells a ref from a number.
func typed(items []item) (texts []string) {
	for _, it := range items {
		texts = append(texts, fmt.Sprintf("%T %[1]v=%T %[2]v", it.key, it.value))
	}
	return texts
}

func TestGarbageIsNotInTheDigest(t *testing.T) {
	wasteful := func(w *world) {
		storing(3, "garbage")(w)
		w.setCell(ref(3))
		w.setCell(nil)
		storing(2, "a")(w)
	}
	write := func(w *world) { w.set(2, "a", 5.0) }
	if digestAfter(wasteful) != digestAfter(storing(2, "a")) || digestAfter(wasteful, write) != digestAfter(storing(2, "a"), write) {
		t.Error("a table that was stored and dropped has changed a digest")
	}
}

// The digest of any writes to an unordered table is that of the net change, made to a table with no past.
func TestUnorderedDigestsAgainstModel(t *testing.T) {
	digestOf := func(before, after map[any]any) uint64 {
		var journal Journal
		table := journal.NewTable(0)
		table.SetID(1)
		for key, v := range before {
			table.Set(valueOf(key), valueOf(v))
		}
		journal.Mark()
		for _, keys := range []map[any]any{before, after} {
			for key := range keys {
				if before[key] != after[key] {
					table.Set(valueOf(key), valueOf(after[key]))
				}
			}
		}
		return journal.Digest()
	}
	rapid.Check(t, func(t *rapid.T) {
		h := &history{model: newModel(map[string]bool{})}
		h.journal.Use(h.names)
		h.table = h.journal.NewTable(0)
		h.table.SetID(1)
		h.mark(t)
		actions := h.actions()
		actions["undo"] = h.undo
		actions["mark"] = func(t *rapid.T) {
			before, got := h.moments[len(h.moments)-1].content, h.journal.Digest()
			if want := digestOf(before, h.content); got != want {
				t.Fatalf("the digest is %x, and that of the net change is %x", got, want)
			}
			other, key := maps.Clone(h.content), plainKeys.Draw(t, "key")
			other[key] = values.Draw(t, "value")
			if other[key] != h.content[key] && digestOf(before, other) == got {
				t.Fatalf("the digest is the same with %v at %v", other[key], key)
			}
			h.mark(t)
		}
		t.Repeat(actions)
	})
}
