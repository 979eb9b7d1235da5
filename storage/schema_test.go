package storage_test

import (
	"github.com/tnxrun/tnx/storage"
)

const (
	body storage.ComponentID = iota
	look
	shape
	tuning
	clock
	sensor
)

// Indexes of the types.
const (
	crate = iota
	trigger
	timer
	spark
	sprite
	marker
	probe
)

const enumMembers = 3

var (
	bodyX  = storage.FieldID{Component: body}
	lookX  = storage.FieldID{Component: look}
	shapeX = storage.FieldID{Component: shape}

	partitions = []storage.Partition{
		crate: storage.Dual, trigger: storage.Phys, timer: storage.Logic, spark: storage.Render,
		sprite: storage.Render, marker: storage.Logic, probe: storage.Phys,
	}
)

func fieldsOf(kinds ...storage.Kind) (fields []storage.FieldSpec) {
	for _, k := range kinds {
		fields = append(fields, storage.FieldSpec{Name: k.String(), Kind: k, Members: enumMembers})
	}
	return fields
}

// withSchema adds types that cover every tier, partition and kind. A field of
// body has its kind as its index.
func withSchema(c storage.Config) storage.Config {
	type ids = []storage.ComponentID
	c.Components = []storage.ComponentSpec{
		body: {Name: "Body", Tier: storage.Temporal, Group: storage.GroupPhys, Fields: fieldsOf(
			storage.KindSim, storage.KindFloat, storage.KindFixed, storage.KindInt, storage.KindUint,
			storage.KindBool, storage.KindEnum, storage.KindName, storage.KindEntity)},
		look:   {Name: "Look", Tier: storage.Volatile, Group: storage.GroupRender, Fields: fieldsOf(storage.KindSim, storage.KindEntity)},
		shape:  {Name: "Shape", Tier: storage.Static, Fields: fieldsOf(storage.KindSim, storage.KindName)},
		tuning: {Name: "Tuning", Tier: storage.Cold, Fields: fieldsOf(storage.KindSim, storage.KindEntity, storage.KindInt)},
		clock:  {Name: "Clock", Tier: storage.Temporal, Fields: fieldsOf(storage.KindSim)},
		sensor: {Name: "Sensor", Tier: storage.Cold, Group: storage.GroupPhys, Fields: fieldsOf(storage.KindFloat)},
	}
	c.Types = []storage.TypeSpec{
		crate:   {Name: "Crate", Components: ids{body, look, shape, tuning}, EntitiesPerChunk: 8},
		trigger: {Name: "Trigger", Components: ids{sensor, body}, EntitiesPerChunk: 24},
		timer:   {Name: "Timer", Components: ids{clock, shape}, EntitiesPerChunk: 72},
		spark:   {Name: "Spark", Components: ids{look, shape, tuning}, EntitiesPerChunk: 8},
		sprite:  {Name: "Sprite", Components: ids{clock, look}},
		marker:  {Name: "Marker", EntitiesPerChunk: 8},
		probe:   {Name: "Probe", Components: ids{sensor}, EntitiesPerChunk: 16},
	}
	return c
}

// A failer is a *testing.T or a *rapid.T.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

func newStore(t failer, c storage.Config) *storage.Store {
	t.Helper()
	if c.Types == nil {
		c = withSchema(c)
	}
	s, err := storage.New(c)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func must(t failer, err error) {
	if err != nil {
		t.Helper()
		t.Fatalf("%v", err)
	}
}

func equal[T comparable](t failer, what string, got, want T) {
	if got != want {
		t.Helper()
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func spawn(t failer, s *storage.Store, typ, n int) (entities []storage.Entity) {
	t.Helper()
	for range n {
		e, err := s.Spawn(s.Types()[typ])
		must(t, err)
		entities = append(entities, e)
	}
	return entities
}

// fill rewrites a row of every chunk of a type.
func fill(typ *storage.Type, field storage.FieldID, cell uint32) {
	row := typ.Row(field)
	for c := range typ.Chunks() {
		_, dst := c.Rewrite(row)
		for lane := range dst {
			dst[lane] = cell
		}
		c.Commit(row)
		c.MarkDirty(c.Ticking())
	}
}
