package heap

import "slices"

// A world is a journal with some ordered tables and a cell, which it knows by the model's names.
type world struct {
	journal Journal
	names   *Names
	root    *Table
	cell    *Cell
	tables  map[ref]*Table
	refs    map[*Table]ref
}

// newWorld has only the base tables, which are free until start. Only the interned names can have slots.
func newWorld(interned []string) *world {
	w := &world{names: NewNames(), cell: &Cell{}, tables: map[ref]*Table{}, refs: map[*Table]ref{}}
	for _, text := range interned {
		w.names.Intern(text)
	}
	w.journal.Use(w.names)
	for r := range ref(baseTables) {
		w.create(r, Ordinary)
	}
	return w
}

func (w *world) create(r ref, style Style) *Table {
	t := w.names.Shape(style).NewTable(0)
	w.tables[r], w.refs[t] = t, r
	return t
}

// assignsAll is a Language that has no functions.
type assignsAll struct{ Language }

func (assignsAll) Assigns(string) bool { return true }

// start puts the base tables and the cell in state, as what loading made or else as a tick would.
func (w *world) start(sealed bool) {
	w.root = w.names.Shape(Ordinary).NewTable(0)
	for r := range ref(baseTables) {
		w.root.SetItem(int(r)+1, w.value(r))
	}
	w.root.Set(String("cell"), w.cell.Ref())
	if sealed {
		w.journal.Seal(w.root, assignsAll{})
		return
	}
	holder := w.journal.NewTable(0)
	holder.SetID(1)
	w.journal.Adopt(holder.Value(), Value{}, w.root.Value())
}

func (w *world) value(x any) Value {
	if r, isRef := x.(ref); isRef {
		return w.tables[r].Value()
	}
	return valueOf(x)
}

func (w *world) plain(v Value) any {
	if t := v.Table(); t != nil {
		return w.refs[t]
	}
	return plain(v)
}

func (w *world) adopt(holder, key, v Value) Value {
	if holder.header().Journal() != nil {
		w.journal.Adopt(holder, key, v)
	}
	return v
}

func (w *world) set(r ref, key, v any) {
	t, k := w.tables[r], w.value(key)
	if v != nil {
		w.adopt(t.Value(), k, k)
	}
	t.Set(k, w.adopt(t.Value(), k, w.value(v)))
}

func (w *world) setMeta(r ref, meta any) {
	w.tables[r].SetMeta(w.adopt(w.value(r), Value{}, w.value(meta)).Table())
}

func (w *world) setCell(v any) { w.cell.Set(w.adopt(w.cell.Ref(), Value{}, w.value(v))) }

func (w *world) items(r ref) (all []item) {
	for key, v := range w.tables[r].All() {
		all = append(all, item{w.plain(key), w.plain(v)})
		if len(all) > w.tables[r].Size() {
			break
		}
	}
	return all
}

// tick ends an epoch, and returns its digest and the mark.
func (w *world) tick() (digest uint64, mark int) {
	w.journal.Clock++
	return w.journal.Digest(), w.journal.Mark()
}

// load makes a world that has just started like another, as a save does.
func (w *world) load(from *world, refs []ref) {
	for _, r := range refs {
		if r >= baseTables {
			w.journal.Restore(w.create(r, Ordinary).Value(), from.tables[r].id, "")
		}
	}
	for _, r := range refs {
		w.loadTable(w.tables[r], from.tables[r], func(v Value) Value { return w.value(from.plain(v)) })
	}
	w.cell.Set(w.value(from.plain(from.cell.Value)))
	w.journal.Clock = from.journal.Clock
}

// loadTable copies, of a table that loading made, only the parts that have been written.
func (w *world) loadTable(t, saved *Table, convert func(Value) Value) {
	origin := saved.Origin()
	written := func(a Aspect) bool {
		if origin == nil {
			return true
		}
		_, is := origin.Written(a)
		return is
	}
	kept := map[any]bool{}
	for key := range saved.Entries {
		kept[w.plain(convert(key))] = true
	}
	var gone []Value
	for key := range t.Entries {
		if !kept[w.plain(key)] {
			gone = append(gone, key)
		}
	}
	for _, key := range slices.Backward(gone) {
		t.Set(key, Value{})
	}
	if written(Items) {
		list := make([]Value, saved.Len())
		for i := range list {
			list[i] = convert(saved.Item(i + 1))
		}
		t.Touch(Items)
		t.LoadList(list)
	}
	for key, v := range saved.Entries {
		if written(Key(key)) {
			t.Load(convert(key), convert(v), origin == nil || saved.Moved(key))
		}
	}
	t.SetMeta(convert(saved.MetaValue()).Table())
}

// digestAfter runs each function as a tick of a new world, and returns the digest of the last.
func digestAfter(ticks ...func(*world)) (digest uint64) {
	w := newWorld(spelt)
	w.start(true)
	w.tick()
	for _, tick := range ticks {
		tick(w)
		digest, _ = w.tick()
	}
	return digest
}

// storing returns a tick that fills a new table and stores it.
func storing(r ref, keys ...any) func(*world) {
	return func(w *world) {
		w.create(r, Ordinary)
		for _, key := range keys {
			w.set(r, key, true)
		}
		w.set(0, "new", r)
	}
}
