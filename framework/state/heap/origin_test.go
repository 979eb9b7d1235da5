package heap

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// An assumption is a Dependent, and what it saw when it was told that something is constant.
type assumption struct {
	*Dependent
	look func() []item
	saw  []item
}

func (a assumption) holds() bool { return slices.Equal(a.look(), a.saw) }

func (p *pairing) assume(t *rapid.T) {
	w, r := p.subject, ref(rapid.IntRange(0, baseTables-1).Draw(t, "table"))
	table, text := w.tables[r], rapid.SampledFrom(append([]string{"unspelt", ""}, spelt[:5]...)).Draw(t, "name")
	for _, c := range []struct {
		object Value
		aspect Aspect
		look   func() []item
	}{
		{table.Value(), Key(String(text)), func() []item { return []item{{text, w.plain(table.Get(String(text)))}} }},
		{table.Value(), Metatable, func() []item { return []item{{value: w.plain(table.MetaValue())}} }},
		{table.Value(), Whole, func() []item { return append(w.items(r), item{table.Len(), w.plain(table.MetaValue())}) }},
		{table.Value(), Items, func() []item {
			return append(slices.DeleteFunc(w.items(r), func(it item) bool { return w.value(it.key).Is(KindString) }), item{key: table.Len()})
		}},
		{w.cell.Ref(), Items, func() []item { return []item{{value: w.plain(w.cell.Value)}} }},
	} {
		direct, heir := &Dependent{}, assumption{&Dependent{}, c.look, c.look()}
		if !direct.Constant(c.object, c.aspect) {
			continue
		}
		heir.Inherit(direct)
		heir.Drop = func() {
			p.reach("dropped", true)
			if !heir.holds() {
				t.Fatalf("a dependent was dropped after %v had become %v", heir.saw, heir.look())
			}
		}
		p.assumptions = append(p.assumptions, heir)
	}
}

func (p *pairing) checkAssumptions(t *rapid.T) {
	p.assumptions = slices.DeleteFunc(p.assumptions, assumption.Dropped)
	for _, a := range p.assumptions {
		if !a.holds() {
			t.Fatalf("%v has become %v, and its dependent has not been dropped", a.saw, a.look())
		}
	}
}

func TestAnUndoDropsWhatDependsOnAnAbsentKey(t *testing.T) {
	w, dependent := newWorld(nil), &Dependent{}
	w.start(true)
	w.set(0, "key", true)
	_, mark := w.tick()
	w.set(0, "key", nil)
	// Other keys come and go until the table has no trace of it.
	for i := 0; !dependent.Constant(w.value(ref(0)), Key(String("key"))); i++ {
		if i == 100 {
			t.Fatal("the key never became constant")
		}
		w.tick()
		w.set(0, float64(-i), true)
		w.set(0, float64(-i), nil)
	}
	w.journal.Undo(mark)
	if !dependent.Dropped() {
		t.Error("the key is back, and the dependent has not been dropped")
	}
}
