package storage_test

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/tnxrun/tnx/storage"
)

func (m *model) check(t *rapid.T) {
	equal(t, "the tick", m.store.Tick(), m.tick)
	m.checkEntities(t)
	m.checkColumns(t)
	if m.pin != nil {
		m.checkPin(t)
	}
}

func (m *model) checkEntities(t *rapid.T) {
	alive := 0
	for h, want := range m.now {
		e := m.entity(t, h)
		c, lane := e.Place()
		equal(t, "the type", e.Type().Index(), want.typ)
		equal(t, "the position", e.Position(), want.position)
		equal(t, "ticking", c.Ticking().Has(lane), !want.dead && !want.fresh)
		flags := e.Flags()
		equal(t, "Active", flags&storage.Active != 0, !want.dead)
		equal(t, "DirtiedFrame", flags&storage.DirtiedFrame != 0, want.dirtied)
		if want.written > m.acknowledged {
			equal(t, "Dirty", flags&storage.Dirty != 0, true)
		}
		before := m.opened[h].values
		for i, r := range m.rows[want.typ] {
			equal(t, r.String(), e.Get(r), want.values[i])
			if !want.fresh {
				equal(t, "a previous value", e.Previous(r), before[i])
			}
		}
		if !want.dead {
			alive++
		}
	}
	equal(t, "Len", m.store.Len(), alive)
	for _, h := range m.seen {
		_, exists := m.now[h]
		_, found := m.store.Lookup(h)
		equal(t, "a handle resolves", found, exists)
	}
}

func (m *model) checkColumns(t *rapid.T) {
	var claimed []storage.Range
	physics := m.store.PhysicsRange()
	for i, typ := range m.store.Types() {
		p := partitions[i]
		for c := range typ.Chunks() {
			r, home := c.Columns(), m.store.Range(p)
			equal(t, "inside its partition", home.Start <= r.Start && r.End <= home.End, true)
			equal(t, "in the first arena", int(r.End) <= m.config.MaxRenderable, p <= storage.Dual)
			equal(t, "in the physics range", r.Start < physics.End && physics.Start < r.End, p == storage.Dual || p == storage.Phys)
			claimed = append(claimed, r)
		}
	}
	slices.SortFunc(claimed, func(a, b storage.Range) int { return int(a.Start - b.Start) })
	for i := 1; i < len(claimed); i++ {
		equal(t, "chunks overlap", claimed[i-1].End > claimed[i].Start, false)
	}
}

func (m *model) checkFull(t *rapid.T, typ *storage.Type) {
	first := typ.Partition() &^ 1
	gap := m.store.Range(first+1).Start - m.store.Range(first).End
	equal(t, "a full arena has room", int(gap) >= typ.EntitiesPerChunk(), false)
}

func (m *model) checkPin(t *rapid.T) {
	f, count := m.pinned, 0
	equal(t, "the pinned tick", m.pin.Tick(), f.tick)
	for _, c := range m.pin.Chunks() {
		for lane := range c.Active().Lanes() {
			want, ok := f.world[c.Handle(lane)]
			equal(t, "a pinned entity existed", ok, true)
			count++
			for i, r := range m.rows[want.typ] {
				if r.Tier() == storage.Cold {
					continue
				}
				v := r.Kind().Decode(c.Read(r)[lane])
				if r.Kind() == storage.KindEntity {
					v += float64(uint64(c.Read(r.High())[lane]) << 32)
				}
				equal(t, "a pinned value", v, want.values[i])
			}
			flags := c.Flags(lane)
			equal(t, "pinned DirtiedFrame", flags&storage.DirtiedFrame != 0, want.dirtied)
			switch dirty := flags&storage.Dirty != 0; {
			case want.written > m.acknowledged:
				equal(t, "Dirty before an acknowledgement", dirty, true)
			case m.acknowledged == f.serial || max(want.written, f.disturbed) <= f.acknowledged:
				equal(t, "Dirty after an acknowledgement", dirty, false)
			}
		}
	}
	equal(t, "pinned entities", count, len(f.world))
}

func (m *model) checkColumnsComeBack(t *rapid.T) {
	for e := range m.store.Query(nil, nil).Entities() {
		m.store.Destroy(e)
	}
	m.store.Reader().Unpin()
	for range m.config.TemporalFrames {
		m.store.Publish()
	}
	for p := range storage.Logic + 1 {
		equal(t, "columns left in "+p.String(), m.store.Range(p).Len(), 0)
	}
}
