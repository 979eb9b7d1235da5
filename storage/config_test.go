package storage_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/storage"
)

func TestConfigConstraints(t *testing.T) {
	for want, spoil := range map[string]func(*storage.Config){
		"TemporalFrames":        func(c *storage.Config) { c.TemporalFrames = 4097 },
		"MaxCached is":          func(c *storage.Config) { c.MaxCached = 1<<24 + 1 },
		"negative":              func(c *storage.Config) { c.DualBudget = -1 },
		"exceeds MaxRenderable": func(c *storage.Config) { c.RenderBudget++ },
		"exceeds MaxCached":     func(c *storage.Config) { c.PhysBudget++ },
		"unknown tier":          func(c *storage.Config) { c.Components[body].Tier = 9 },
		"unknown kind":          func(c *storage.Config) { c.Components[body].Fields[0].Kind = 99 },
		"no members":            func(c *storage.Config) { c.Components[body].Fields[storage.KindEnum].Members = 0 },
		"multiple of 8":         func(c *storage.Config) { c.Types[crate].EntitiesPerChunk = 12 },
		"component 99":          func(c *storage.Config) { c.Types[crate].Components[0] = 99 },
		"repeated":              func(c *storage.Config) { c.Types[crate].Components[0] = look },
	} {
		c := withSchema(storage.Config{MaxRenderable: 64, MaxCached: 96, RenderBudget: 32, DualBudget: 32, PhysBudget: 32})
		newStore(t, c)
		spoil(&c)
		if _, err := storage.New(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestArenasFillFromBothEnds(t *testing.T) {
	s := newStore(t, storage.Config{MaxRenderable: 24, MaxCached: 64, PhysBudget: 1})
	for typ, want := range map[int]storage.Column{spark: 0, crate: 16, trigger: 24, marker: 56} {
		e := spawn(t, s, typ, 1)[0]
		equal(t, "the partition", e.Type().Partition(), partitions[typ])
		equal(t, "the column", e.Column(), want)
	}
	equal(t, "the physics range", s.PhysicsRange(), storage.Range{Start: 16, End: 48})

	spawn(t, s, crate, 15)
	for typ, want := range map[int]storage.FullError{
		crate:   {Type: s.Types()[crate], Partition: storage.Dual, Limit: 24},
		trigger: {Type: s.Types()[trigger], Partition: storage.Phys, Limit: 1, Budget: true},
	} {
		var full *storage.FullError
		_, err := s.Spawn(s.Types()[typ])
		equal(t, "a FullError", errors.As(err, &full), true)
		equal(t, "the error", *full, want)
	}
}
