package heap

import "pgregory.net/rapid"

var plainKeys = rapid.OneOf(
	oddKeys,
	rapid.Map(indexes, func(index int) any { return float64(index) }),
	rapid.Map(rapid.SampledFrom(spelt[:5]), func(text string) any { return text }),
)

func (p *pairing) anyTable(t *rapid.T) ref { return rapid.SampledFrom(p.model.refs()).Draw(t, "table") }

func (p *pairing) anyKey(t *rapid.T) any {
	if rapid.IntRange(0, 5).Draw(t, "kind of key") == 5 {
		return p.anyTable(t)
	}
	return plainKeys.Draw(t, "key")
}

func (p *pairing) anyValue(t *rapid.T) any {
	if rapid.IntRange(0, 3).Draw(t, "kind of value") == 3 {
		return p.anyTable(t)
	}
	return values.Draw(t, "value")
}

func (p *pairing) set(r ref, key, v any) {
	table := p.subject.tables[r]
	before := table.Len()
	p.subject.set(r, key, v)
	p.twin.set(r, key, v)
	p.model.tables[r].set(key, v, table.Len())
	_, isRef := key.(ref)
	if !isRef {
		p.last = key
	}
	p.reach("table key", isRef && v != nil)
	p.reach("gathered", table.Len() > before && key != float64(before+1))
	p.reach("spilled", table.Len() < before && v != nil)
	p.reach("ranked slots", table.rest != nil && len(table.rest.slotRanks) > 0)
}

func (p *pairing) setOne(t *rapid.T) { p.set(p.anyTable(t), p.anyKey(t), p.anyValue(t)) }

// setAgain writes a key that the table has or has had, and may let a tick pass and then restore it.
func (p *pairing) setAgain(t *rapid.T) {
	r := ref(rapid.IntRange(0, baseTables-1).Draw(t, "table"))
	keys := append([]any{p.last}, p.model.tables[r].order...)
	key := keys[len(keys)-1-rapid.IntRange(0, len(keys)-1).Draw(t, "from the end")]
	p.set(r, key, values.Draw(t, "value"))
	if _, isRef := key.(ref); !isRef && rapid.Bool().Draw(t, "later") {
		p.mark(t)
		p.set(r, key, true)
	}
}

func (p *pairing) setNames(t *rapid.T) {
	r, first, v := p.anyTable(t), rapid.IntRange(0, len(spelt)-1).Draw(t, "first"), values.Draw(t, "value")
	for i := range rapid.SampledFrom([]int{2, 3, len(spelt)}).Draw(t, "count") {
		p.set(r, spelt[(first+i)%len(spelt)], v)
	}
}

// fill stores at evenly spaced numbers, as in a grid whose first index need not be 1.
func (p *pairing) fill(t *rapid.T) {
	r, v := p.anyTable(t), values.Draw(t, "value")
	first, step := indexes.Draw(t, "first"), rapid.SampledFrom([]float64{1, -1, 2, 5, 0.5}).Draw(t, "step")
	for i := range rapid.SampledFrom([]int{3, leastFar + 1, leastPacked + 9}).Draw(t, "count") {
		p.set(r, float64(first)+float64(i)*step, v)
	}
}

func (p *pairing) queue(t *rapid.T) {
	r, waiting := p.anyTable(t), rapid.IntRange(1, 20).Draw(t, "waiting")
	head := p.model.tables[r].length + 1
	for i := range rapid.SampledFrom([]int{5, 2 * leastPacked}).Draw(t, "count") {
		p.set(r, float64(head+i), float64(i))
		if i >= waiting {
			p.set(r, float64(head+i-waiting), nil)
		}
	}
}

func (p *pairing) pop(t *rapid.T) {
	r := p.anyTable(t)
	for range min(rapid.SampledFrom([]int{1, 5, 1000}).Draw(t, "count"), p.model.tables[r].length) {
		p.set(r, float64(max(p.model.tables[r].length, 1)), nil)
	}
}

// iterate removes keys during a loop, and may insert one.
func (p *pairing) iterate(t *rapid.T) {
	r, every, insertAt := p.anyTable(t), rapid.IntRange(1, 3).Draw(t, "every"), rapid.IntRange(0, 9).Draw(t, "insert at")
	m := p.model.tables[r]
	size, visited := len(m.content), 0
	for key := m.next(nil); key != nil; key = m.next(key) {
		visited++
		if visited%every == 0 {
			p.set(r, key, nil)
		}
		if visited == insertAt {
			p.set(r, p.anyKey(t), true)
		}
		for _, w := range []*world{p.subject, p.twin} {
			if got, _ := w.tables[r].Next(w.value(key)); w.plain(got) != m.next(key) {
				t.Fatalf("%v follows %v, want %v", w.plain(got), key, m.next(key))
			}
		}
	}
	if insertAt == 0 && visited != size {
		t.Fatalf("visited %d keys of %d", visited, size)
	}
}

// create makes a free table, and may store it at once. One that api 1 has made is ordered from when it is stored.
func (p *pairing) create(t *rapid.T) {
	r, style := p.made, rapid.SampledFrom([]Style{Ordinary, Ordinary, Unordered}).Draw(t, "style")
	holder, key := ref(0), p.anyKey(t)
	p.made++
	p.subject.create(r, style)
	p.twin.create(r, style)
	p.model.tables[r] = &orderedModel{content: map[any]any{}}
	for _, text := range rapid.SliceOfN(rapid.SampledFrom(spelt[:4]), 0, 5).Draw(t, "names") {
		p.set(r, text, values.Draw(t, "value"))
	}
	if style == Unordered || rapid.Bool().Draw(t, "store") {
		p.set(holder, key, r)
		p.reach("adopted", true)
	}
}

func (p *pairing) setMeta(t *rapid.T) {
	r := p.anyTable(t)
	var meta any
	if rapid.Bool().Draw(t, "some") {
		meta = p.anyTable(t)
	}
	p.subject.setMeta(r, meta)
	p.twin.setMeta(r, meta)
	p.model.tables[r].meta = meta
}

func (p *pairing) setCell(t *rapid.T) {
	p.model.cell = p.anyValue(t)
	p.subject.setCell(p.model.cell)
	p.twin.setCell(p.model.cell)
}
