package audio

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
)

// requests holds what one attempt at a tick has asked for, until it is known to stand.
type requests struct {
	shots []sound
	stops map[soundID]bool

	// issued counts the ids given in tick, by the hash of their cue and side.
	issued map[uint64]uint64
	tick   storage.Tick
}

// newID returns a sound's id, which is a hash of the tick, the cue and how many equal ones came
// before it. Unlike a counter, that needs no state, and is not shifted by the other sounds of a
// redone tick. Saves and checksums hold ids, so the hash must not change.
func (r *requests) newID(tick storage.Tick, c cue, isCosmetic bool) soundID {
	if r.issued == nil || r.tick != tick { // Another plugin's failure can skip a publish.
		r.issued, r.tick = map[uint64]uint64{}, tick
	}
	buf := append(make([]byte, 0, 128), c.path...)
	for _, n := range [...]float64{c.volume, c.pitch, c.pan} {
		buf = binary.LittleEndian.AppendUint64(buf, math.Float64bits(n))
	}
	buf = strconv.AppendBool(strconv.AppendBool(buf, c.loop), isCosmetic)
	kind := xxhash.Sum64(buf)
	r.issued[kind]++
	buf = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(buf, uint64(tick)), r.issued[kind])
	id := soundID(xxhash.Sum64(buf)%maxID + 1)
	if isCosmetic {
		return -id
	}
	return id
}

func (r *requests) stop(id soundID) {
	if r.stops == nil {
		r.stops = map[soundID]bool{}
	}
	r.stops[id] = true
}

// deliver gives the Mixer the one-shots that no earlier run of this tick has played. The stops need
// no such guard, since repeating one does nothing.
func (r *requests) deliver(app *framework.App, m *Mixer) {
	fresh := slices.DeleteFunc(r.shots, func(s sound) bool {
		return r.stops[s.id] || !app.Once("audio "+strconv.FormatInt(int64(s.id), 36))
	})
	if len(fresh) > 0 || len(r.stops) > 0 {
		m.playOneShots(fresh, r.stops)
	}
}
