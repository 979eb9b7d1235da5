package physics

import (
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// load decodes everything afresh, and drops the records of the joints that have gone.
func (s *jointSet) load(wake func(*jointRecord)) error {
	for _, k := range s.types {
		k.chunks = nil
	}
	s.waiting, s.relinked = nil, true
	s.sync(wake)
	s.reorder()
	byHandle := make(map[storage.Handle]*joint, len(s.all))
	for _, j := range s.all {
		byHandle[j.handle] = j
	}
	var gone []state.Value
	for key, value := range s.table.All() {
		record, ok := decodeJoint(value.Text())
		if !ok {
			return diag.Errorf(diag.Pos{}, "the saved state of joints is corrupted, or is from a later release")
		}
		if j := byHandle[storage.Handle(key.Number())]; j != nil {
			j.jointRecord = record
		} else {
			wake(&record)
			gone = append(gone, key)
		}
	}
	for _, key := range gone {
		s.table.Set(key, state.Value{})
	}
	s.loaded = true
	return nil
}

// sync reads the chunks that have changed.
func (s *jointSet) sync(wake func(*jointRecord)) {
	drop := func(j *joint) {
		if j == nil {
			return
		}
		wake(&j.jointRecord)
		if j.jointRecord != (jointRecord{}) {
			s.table.Set(jointKey(j.handle), state.Value{})
		}
		j.chunk.joints[j.lane], j.chunk, s.reordered, s.relinked = nil, nil, true, true
	}
	for _, k := range s.types {
		next := 0
		dropUpTo := func(end int) {
			for ; next < end; next++ {
				for lane := 0; k.chunks[next] != nil && lane < len(k.chunks[next].joints); lane++ {
					drop(k.chunks[next].joints[lane])
				}
				k.chunks[next] = nil
			}
		}
		for c := range k.stored.Chunks() {
			k.chunks = append(k.chunks, make([]*jointChunk, max(c.Ordinal()+1-len(k.chunks), 0))...)
			dropUpTo(c.Ordinal())
			if k.chunks[next] == nil {
				k.chunks[next] = &jointChunk{joints: make([]*joint, k.stored.EntitiesPerChunk())}
			}
			if known := k.chunks[next]; known.chunk != c || known.version != c.Version() {
				known.chunk, known.version = c, c.Version()
				s.read(k, known, drop)
			}
			next++
		}
		dropUpTo(len(k.chunks))
	}
	s.waiting = slices.DeleteFunc(s.waiting, func(j *joint) bool { return j.chunk == nil })
}

func (s *jointSet) read(k *jointType, c *jointChunk, drop func(*joint)) {
	for lane, j := range c.joints {
		e := c.chunk.Entity(lane)
		present := e.Alive() && k.filter.Passes(e)
		if j != nil && (!present || e.Handle() != j.handle) {
			drop(j)
			j = nil
		}
		if !present {
			continue
		}
		values := k.read(e)
		if j == nil {
			j = &joint{typ: k, chunk: c, lane: lane, handle: e.Handle()}
			c.joints[lane], s.reordered = j, true
		} else if values == j.values {
			continue
		}
		j.values, s.waiting = values, append(s.waiting, j)
	}
}

func (s *jointSet) reorder() {
	s.all, s.reordered = s.all[:0], false
	for _, k := range s.types {
		for _, c := range k.chunks {
			for lane := 0; c != nil && lane < len(c.joints); lane++ {
				if c.joints[lane] != nil {
					s.all = append(s.all, c.joints[lane])
				}
			}
		}
	}
}
