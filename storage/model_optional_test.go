package storage_test

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/tnxrun/tnx/storage"
)

// withOptionals makes a component of every tier optional, on both sides.
func withOptionals(c storage.Config) storage.Config {
	type ids = []storage.ComponentID
	for typ, optional := range map[int]ids{crate: {tuning, body, shape, look}, timer: {clock}, spark: {look, tuning}, sprite: {look}} {
		c.Types[typ].Optional = optional
	}
	return c
}

// presence returns the index of a component's presence row among the model's, or -1.
func (m *model) presence(typ int, id storage.ComponentID) int {
	return slices.Index(m.fields[typ], storage.FieldID{Component: id, Index: storage.PresenceIndex})
}

func (m *model) has(e modelEntity, id storage.ComponentID) bool {
	if i := m.presence(e.typ, id); i >= 0 {
		return e.values[i] == 1
	}
	return slices.Contains(m.config.Types[e.typ].Components, id)
}

// toggle adds or removes a component, for one entity or for all of its type.
func (m *model) toggle(t *rapid.T) {
	handles := []storage.Handle{m.anyEntity(t)}
	typ := m.now[handles[0]].typ
	if m.config.Types[typ].Optional == nil {
		t.Skip("no optional component")
	}
	if rapid.Bool().Draw(t, "all") {
		handles = m.living(typ)
	}
	id, present := rapid.SampledFrom(m.config.Types[typ].Optional).Draw(t, "component"), rapid.Bool().Draw(t, "present")
	tier := m.config.Components[id].Tier
	for _, h := range handles {
		m.entity(t, h).SetPresent(m.store.Types()[typ].Presence(id), present)
		if !present && !m.has(m.now[h], id) {
			continue
		}
		resets := tier != storage.Static && (present || tier == storage.Temporal || h.Cosmetic())
		for i, field := range m.fields[typ] {
			want := valueFor(m.rows[typ][i], 0)
			if field.Index == storage.PresenceIndex && present {
				want = 1
			}
			if field.Component == id && (resets || field.Index == storage.PresenceIndex) && m.now[h].values[i] != want {
				m.write(h, i, want)
			}
		}
	}
}

// query compares every way of asking which entities match.
func (m *model) query(t *rapid.T) {
	components := rapid.SliceOfN(rapid.SampledFrom([]storage.ComponentID{body, look, shape, tuning, clock}), 0, 2)
	with, without := components.Draw(t, "with"), components.Draw(t, "without")
	var living, ticking []storage.Handle
	for typ := range m.rows {
		for _, h := range m.living(typ) {
			has := func(id storage.ComponentID) bool {
				equal(t, "Has", m.entity(t, h).Has(id), m.has(m.now[h], id))
				return m.has(m.now[h], id)
			}
			if slices.ContainsFunc(without, has) || slices.ContainsFunc(with, func(id storage.ComponentID) bool { return !has(id) }) {
				continue
			}
			living = append(living, h)
			if !m.now[h].fresh {
				ticking = append(ticking, h)
			}
		}
	}
	q, count := m.store.Query(with, without), 0
	var walked, batched, masked []storage.Handle
	for e := range q.Entities() {
		walked = append(walked, e.Handle())
	}
	for b := range q.Batches() {
		for lane := range (storage.Bitplane{uint64(b.Mask())}).Lanes() {
			batched = append(batched, b.Entity(lane).Handle())
		}
	}
	var room storage.Bitplane
	for _, typ := range q.Types() {
		count += q.Filter(typ).Count(typ)
		for c := range typ.Chunks() {
			for lane := range q.Filter(typ).Ticking(c, &room).Lanes() {
				masked = append(masked, c.Handles()[lane])
			}
		}
	}
	if count != len(living) || !slices.Equal(walked, living) || !slices.Equal(batched, ticking) || !slices.Equal(masked, ticking) {
		t.Fatalf("counted %d and walked %v, want %v; batched %v and masked %v, want %v", count, walked, living, batched, masked, ticking)
	}
}
