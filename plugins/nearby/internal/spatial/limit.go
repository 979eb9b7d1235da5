package spatial

// keep adds a hit to a search that has a Limit. Once the hits are that many they are a heap,
// with the last at its root, and nothing after that one is wanted any more.
func (s *Search) keep(hit Hit) {
	switch most := s.query.Limit; {
	case len(s.hits) < most-1:
		s.hits = append(s.hits, hit)
		return
	case len(s.hits) < most:
		s.hits = append(s.hits, hit)
		for i := most/2 - 1; i >= 0; i-- {
			sink(s.hits, i, s.hits[i])
		}
	case hit.before(s.hits[0]):
		sink(s.hits, 0, hit)
	}
	// The last itself is still wanted, since it may be retracted and offered again.
	if last := s.hits[0]; last.before(s.limit) {
		s.limit = Hit{last.ID + 1, last.square}
	}
}

// sink puts a hit in place of heap[i], and moves it down to where it belongs.
func sink(heap []Hit, i int, hit Hit) {
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) {
			child += int(heap[child].precedes(heap[child+1]))
		}
		if !hit.before(heap[child]) {
			break
		}
		heap[i] = heap[child]
	}
	heap[i] = hit
}

// checkpoint notes the hits so far, for retract.
func (s *Search) checkpoint() {
	s.found = len(s.hits)
	if s.query.Limit > 0 {
		s.saved = append(s.saved[:0], s.hits...)
	}
}

// retract forgets the hits since the checkpoint, whose points are to be offered again. What
// they have shown of how far to look still holds.
func (s *Search) retract() {
	s.hits = s.hits[:s.found]
	if s.query.Limit > 0 {
		copy(s.hits, s.saved)
	}
}
