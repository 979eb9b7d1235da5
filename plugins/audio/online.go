package audio

import (
	"maps"
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework"
)

// onlineShots plays the one-shots of a game whose redone ticks seldom ask for quite the same. One of the same file
// is taken for the same sound though its tick, pitch or pan has moved, and one that is no longer asked for is stopped.
type onlineShots struct {
	effects framework.Effects[*sound]
	// shots and stops gather until the world is at the present.
	shots []sound
	stops map[soundID]bool
}

func (o *onlineShots) attach(r *framework.Registry, m *Mixer) {
	o.stops = map[soundID]bool{}
	o.effects.Show = func(s *sound) { o.shots = append(o.shots, *s) }
	o.effects.Retract = func(s *sound) { o.stops[s.id] = true }
	o.effects.Repeat = func(again, first *sound) {
		m.rename(first.id, again.id) // That is the id which the script now holds.
		first.id = again.id
	}
	o.effects.Attach(r)
	r.OnPublish(func(app *framework.App) error {
		if !app.Redoing() && len(o.shots)+len(o.stops) > 0 {
			m.playOneShots(slices.DeleteFunc(o.shots, func(s sound) bool { return o.stops[s.id] }), o.stops)
			o.shots = o.shots[:0]
			clear(o.stops)
		}
		return nil
	})
}

// take must be called for a tick before the functions that attach has registered.
func (o *onlineShots) take(r *requests) {
	maps.Copy(o.stops, r.stops)
	for _, s := range r.shots {
		if s.id.cosmetic() {
			o.shots = append(o.shots, s)
		} else {
			o.effects.Add(xxhash.Sum64String(s.path), math.Float64bits(s.pitch)^math.Float64bits(s.pan)>>1^math.Float64bits(s.volume)>>2, &s)
		}
	}
}
