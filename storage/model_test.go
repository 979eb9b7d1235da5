package storage_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tnxrun/tnx/storage"
)

// A modelEntity is copied on write, so that cloning a world is cheap.
type modelEntity struct {
	typ, position int
	values        []float64
	fresh, dead   bool
	// written is the number of the Publish that first shows its latest change.
	written int
	dirtied bool
}

type world map[storage.Handle]modelEntity

type modelFrame struct {
	world    world
	tick     storage.Tick
	checksum uint64
	// serial counts publishes; acknowledged and disturbed are the model's at the time.
	serial, acknowledged, disturbed int
}

// A spawnKey names a spawn by the state that its frame began in.
type spawnKey struct {
	checksum uint64
	nth      int
}

// A model is a store as whole copies of the world, beside the store itself.
type model struct {
	config storage.Config
	store  *storage.Store
	reader *storage.Reader
	rows   [][]*storage.Row // by type
	fields [][]storage.FieldID

	caches []cache // by type

	now, opened world
	remains     world // entities as they were when destroyed
	kept        []modelFrame
	tick        storage.Tick
	checksum    uint64 // when the frame opened
	spawns      int    // of simulation entities, in the open frame

	issued  map[storage.Handle]storage.Tick
	seen    []storage.Handle
	redoIDs map[spawnKey]storage.Handle

	newest, pinned modelFrame
	pin            *storage.Frame
	// disturbed is the serial of the last frame with a Discard, a Rewind or a chunk that
	// has moved, which may leave more Dirty than was written.
	serial, acknowledged, disturbed int
}

func TestStoreAgainstModel(t *testing.T) {
	pairs := newHashPairs()
	rapid.Check(t, func(t *rapid.T) {
		m := newModel(t)
		actions := m.actions()
		actions[""] = func(t *rapid.T) {
			m.check(t)
			pairs.check(t, m.store, m.config)
		}
		t.Repeat(actions)
		m.checkColumnsComeBack(t)
	})
}

func (m *model) actions() map[string]func(*rapid.T) {
	return map[string]func(*rapid.T){
		"add": m.spawn, "destroy": m.destroy, "clear": m.destroyAll,
		"set": m.set, "batch": m.batch, "rewrite": m.rewrite, "rewriter": m.rewriteTogether, "scatter": m.scatter, "walk": m.walk,
		"publish": m.publish, "advance": m.publish, "lap": m.lap, "discard": m.discard, "rewind": m.rewind,
		"pin": m.pinNewest, "unpin": m.unpin, "acknowledge": m.acknowledge, "watch": m.checkWatches,
		"defragment": m.defragment, "restore": m.checkRestoredHash, "toggle": m.toggle, "query": m.query,
	}
}

func newModel(t *rapid.T) *model {
	arena := rapid.SampledFrom([]int{400, 96}).Draw(t, "arena")
	m := &model{
		config: withSchema(storage.Config{
			Fixed: rapid.Bool().Draw(t, "fixed"), NoRollback: rapid.IntRange(0, 3).Draw(t, "rollback") == 3,
			TemporalFrames: rapid.IntRange(8, 9).Draw(t, "frames"), MaxRenderable: arena, MaxCached: 2 * arena,
		}),
		now: world{}, opened: world{}, remains: world{}, serial: 1,
		issued: map[storage.Handle]storage.Tick{}, redoIDs: map[spawnKey]storage.Handle{},
	}
	if rapid.Bool().Draw(t, "optionals") {
		m.config = withOptionals(m.config)
	}
	m.store = newStore(t, m.config)
	m.store.Intern("one")
	m.store.Intern("two")
	m.checksum = m.store.Checksum()
	for i, typ := range m.store.Types() {
		m.rows, m.fields = append(m.rows, nil), append(m.fields, nil)
		for _, id := range m.config.Types[i].Components {
			for index := range m.config.Components[id].Fields {
				field := storage.FieldID{Component: id, Index: index}
				row := typ.Row(field)
				m.rows[i], m.fields[i] = append(m.rows[i], row), append(m.fields[i], field)
				must(t, row.SetDefault(valueFor(row, 0)))
			}
		}
		for _, id := range m.config.Types[i].Optional {
			m.rows[i] = append(m.rows[i], typ.Presence(id))
			m.fields[i] = append(m.fields[i], storage.FieldID{Component: id, Index: storage.PresenceIndex})
		}
		m.caches = append(m.caches, newCache(t, typ, m.rows[i]))
	}
	return m
}

// valueFor returns the n'th of some values that a row holds exactly.
func valueFor(r *storage.Row, n int) float64 {
	switch r.Kind() {
	case storage.KindFloat, storage.KindFixed:
		return float64(n)/4 - 7
	case storage.KindInt:
		return float64(n - 50)
	case storage.KindBool:
		return float64(n % 2)
	case storage.KindEnum, storage.KindName:
		return float64((n + 1) % enumMembers)
	case storage.KindEntity:
		return float64(n<<32 + n)
	}
	return float64(n + 1)
}

// The tiers of crate make it the likeliest to show a fault.
var anyType = rapid.SampledFrom([]int{crate, crate, crate, trigger, timer, spark, sprite, marker, probe})

func anyValue(t *rapid.T) int { return rapid.IntRange(0, 999).Draw(t, "value") }

func (m *model) entity(t *rapid.T, h storage.Handle) storage.Entity {
	e, ok := m.store.Lookup(h)
	if !ok {
		t.Fatalf("entity %d is missing", h)
	}
	return e
}

func (m *model) anyEntity(t *rapid.T) storage.Handle {
	if len(m.now) == 0 {
		t.Skip("no entity")
	}
	return rapid.SampledFrom(slices.Sorted(maps.Keys(m.now))).Draw(t, "entity")
}

func (m *model) anyRow(t *rapid.T, typ int, fits func(*storage.Row) bool) (int, *storage.Row) {
	var indexes []int
	for i, r := range m.rows[typ] {
		if fits(r) {
			indexes = append(indexes, i)
		}
	}
	if indexes == nil {
		t.Skip("no such row")
	}
	i := rapid.SampledFrom(indexes).Draw(t, "row")
	return i, m.rows[typ][i]
}

func (m *model) change(h storage.Handle, edit func(*modelEntity)) {
	e := m.now[h]
	e.values, e.written, e.dirtied = slices.Clone(e.values), m.serial, true
	edit(&e)
	m.now[h] = e
}

func (m *model) write(h storage.Handle, row int, v float64) {
	m.change(h, func(e *modelEntity) { e.values[row] = v })
}

func (m *model) spawn(t *rapid.T) {
	m.spawnSome(t, anyType.Draw(t, "type"), rapid.SampledFrom([]int{1, 2, 9, 25, 75}).Draw(t, "count"))
}

func (m *model) spawnSome(t *rapid.T, index, count int) {
	typ, taken := m.store.Types()[index], map[int]bool{}
	for _, e := range m.now {
		if e.typ == index {
			taken[e.position] = true
		}
	}
	defer m.noteMoves(m.columns()) // A spawn that finds no room defragments the arenas.
	for position := 0; count > 0; position++ {
		if taken[position] {
			continue
		}
		count--
		e, err := m.store.Spawn(typ)
		if full := (*storage.FullError)(nil); errors.As(err, &full) {
			m.checkFull(t, typ)
			return
		}
		must(t, err)
		h := e.Handle()
		if _, repeated := m.issued[h]; repeated || h == 0 {
			t.Fatalf("handle %d was issued before", h)
		}
		equal(t, "cosmetic", h.Cosmetic(), index == spark || index == probe)
		if !h.Cosmetic() {
			key := spawnKey{m.checksum, m.spawns}
			if first, redone := m.redoIDs[key]; redone {
				equal(t, "the handle of a redone spawn", h, first)
			}
			m.redoIDs[key], m.spawns = h, m.spawns+1
		}
		m.issued[h], m.seen = m.tick, append(m.seen, h)
		born := modelEntity{typ: index, position: position, fresh: true, written: m.serial, dirtied: true}
		for _, r := range m.rows[index] {
			born.values = append(born.values, valueFor(r, 0))
		}
		m.now[h] = born
	}
}

func (m *model) kill(t *rapid.T, h storage.Handle) {
	m.store.Destroy(m.entity(t, h))
	m.change(h, func(e *modelEntity) { e.dead = true })
}

func (m *model) destroy(t *rapid.T) { m.kill(t, m.anyEntity(t)) }

func (m *model) destroyAll(t *rapid.T) {
	for _, h := range m.living(anyType.Draw(t, "type")) {
		m.kill(t, h)
	}
}

// living returns the entities of a type in the order of a walk.
func (m *model) living(typ int) (handles []storage.Handle) {
	for h, e := range m.now {
		if e.typ == typ && !e.dead {
			handles = append(handles, h)
		}
	}
	slices.SortFunc(handles, func(a, b storage.Handle) int { return m.now[a].position - m.now[b].position })
	return handles
}

func (m *model) set(t *rapid.T) {
	h := m.anyEntity(t)
	i, row := m.anyRow(t, m.now[h].typ, func(*storage.Row) bool { return true })
	v, write, allowed := valueFor(row, anyValue(t)), m.entity(t, h).Set, row.Tier() != storage.Static
	if rapid.Bool().Draw(t, "init") {
		write, allowed = m.entity(t, h).Init, allowed || m.now[h].fresh
	}
	if !allowed {
		equal(t, "the error", write(row, v), storage.ErrStatic)
		return
	}
	must(t, write(row, v))
	m.write(h, i, v)
}

func (m *model) batch(t *rapid.T) {
	typ := anyType.Draw(t, "type")
	i, row := m.anyRow(t, typ, func(r *storage.Row) bool { return r.Kind().Real() && r.Tier() != storage.Static })
	id, mask, n := m.fields[typ][i], rapid.SampledFrom([]uint8{0xff, 0x5a, 1, 0}).Draw(t, "mask"), anyValue(t)
	field, err := storage.Bind[float64](m.store, id)
	must(t, err)
	var values [8]float64
	for lane := range values {
		values[lane] = valueFor(row, n+lane)
	}
	for b := range m.store.Query([]storage.ComponentID{id.Component}, nil).Batches() {
		if b.Entity(0).Type().Index() == typ {
			must(t, field.Store(b.Where(mask), values))
		}
	}
	for _, h := range m.living(typ) {
		if e := m.now[h]; !e.fresh && m.has(e, id.Component) && mask>>(e.position%8)&1 != 0 {
			m.write(h, i, values[e.position%8])
		}
	}
}

func sweepable(r *storage.Row) bool {
	return r.Tier() >= storage.Volatile && r.Kind() != storage.KindEntity
}

func (m *model) rewrite(t *rapid.T) {
	typ := anyType.Draw(t, "type")
	i, _ := m.anyRow(t, typ, sweepable)
	m.sweep(t, typ, i, anyValue(t), rapid.IntRange(0, 3).Draw(t, "abandon") < 3)
}

// rewriteTogether sweeps several rows with a Rewriter for some ticks, so that their slots
// fall into step. In one of them it takes the sweep back.
func (m *model) rewriteTogether(t *rapid.T) {
	typ, n, chosen := anyType.Draw(t, "type"), anyValue(t), rapid.Uint64().Draw(t, "rows")
	var rewriter storage.Rewriter
	var rows []*storage.Row
	var indexes []int
	src, dst := make([][]uint32, len(m.rows[typ])), make([][]uint32, len(m.rows[typ]))
	for i, row := range m.rows[typ] {
		if sweepable(row) && chosen>>i&1 == 0 {
			rows, indexes = append(rows, row), append(indexes, i)
			rewriter.Add(row, &src[i], &dst[i])
		}
	}
	if len(rows) == 0 {
		return
	}
	ticks := rapid.IntRange(1, 14).Draw(t, "ticks")
	undone := rapid.IntRange(0, ticks).Draw(t, "undone")
	for tick := range ticks {
		if tick > 0 {
			m.publish(t)
		}
		for c := range m.store.Types()[typ].Chunks() {
			var savepoint storage.Savepoint
			savepoint.Save(c, rows)
			rewriter.Begin(c)
			for lane := range c.Ticking().Lanes() {
				for _, i := range indexes {
					row, h := m.rows[typ][i], c.Handles()[lane]
					equal(t, "src", row.Kind().Decode(src[i][lane]), m.now[h].values[i])
					v := valueFor(row, n+lane+tick)
					dst[i][lane] = encode(t, row.Kind(), v)
					if tick != undone {
						m.write(h, i, v)
					}
				}
			}
			rewriter.Commit()
			c.MarkDirty(c.Ticking())
			if tick == undone {
				savepoint.Restore()
			}
		}
	}
}

func (m *model) sweep(t *rapid.T, typ, i, n int, commit bool) {
	row := m.rows[typ][i]
	for c := range m.store.Types()[typ].Chunks() {
		src, dst := c.Rewrite(row)
		if !commit && &src[0] == &dst[0] {
			continue
		}
		for lane := range c.Ticking().Lanes() {
			h, v := c.Handles()[lane], valueFor(row, n+lane)
			equal(t, "src", row.Kind().Decode(src[lane]), m.now[h].values[i])
			dst[lane] = encode(t, row.Kind(), v)
			if commit {
				m.write(h, i, v)
			}
		}
		if commit {
			c.Commit(row)
			c.MarkDirty(c.Ticking())
		}
	}
}

func encode(t failer, k storage.Kind, v float64) uint32 {
	cell, err := k.Encode(v)
	must(t, err)
	return cell
}

func (m *model) scatter(t *rapid.T) {
	typ := anyType.Draw(t, "type")
	i, row := m.anyRow(t, typ, func(r *storage.Row) bool { return r.Tier() != storage.Static && r.Kind() != storage.KindEntity })
	n := anyValue(t)
	for c := range m.store.Types()[typ].Chunks() {
		cells := make([]uint32, c.Columns().Len())
		c.Gather(row, cells, 0)
		for lane := range c.Ticking().Lanes() {
			cells[lane] = encode(t, row.Kind(), valueFor(row, n+lane))
			m.write(c.Handles()[lane], i, valueFor(row, n+lane))
		}
		c.Scatter(row, cells)
		c.MarkDirty(c.Ticking())
	}
}

// walk changes the world under a cursor.
func (m *model) walk(t *rapid.T) {
	var want, got []storage.Handle
	for typ := range m.rows {
		want = append(want, m.living(typ)...)
	}
	cursor := storage.NewCursor(m.store.Types())
	m.spawnSome(t, anyType.Draw(t, "type"), 3)
	if last := len(want) - 1; last >= 0 {
		m.kill(t, want[last])
		want = want[:last]
	}
	for e, ok := cursor.Next(); ok; e, ok = cursor.Next() {
		got = append(got, e.Handle())
	}
	if !slices.Equal(got, want) {
		t.Fatalf("walked %v, want %v", got, want)
	}
}

func (m *model) columns() map[*storage.Chunk]storage.Range {
	columns := map[*storage.Chunk]storage.Range{}
	for _, typ := range m.store.Types() {
		for c := range typ.Chunks() {
			columns[c] = c.Columns()
		}
	}
	return columns
}

// noteMoves marks the open frame as disturbed if a chunk has left the columns that it had before.
func (m *model) noteMoves(before map[*storage.Chunk]storage.Range) {
	for c, now := range m.columns() {
		if was, existed := before[c]; existed && now != was {
			m.disturbed = m.serial
		}
	}
}

func (m *model) defragment(*rapid.T) {
	if m.store.Defragment() > 0 {
		m.disturbed = m.serial
	}
}

func (m *model) publish(*rapid.T) {
	before := m.columns()
	m.store.Publish()
	for h, e := range m.now {
		if e.dead {
			m.remains[h] = e
			delete(m.now, h)
		}
	}
	f := modelFrame{maps.Clone(m.now), m.tick, m.store.Checksum(), m.serial, m.acknowledged, m.disturbed}
	keep := m.config.TemporalFrames
	if m.config.NoRollback {
		keep = 1
	}
	m.kept = append(m.kept[max(0, len(m.kept)+1-keep):], f)
	m.serial++
	if m.reader != nil {
		m.newest = f
	}
	m.noteMoves(before)
	m.reopen(f)
}

func (m *model) reopen(after modelFrame) {
	for h, e := range m.now {
		e.fresh, e.dirtied = false, false
		m.now[h] = e
	}
	m.opened, m.tick, m.checksum, m.spawns = maps.Clone(m.now), after.tick+1, after.checksum, 0
}

// lap moves blocks in each of many frames, so that every slot is in use.
func (m *model) lap(t *rapid.T) {
	for n := range rapid.IntRange(1, 11).Draw(t, "frames") {
		m.sweep(t, crate, 0, n, true)
		m.sweep(t, crate, slices.Index(m.fields[crate], lookX), n, true)
		m.publish(t)
	}
}

func (m *model) undoOpenFrame() {
	m.now, m.spawns, m.disturbed = maps.Clone(m.opened), 0, m.serial
	maps.DeleteFunc(m.issued, func(_ storage.Handle, at storage.Tick) bool { return at == m.tick })
}

func (m *model) discard(t *rapid.T) {
	m.store.Discard()
	m.undoOpenFrame()
	equal(t, "the checksum", m.store.Checksum(), m.checksum)
}

func (m *model) rewind(t *rapid.T) {
	back := rapid.IntRange(0, len(m.kept)).Draw(t, "back")
	err := m.store.Rewind(m.tick - 1 - storage.Tick(back))
	if back == len(m.kept) {
		var outside *storage.WindowError
		equal(t, "a WindowError", errors.As(err, &outside), true)
		return
	}
	must(t, err)
	m.undoOpenFrame()
	m.kept = m.kept[:len(m.kept)-back]
	to := m.kept[len(m.kept)-1]
	maps.DeleteFunc(m.now, func(h storage.Handle, _ modelEntity) bool {
		_, existed := to.world[h]
		return !existed && !h.Cosmetic()
	})
	for h, then := range to.world {
		if h.Cosmetic() {
			continue
		}
		if _, survived := m.now[h]; !survived {
			m.now[h] = m.remains[h]
			m.change(h, func(e *modelEntity) { e.dead = false })
		}
		for i, r := range m.rows[then.typ] {
			if r.Tier() == storage.Temporal && m.now[h].values[i] != then.values[i] {
				m.write(h, i, then.values[i])
			}
		}
	}
	// Cosmetic handles stay issued, whichever frame is discarded next.
	for h, at := range m.issued {
		if h.Cosmetic() {
			m.issued[h] = -1
		} else if at > to.tick {
			delete(m.issued, h)
		}
	}
	m.reopen(to)
	equal(t, "the checksum", m.store.Checksum(), to.checksum)
}

func (m *model) pinNewest(t *rapid.T) {
	m.reader = m.store.Reader()
	m.pin, m.pinned = m.reader.Pin(), m.newest
	equal(t, "a frame is offered", m.pin != nil, m.newest.serial > 0)
}

func (m *model) unpin(*rapid.T) {
	m.reader, m.pin = m.store.Reader(), nil
	m.reader.Unpin()
}

func (m *model) acknowledge(*rapid.T) {
	m.reader = m.store.Reader()
	m.reader.Acknowledge()
	if m.pin != nil {
		m.acknowledged = m.pinned.serial
	}
}
