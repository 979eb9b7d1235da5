package particles

import (
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/systems/geom"
)

// A burst is a request for some particles of an effect, all at once.
type burst struct {
	effect *effect
	origin origin
	count  int
	// scene is the count of scenes when it was asked for.
	scene int
}

// bursts holds the requests until their tick stands. The next new tick spawns them.
type bursts struct {
	simulated framework.Effects[burst]
	// cosmetic has those of the running tick that cosmetic code has asked for.
	cosmetic, due []burst
	scene         int
	// asked counts the particles of the running tick's bursts.
	asked int
}

func (q *bursts) attach(r *framework.Registry) {
	q.simulated.Show = func(b burst) {
		if len(q.due) < maxParticles { // More could not be shown, and a paused game takes none.
			q.due = append(q.due, b)
		}
	}
	q.simulated.Repeat, q.simulated.Retract = func(_, _ burst) {}, func(burst) {}
	q.simulated.Attach(r)
	r.OnPublish(func(*framework.App) error {
		for _, b := range q.cosmetic {
			q.simulated.Show(b)
		}
		q.cosmetic, q.asked = q.cosmetic[:0], 0
		return nil
	})
	r.OnRewind(func() { q.cosmetic, q.asked = q.cosmetic[:0], 0 })
	r.OnLoad(func(app *framework.App) error {
		r.OnSceneEnd(func() {
			if !app.Redoing() {
				q.scene++
			}
		})
		return nil
	})
}

// take returns those that are due in this scene. They are good until the tick ends.
func (q *bursts) take() []burst {
	kept := q.due[:0]
	for _, b := range q.due {
		if b.scene == q.scene {
			kept = append(kept, b)
		}
	}
	q.due = q.due[:0]
	return kept
}

// add keeps only what could be shown, since each burst is held for as long as its tick can be redone. The one
// that goes past the limit is kept, so that the pool warns of it.
func (q *bursts) add(b burst, isCosmetic bool) {
	if b.count == 0 || q.asked > maxParticles {
		return
	}
	b.scene, q.asked = q.scene, q.asked+b.count
	if isCosmetic {
		q.cosmetic = append(q.cosmetic, b)
		return
	}
	at := b.origin.at
	q.simulated.Add(uint64(b.effect.id), math.Float64bits(at.X)^math.Float64bits(at.Y)>>7^math.Float64bits(at.Z)>>14, b)
}

// Burst shows an effect at a point, from the next tick. Call it from a system of the simulation: however
// the tick is redone, the burst appears once.
func (p *Plugin) Burst(name string, at geom.Vec) error {
	e, err := p.find(name, nil)
	if err == nil {
		p.bursts.add(burst{effect: e, origin: origin{at.Add(e.offset), e.direction}, count: e.count}, false)
	}
	return err
}
