package heap

// An object's id comes from where and when state first referred to it, so that garbage cannot affect it.
// Objects that pass through one place in one tick therefore start with the same id. Those of
// them that last are told apart as the epoch ends, in the order in which they came.

// arrivals records the places at which objects have joined state in this epoch.
type arrivals struct {
	places map[uint64]struct{}
	// room is the most that places has held.
	room int
	// repeats has the objects that were not the first at their place.
	repeats []Value
}

func (a *arrivals) add(place uint64, objects []Value) {
	if a.places == nil {
		a.places = map[uint64]struct{}{}
	}
	before := len(a.places)
	a.places[place] = struct{}{}
	if len(a.places) == before {
		a.repeats = append(a.repeats, objects...)
	}
}

func (a *arrivals) reset() {
	const small = 64
	a.room = max(a.room, len(a.places))
	// Clearing a map costs as much as it has ever held.
	if a.room > 4*len(a.places)+small {
		*a = arrivals{}
	}
	clear(a.places)
	clear(a.repeats)
	a.repeats = a.repeats[:0]
}

// distinguish gives different ids to the new objects that state still refers to.
func (j *Journal) distinguish() {
	defer j.arrivals.reset()
	repeats := j.arrivals.repeats
	if len(repeats) == 0 {
		return
	}
	_, lasting := j.survey()
	sharers := make(map[uint64]uint64, len(lasting))
	for _, object := range lasting {
		sharers[object.header().id]++
	}
	for i := len(repeats) - 1; i >= 0; i-- {
		if h := repeats[i].header(); h.stamp == surveyed && sharers[h.id] > 1 {
			sharers[h.id]--
			h.id = mix(h.id, sharers[h.id]) | 1
		}
	}
	for _, object := range lasting {
		object.header().stamp = j.epoch + 1
	}
	clear(lasting)
}
