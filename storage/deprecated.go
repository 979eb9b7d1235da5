package storage

// Revise is Redo for a caller that keeps its own log of sweeps, and repeats them in catchUp.
//
// Deprecated: Use [Store.Redo], and [Type.BeginSweep] for each sweep.
func (s *Store) Revise(tick Tick, catchUp func(*Chunk)) error { return s.beginRedo(tick, catchUp) }

// Sweeping says whether the writes that follow are those of a sweep.
//
// Deprecated: Use [Type.BeginSweep].
func (s *Store) Sweeping(on bool) { s.setSweeping(on) }
