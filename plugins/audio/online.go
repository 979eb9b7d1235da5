package audio

import (
	"math"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework"
)

// onlineShots plays the one-shots of a game whose redone ticks seldom ask for quite the same. One of the same file
// is taken for the same sound though its tick, pitch or pan has moved, and one that is no longer asked for is stopped.
type onlineShots struct {
	effects framework.Effects[*sound]
}

func (o *onlineShots) attach(r *framework.Registry, m *Mixer, b *backlog) {
	o.effects.Show = func(s *sound) { b.shots = append(b.shots, *s) }
	o.effects.Retract = func(s *sound) { b.stops[s.id] = 0 }
	o.effects.Repeat = func(again, first *sound) {
		m.rename(first.id, again.id) // That is the id which the script now holds.
		first.id = again.id
	}
	o.effects.Attach(r)
}

// take must be called for a tick before the functions that attach has registered.
func (o *onlineShots) take(shots []sound, b *backlog) {
	for _, s := range shots {
		if s.id.cosmetic() {
			b.shots = append(b.shots, s)
			continue
		}
		var detail uint64
		for k, value := range s.knobs {
			detail ^= math.Float64bits(value) >> k
		}
		o.effects.Add(xxhash.Sum64String(s.path), detail, &s)
	}
}
