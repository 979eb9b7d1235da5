package storage

import "errors"

// A Tick numbers a frame. The first is 0.
type Tick int64

// An epoch numbers an attempt at a frame. Unlike a tick it never repeats, so
// anything stamped with an older one is known to be stale without being reset.
type epoch uint64

// A Store is a world of entities and its recent past.
type Store struct {
	config  Config
	slabs   [tierCount]slab
	types   []*Type
	buckets [partitionCount]bucket
	ids     [2]idPool // simulation, cosmetic
	names   nameTable
	queries map[string]*Query

	tick   Tick // the open frame
	oldest Tick // the oldest frame that can be rewound to
	epoch  epoch
	// journals holds the open frame and each kept one, at tick % len.
	journals []journal
	// vacant lists empty chunks whose columns a frame may still name.
	vacant    []*Chunk
	abandoned []abandoned
	reader    *Reader

	redo     redo
	sweeping bool
	// highestTick is the latest frame that has ever been open.
	highestTick Tick

	hasher *hasher // nil until the first Hash
	// sweepLogs has the log of each type that has had a sweep.
	sweepLogs []*SweepLog
}

// New reserves a store. Close releases it.
func New(config Config) (*Store, error) {
	config.applyDefaults()
	if err := config.validate(); err != nil {
		return nil, err
	}
	s := &Store{config: config, epoch: 1, queries: map[string]*Query{}}
	s.ids[1].tag = cosmeticBit
	s.journals = make([]journal, s.Frames(Temporal)+1)
	s.Intern("")
	s.layOutArenas()
	s.layOutSlabs()
	for i := range s.slabs {
		if err := s.slabs[i].reserve(); err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	return s, nil
}

// Close returns the store's memory to the operating system. Nothing obtained
// from the store, a pinned frame included, may be used afterwards.
func (s *Store) Close() error {
	var errs []error
	for i := range s.slabs {
		errs = append(errs, s.slabs[i].release())
	}
	return errors.Join(errs...)
}

// Types returns the entity types, in the order of Config.Types.
func (s *Store) Types() []*Type { return s.types }

// Len returns the number of living entities.
func (s *Store) Len() int {
	n := 0
	for _, t := range s.types {
		n += t.alive
	}
	return n
}

// Frames returns how many frames a tier holds.
func (s *Store) Frames(tier Tier) int {
	return [...]int{Cold: 1, Static: 1, Volatile: handoffSlots, Temporal: s.config.TemporalFrames}[s.storedAs(tier)]
}

// storedAs returns the tier whose slab holds a component declared in tier.
func (s *Store) storedAs(tier Tier) Tier {
	if tier == Temporal && s.config.NoRollback {
		return Volatile
	}
	return tier
}

func (s *Store) eachChunk(yield func(*Chunk) bool) {
	for _, t := range s.types {
		for _, c := range t.chunks {
			if c != nil && !yield(c) {
				return
			}
		}
	}
}
