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
	shots   []sound
	stops   stops
	changes []change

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
	for _, n := range c.knobs {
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

func (r *requests) stop(id soundID, fade float64) {
	if r.stops == nil {
		r.stops = stops{}
	}
	r.stops[id] = fade
}

// A backlog gathers what is asked of one-shots until the world is at the present. Stops and changes need no
// guard against a redone tick: repeated together and in order, they end where they did.
type backlog struct {
	shots   []sound
	stops   stops
	changes []change
}

// takeOffline leaves out the one-shots that an earlier run of this tick has played.
func (b *backlog) takeOffline(app *framework.App, shots []sound) {
	for _, s := range shots {
		if !b.stops.has(s.id) && app.Once("audio "+strconv.FormatInt(int64(s.id), 36)) {
			b.shots = append(b.shots, s)
		}
	}
}

func (b *backlog) deliver(m *Mixer) {
	if len(b.shots)+len(b.stops)+len(b.changes) > 0 {
		m.playOneShots(slices.DeleteFunc(b.shots, func(s sound) bool { return b.stops.has(s.id) }), b.stops, b.changes)
		b.shots, b.changes = b.shots[:0], b.changes[:0]
		clear(b.stops)
	}
}
