package heap

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// A pairing drives a model and two worlds alike. The subject has all the history. The twin is made
// again from time to time, as a save and a load would, and has other names interned.
type pairing struct {
	model         graphModel
	subject, twin *world
	sealed        bool
	// loading has what went in the base tables before they were in state.
	loading [baseTables][]item
	marks   []pairedMark
	made    ref
	// last is the latest key to be written, which is the likeliest to show a fault if it is written again.
	last        any
	assumptions []assumption
	reached     map[string]bool
}

// A pairedMark is a moment. The twin's mark means nothing once that twin has been replaced.
type pairedMark struct {
	model          graphModel
	clock          int64
	mark, twinMark int
	twin           *world
}

func TestOrderedTablesAgainstModel(t *testing.T) {
	reached := map[string]bool{}
	rapid.Check(t, func(t *rapid.T) {
		p := newPairing(t, reached)
		t.Repeat(map[string]func(*rapid.T){
			"": p.check, "set": p.setOne, "again": p.setAgain, "names": p.setNames, "fill": p.fill, "queue": p.queue,
			"pop": p.pop, "iterate": p.iterate, "create": p.create, "meta": p.setMeta, "cell": p.setCell, "assume": p.assume,
			"mark": p.mark, "mark again": p.mark, "undo": p.undo, "forget": p.forget, "reload": p.reload,
		})
	})
	for _, state := range []string{"gathered", "spilled", "adopted", "ranked slots", "undone", "twin undone", "moved", "dropped", "table key"} {
		if !reached[state] {
			t.Errorf("no table reached the state %q", state)
		}
	}
}

func newPairing(t *rapid.T, reached map[string]bool) *pairing {
	p := &pairing{model: graphModel{tables: map[ref]*orderedModel{}}, sealed: rapid.Bool().Draw(t, "sealed"), made: baseTables, last: true, reached: reached}
	scratch := newWorld(nil)
	for r := range ref(baseTables) {
		p.model.tables[r] = &orderedModel{content: map[any]any{}}
		for range rapid.IntRange(0, 8).Draw(t, "loaded keys") {
			it := item{plainKeys.Draw(t, "key"), values.Draw(t, "value")}
			p.loading[r] = append(p.loading[r], it)
			scratch.set(r, it.key, it.value)
			p.model.tables[r].set(it.key, it.value, scratch.tables[r].Len())
		}
	}
	p.subject, p.twin = p.newWorld(t), p.newWorld(t)
	p.mark(t)
	return p
}

func (p *pairing) newWorld(t *rapid.T) *world {
	w := newWorld(rapid.SampledFrom([][]string{spelt, nil, spelt[1:3], spelt[2:]}).Draw(t, "interned"))
	for r, items := range p.loading {
		for _, it := range items {
			w.set(ref(r), it.key, it.value)
		}
	}
	w.start(p.sealed)
	return w
}

func (p *pairing) reach(state string, is bool) { p.reached[state] = p.reached[state] || is }

func (p *pairing) mark(t *rapid.T) {
	digest, mark := p.subject.tick()
	twinDigest, twinMark := p.twin.tick()
	if digest != twinDigest {
		t.Fatalf("the digest is %x, and the twin's is %x", digest, twinDigest)
	}
	p.model = p.model.settled()
	p.marks = append(p.marks, pairedMark{p.model.settled(), p.subject.journal.Clock, mark, twinMark, p.twin})
	seen := map[uint64]ref{}
	for _, r := range p.model.refs() {
		id := p.subject.tables[r].id
		if other, taken := seen[id]; taken || id != p.twin.tables[r].id {
			t.Fatalf("table %d has the id %x, and %x in the twin; shared with table %d: %v", r, id, p.twin.tables[r].id, other, taken)
		}
		seen[id] = r
	}
}

func (p *pairing) undo(t *rapid.T) {
	i := len(p.marks) - 1 - rapid.IntRange(0, len(p.marks)-1).Draw(t, "back")
	to := p.marks[i]
	p.reach("undone", p.subject.journal.end() > to.mark)
	p.subject.journal.Undo(to.mark)
	p.model, p.marks, p.subject.journal.Clock = to.model.settled(), p.marks[:i+1], to.clock
	if to.twin != p.twin {
		p.replaceTwin(t)
		return
	}
	p.reach("twin undone", p.twin.journal.end() > to.twinMark)
	p.twin.journal.Undo(to.twinMark)
	p.twin.journal.Clock = to.clock
}

func (p *pairing) forget(t *rapid.T) {
	p.marks = p.marks[rapid.IntRange(0, len(p.marks)-1).Draw(t, "oldest"):]
	p.subject.journal.Forget(p.marks[0].mark)
}

func (p *pairing) reload(t *rapid.T) {
	p.mark(t)
	p.replaceTwin(t)
}

func (p *pairing) replaceTwin(t *rapid.T) {
	p.twin = p.newWorld(t)
	p.twin.load(p.subject, p.model.refs())
	now := &p.marks[len(p.marks)-1]
	now.twin, now.twinMark = p.twin, p.twin.journal.Mark()
}

func (p *pairing) check(t *rapid.T) {
	p.checkAssumptions(t)
	// Iterating tidies up after an undo, and a table must also be right without that.
	if rapid.Bool().Draw(t, "look") {
		return
	}
	probes := []any{p.last, p.anyKey(t)}
	for name, w := range map[string]*world{"subject": p.subject, "twin": p.twin} {
		if got := w.plain(w.cell.Value); got != p.model.cell {
			t.Fatalf("the %s's cell has %v, want %v", name, got, p.model.cell)
		}
		for _, r := range p.model.refs() {
			checkOrdered(t, name, w, r, p.model.tables[r], probes)
		}
	}
	for r := range ref(baseTables) {
		p.checkMoved(t, r)
	}
}

func checkOrdered(t *rapid.T, name string, w *world, r ref, m *orderedModel, probes []any) {
	table, want := w.tables[r], m.items()
	if got := w.items(r); !slices.Equal(got, want) || table.Len() != m.length || table.Size() != len(m.content) {
		t.Fatalf("the %s's table %d has length %d and\n%v, want %d and\n%v", name, r, table.Len(), got, m.length, want)
	}
	if m.length > 0 && m.content[float64(m.length)] == nil || m.content[float64(m.length+1)] != nil {
		t.Fatalf("the length %d is not a border", m.length)
	}
	if got := w.plain(table.MetaValue()); got != m.meta {
		t.Fatalf("the %s's table %d has the metatable %v, want %v", name, r, got, m.meta)
	}
	var entries []item
	for key, v := range table.Entries {
		entries = append(entries, item{w.plain(key), w.plain(v)})
	}
	want = slices.DeleteFunc(want, func(it item) bool { return within(it.key, m.length) })
	if !slices.Equal(entries, want) {
		t.Fatalf("the %s's table %d has the entries %v, want %v", name, r, entries, want)
	}
	for _, key := range slices.Concat(probes, m.order) {
		if r, isRef := key.(ref); isRef && w.tables[r] == nil {
			continue
		}
		next, _ := table.Next(w.value(key))
		if v := w.plain(table.Get(w.value(key))); v != m.content[key] || w.plain(next) != m.next(key) {
			t.Fatalf("in the %s's table %d, %v has %v and then comes %v, want %v and %v", name, r, key, v, w.plain(next), m.content[key], m.next(key))
		}
	}
}

// checkMoved requires the twins to agree on what a save of a table that loading made would have.
func (p *pairing) checkMoved(t *rapid.T, r ref) {
	table, twin := p.subject.tables[r], p.twin.tables[r]
	if !p.sealed {
		return
	}
	for key := range table.Entries {
		_, written := table.Origin().Written(Key(key))
		_, twinWritten := twin.Origin().Written(Key(key))
		moved := written && table.Moved(key)
		twinMoved := twinWritten && twin.Moved(p.twin.value(p.subject.plain(key)))
		if written != twinWritten || moved != twinMoved {
			t.Fatalf("%v of table %d: written %v and moved %v, but %v and %v in the twin", plain(key), r, written, moved, twinWritten, twinMoved)
		}
		p.reach("moved", moved)
	}
}
