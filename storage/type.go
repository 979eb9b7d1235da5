package storage

import (
	"cmp"
	"iter"
)

// A Type is a fixed set of components, some of which may be optional, and the chunks of its entities.
type Type struct {
	store *Store
	index int
	name  string
	// signature has all the components, and required those that are not optional.
	signature, required signature
	tier                Tier
	partition           Partition
	cosmetic            bool
	capacity            int

	rows      []Row
	fieldRows [][]int // by component: each field's first row, then the end of the last
	optionals map[ComponentID]*optional
	unkept    []*Row // those with no history
	banks     []*bank
	slotCount int // of all the banks
	coldWidth int // cells in one entity's Cold struct

	chunks []*Chunk // by ordinal; nil where the columns were given back
	// nextFree is a position, ordinal*capacity + lane, below which every lane is taken.
	nextFree int
	alive    int
	watches  []*Watch
	// sweep is the one in progress, and the log of them.
	sweep SweepLog
}

func newType(s *Store, index int, spec TypeSpec) *Type {
	t := &Type{
		store: s, index: index, name: spec.Name,
		signature: s.signatureOf(spec.Components), required: s.signatureOf(spec.Components),
		capacity:  cmp.Or(spec.EntitiesPerChunk, defaultEntitiesPerChunk),
		fieldRows: make([][]int, len(s.config.Components)),
	}
	t.cosmetic = s.config.cosmetic(spec.Components)
	var groups Group
	for _, id := range spec.Components {
		component := s.config.Components[id]
		if component.Neutral && t.cosmetic {
			component.Tier = min(component.Tier, Volatile)
		}
		t.tier, groups = max(t.tier, component.Tier), groups|component.Group
		for _, field := range component.Fields {
			t.fieldRows[id] = append(t.fieldRows[id], len(t.rows))
			t.addRows(component, field)
		}
		t.fieldRows[id] = append(t.fieldRows[id], len(t.rows))
	}
	t.partition = groups.partition()
	t.addPresenceRows(spec.Optional)
	for i := range t.rows {
		r := &t.rows[i]
		if r.tier == Cold {
			r.stride = t.coldWidth
		}
		if !r.kept {
			t.unkept = append(t.unkept, r)
		}
	}
	return t
}

func (t *Type) addRows(component ComponentSpec, field FieldSpec) {
	r := Row{
		typ: t, name: component.Name + "." + field.Name,
		kind: t.store.resolve(field.Kind), members: field.Members, stride: 1,
		tier: component.Tier, kept: t.store.storedAs(component.Tier) == Temporal,
	}
	if component.Rewound && r.tier == Volatile && !t.cosmetic {
		r.kept = !t.store.config.NoRollback
	}
	for range field.Kind.cells() {
		r.index = len(t.rows)
		if r.tier == Cold {
			r.offset = t.coldWidth
			t.coldWidth++
		}
		t.rows = append(t.rows, r)
		r.kind = KindUint
	}
}

func (s *Store) resolve(kind Kind) Kind {
	switch {
	case kind != KindSim:
		return kind
	case s.config.Fixed:
		return KindFixed
	}
	return KindFloat
}

func (t *Type) rowsOf(id ComponentID) []Row {
	starts := t.fieldRows[id]
	return t.rows[starts[0]:starts[len(starts)-1]]
}

// Index returns the type's place in Store.Types.
func (t *Type) Index() int { return t.index }

// Tier returns the highest tier among the type's components, as they were declared.
func (t *Type) Tier() Tier { return t.tier }

// Partition returns the partition that the groups of its components select.
func (t *Type) Partition() Partition { return t.partition }

// Cosmetic reports whether the type has components but no Temporal one. Such
// entities have their own ids, are not rewound and are not in the checksum.
func (t *Type) Cosmetic() bool { return t.cosmetic }

// EntitiesPerChunk returns the number of lanes in each chunk.
func (t *Type) EntitiesPerChunk() int { return t.capacity }

// Len returns the number of living entities.
func (t *Type) Len() int { return t.alive }

// Row returns where the type keeps a field, or nil if it lacks the component.
func (t *Type) Row(field FieldID) *Row {
	if uint(field.Component) >= uint(len(t.fieldRows)) {
		return nil
	}
	if field.Index == PresenceIndex {
		return t.Presence(field.Component)
	}
	starts := t.fieldRows[field.Component]
	if field.Index >= len(starts)-1 {
		return nil
	}
	return &t.rows[starts[field.Index]]
}

// Chunks yields the chunks that hold entities, by ordinal.
func (t *Type) Chunks() iter.Seq[*Chunk] {
	return func(yield func(*Chunk) bool) {
		for ordinal := 0; ordinal < len(t.chunks); ordinal++ {
			if c := t.chunks[ordinal]; c != nil && c.population > 0 && !yield(c) {
				return
			}
		}
	}
}
