package storage_test

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/cespare/xxhash/v2"
	"pgregory.net/rapid"

	"github.com/tnxrun/tnx/storage"
)

// hashFromScratch follows the definition in the comment of Store.Hash, and keeps nothing.
func hashFromScratch(s *storage.Store, config storage.Config) uint64 {
	le, ids := binary.LittleEndian, s.IDs()[0]
	var free uint64
	for group := range slices.Chunk(ids.Free, 64) {
		buf := le.AppendUint64(nil, free)
		for _, h := range group {
			buf = le.AppendUint64(buf, uint64(h))
		}
		free = xxhash.Sum64(buf)
	}
	issued := len(ids.Free) + len(ids.Spent)
	var chunks []byte
	for _, typ := range s.Types() {
		for c := range typ.Chunks() {
			if !typ.Cosmetic() {
				issued += len(takenLanes(c))
				chunks = le.AppendUint64(chunks, chunkHashFromScratch(s, config, c))
			}
		}
	}
	return xxhash.Sum64(append(le.AppendUint64(le.AppendUint64(nil, uint64(issued)), free), chunks...))
}

func chunkHashFromScratch(s *storage.Store, config storage.Config, c *storage.Chunk) uint64 {
	le, lanes := binary.LittleEndian, takenLanes(c)
	membership := le.AppendUint32([]byte(config.Types[c.Type().Index()].Name+"\x00"), uint32(c.Ordinal()))
	taken := make([]uint64, (len(c.Handles())+63)/64)
	for _, lane := range lanes {
		taken[lane/64] |= 1 << (lane % 64)
	}
	for _, word := range taken {
		membership = le.AppendUint64(membership, word)
	}
	for _, lane := range lanes {
		membership = le.AppendUint64(membership, uint64(c.Handles()[lane]))
	}
	parts := le.AppendUint64(nil, xxhash.Sum64(membership))
	for _, field := range temporalRows(config, c.Type()) {
		rows := []*storage.Row{field}
		if field.Kind() == storage.KindEntity {
			rows = append(rows, field.High())
		}
		for _, r := range rows {
			var cells []byte
			for _, lane := range lanes {
				cell := c.Read(r)[lane]
				if r.Kind() == storage.KindName {
					cell = uint32(xxhash.Sum64String(s.Text(storage.Name(cell))))
				} else if r.Kind() == storage.KindFloat && cell == 1<<31 {
					cell = 0
				}
				cells = le.AppendUint32(cells, cell)
			}
			parts = le.AppendUint64(parts, xxhash.Sum64(cells))
		}
	}
	return xxhash.Sum64(parts)
}

func takenLanes(c *storage.Chunk) (lanes []int) {
	for lane, h := range c.Handles() {
		if h != 0 {
			lanes = append(lanes, lane)
		}
	}
	return lanes
}

func temporalRows(config storage.Config, typ *storage.Type) (rows []*storage.Row) {
	for _, id := range config.Types[typ.Index()].Components {
		for i := range config.Components[id].Fields {
			if r := typ.Row(storage.FieldID{Component: id, Index: i}); r.Tier() == storage.Temporal {
				rows = append(rows, r)
			}
		}
	}
	for _, id := range config.Types[typ.Index()].Optional {
		rows = append(rows, typ.Presence(id))
	}
	return rows
}

// hashPairs requires that Hash and Checksum pair off one to one, in every store it is shown.
type hashPairs struct{ hashOf, checksumOf map[uint64]uint64 }

func newHashPairs() hashPairs { return hashPairs{map[uint64]uint64{}, map[uint64]uint64{}} }

func (p hashPairs) check(t failer, s *storage.Store, config storage.Config) {
	t.Helper()
	hash, checksum := s.Hash(), s.Checksum()
	equal(t, "the hash", hash, hashFromScratch(s, config))
	if before, seen := p.hashOf[checksum]; seen {
		equal(t, "the hash that goes with a checksum", hash, before)
	}
	if before, seen := p.checksumOf[hash]; seen {
		equal(t, "the checksum that goes with a hash", checksum, before)
	}
	p.hashOf[checksum], p.checksumOf[hash] = hash, checksum
}

// A call after every step would hide a change that several steps make look like none.
func TestHashAfterManySteps(t *testing.T) {
	pairs := newHashPairs()
	rapid.Check(t, func(t *rapid.T) {
		m := newModel(t)
		actions := m.actions()
		actions["hash"] = func(t *rapid.T) { pairs.check(t, m.store, m.config) }
		t.Repeat(actions)
		pairs.check(t, m.store, m.config)
	})
}

// checkRestoredHash copies the simulation to a store with other columns, history and name numbers.
func (m *model) checkRestoredHash(t *rapid.T) {
	config := m.config
	config.MaxRenderable, config.MaxCached, config.TemporalFrames, config.NoRollback = 2000, 4000, 12, false
	s := newStore(t, config)
	s.Intern("two")
	s.Hash()
	populations := make([]storage.Population, len(s.Types()))
	for i, typ := range m.store.Types() {
		p := &populations[i]
		p.Type = s.Types()[i]
		for c := range typ.Chunks() {
			for _, lane := range takenLanes(c) {
				p.Handles, p.Positions = append(p.Handles, c.Handles()[lane]), append(p.Positions, c.Entity(lane).Position())
			}
		}
	}
	restored, err := s.Restore(m.tick, m.store.IDs(), populations)
	must(t, err)
	for _, e := range slices.Concat(restored...) {
		from, rows := m.entity(t, e.Handle()), temporalRows(config, e.Type())
		for i, r := range temporalRows(m.config, from.Type()) {
			v := from.Get(r)
			if r.Kind() == storage.KindName {
				v = float64(s.Intern(m.store.Text(storage.Name(v))))
			}
			must(t, e.Init(rows[i], v))
		}
	}
	s.Publish()
	equal(t, "the restored checksum", s.Checksum(), m.store.Checksum())
	equal(t, "the restored hash", s.Hash(), m.store.Hash())
}
