package main

import (
	"slices"
	"time"
)

type transform struct {
	x, y, z  float32
	rotation [4]float32
}
type velocity struct{ x, y, z float32 }

// components is one slice per component, as an archetype ECS keeps them.
type components struct {
	transforms []transform
	velocities []velocity
	lives      []float32
}

// A rule advances the components by a tick, then copies those that it changes to
// a frame of history, if given one.
type rule func(now, frame *components, dt float32)

func swarmRule(now, frame *components, dt float32) {
	const gravity, drag, bounce = 9.8, 0.99999, 0.999
	transforms := now.transforms
	velocities, lives := now.velocities[:len(transforms)], now.lives[:len(transforms)]
	for i := range transforms {
		t, v := &transforms[i], &velocities[i]
		v.x *= drag
		v.y = (v.y - gravity*dt) * drag
		v.z *= drag
		t.x += v.x * dt
		t.y += v.y * dt
		t.z += v.z * dt
		if t.y < 0 {
			t.y, v.y = -t.y, -v.y*bounce
		}
		lives[i] -= dt
	}
	if frame != nil {
		copy(frame.transforms, transforms)
		copy(frame.velocities, velocities)
		copy(frame.lives, lives)
	}
}

func moveRule(now, frame *components, dt float32) {
	transforms := now.transforms
	velocities := now.velocities[:len(transforms)]
	for i := range transforms {
		t, v := &transforms[i], &velocities[i]
		t.x += v.x * dt
		t.y += v.y * dt
		t.z += v.z * dt
	}
	if frame != nil {
		copy(frame.transforms, transforms)
	}
}

// A goLoop is a rule in plain Go, with a ring of frames or without.
type goLoop struct {
	rule  rule
	dt    float32
	now   components
	ring  []components
	ticks int
}

func newGoLoop(r rule, motes []mote, dt float64, frames int) *goLoop {
	g := &goLoop{rule: r, dt: float32(dt)}
	for _, m := range motes {
		g.now.transforms = append(g.now.transforms, transform{x: float32(m[0]), y: float32(m[1]), z: float32(m[2]), rotation: [4]float32{3: 1}})
		g.now.velocities = append(g.now.velocities, velocity{float32(m[3]), float32(m[4]), float32(m[5])})
		g.now.lives = append(g.now.lives, float32(m[6]))
	}
	for range frames {
		g.ring = append(g.ring, components{slices.Clone(g.now.transforms), slices.Clone(g.now.velocities), slices.Clone(g.now.lives)})
	}
	return g
}

func (g *goLoop) advance(ticks int) ([]time.Duration, error) {
	return timed(ticks, func() error {
		var frame *components
		g.ticks++
		if len(g.ring) > 0 {
			frame = &g.ring[g.ticks%len(g.ring)]
		}
		g.rule(&g.now, frame, g.dt)
		return nil
	})
}

func (g *goLoop) motes() ([]mote, error) {
	motes := make([]mote, len(g.now.lives))
	for i, t := range g.now.transforms {
		v := g.now.velocities[i]
		for j, cell := range [...]float32{t.x, t.y, t.z, v.x, v.y, v.z, g.now.lives[i]} {
			motes[i][j] = float64(cell)
		}
	}
	return motes, nil
}

func (*goLoop) close() error { return nil }
