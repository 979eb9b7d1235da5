package physics

import (
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/physics/internal/island"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/storage"
)

// A memo spares a resimulation the islands that its correction has not reached.
//
// A cluster is the bodies that a step's pairs and joints connect: one island or more, and known before
// any contact is. What becomes of it depends only on those bodies, on what they lean on, and on their
// cached contacts. So a step keeps each cluster's outcome under a hash of all that. When the tick is
// redone, a cluster with a known hash takes its outcome, and is neither collided nor solved. Nothing has
// to track how far a correction has spread: whatever it has reached hashes differently.
//
// It is only a cache, and is kept only for a game that is online or has lately been resimulated.
type memo struct {
	// steps has the latest, oldest first, and kept counts their outcomes' bodies and pairs.
	steps []keptStep
	kept  int
	// until is the last tick to keep, offline.
	until storage.Tick

	graph   island.Graph
	members []*body
	pairs   []pair
	joints  []*joint
	// fresh has this step's clusters that were not known.
	fresh  []freshCluster
	buffer []byte
	// reused counts the bodies that have been spared, for tests.
	reused int
}

const (
	// maxKept is about 100 MB.
	maxKept = 1 << 20
	// keepFor is how many ticks go on being kept after a resimulation.
	keepFor = 1024
)

type keptStep struct {
	tick     storage.Tick
	outcomes map[uint64]*outcome
	size     int
}

// An outcome has a cluster's bodies, pairs and joints in the order in which its hash covers them.
type outcome struct {
	bodies []bodyOutcome
	// contacts has a step of 0 for a pair that had none.
	contacts []cachedContact
	joints   []solver.Joint
	// events has those of the pairs that began to touch, without their pointers.
	events []event
}

type bodyOutcome struct {
	velocity, move solver.Motion
	stillSteps     int32
	solved, sleepy bool
}

type freshCluster struct {
	*island.Island
	hash uint64
}

// open starts a step, and returns the outcomes that it may take. It reports whether it is to be kept.
func (m *memo) open(app *framework.App) (known map[uint64]*outcome, keep bool) {
	store := app.Store()
	tick, partial := store.Tick(), store.RedoingInPart()
	if partial {
		m.until = store.Frontier() + keepFor
	}
	oldest, _ := store.Window()
	m.steps = slices.DeleteFunc(m.steps, func(s keptStep) bool {
		if s.tick == tick && partial {
			known = s.outcomes
		}
		drop := s.tick == tick || s.tick <= oldest || m.kept > maxKept
		if drop {
			m.kept -= s.size
		}
		return drop
	})
	return known, app.Online() || tick < m.until
}

// skip gives the known clusters their outcomes, and returns the pairs that are left to collide.
func (m *memo) skip(w *world, pairs []pair, known map[uint64]*outcome) []pair {
	m.group(pairs, &w.joints)
	step := keptStep{tick: w.bodies.app.Store().Tick(), outcomes: make(map[uint64]*outcome, len(known))}
	m.fresh = m.fresh[:0]
	clusters := m.graph.Islands()
	for _, b := range m.members {
		b.island = 0
	}
	for i := range clusters {
		c := &clusters[i]
		hash := m.hash(c)
		o := known[hash]
		if o == nil {
			m.fresh = append(m.fresh, freshCluster{c, hash})
			continue
		}
		m.reuse(w, c, o)
		step.outcomes[hash] = o
		for _, k := range c.Contacts {
			if k < len(pairs) {
				pairs[k] = pair{}
			}
		}
	}
	step.size = len(m.members) + len(pairs)
	m.steps, m.kept = append(m.steps, step), m.kept+step.size
	return slices.DeleteFunc(pairs, func(p pair) bool { return p.a == nil })
}

// group puts the pairs that can be solid in the graph by their indexes, and then the joints.
func (m *memo) group(pairs []pair, joints *jointSet) {
	m.graph.Reset()
	m.members, m.pairs, m.joints = m.members[:0], append(m.pairs[:0], pairs...), m.joints[:0]
	for i, p := range pairs {
		if p.solid() && !p.sleeps() {
			m.members = connect(&m.graph, m.members, i, p.a, p.b)
		}
	}
	for _, j := range joints.all {
		if j.awake() {
			m.members, m.joints = connect(&m.graph, m.members, len(pairs)+len(m.joints), j.ends[0], j.ends[1]), append(m.joints, j)
		}
	}
}

func (m *memo) hash(c *island.Island) uint64 {
	data := m.buffer[:0]
	for _, n := range c.Bodies {
		data = m.members[n].appendInputs(data)
	}
	end := func(b *body) {
		switch {
		case b == nil:
			data = le.AppendUint64(data, 0)
		case b.movable():
			data = le.AppendUint64(data, uint64(b.handle))
		default:
			data = b.appendInputs(data)
		}
	}
	for _, k := range c.Contacts {
		if k >= len(m.pairs) {
			j := m.joints[k-len(m.pairs)]
			end(j.ends[0])
			end(j.ends[1])
			data = j.appendTo(appendFloats(data, j.values[:]...))
			continue
		}
		p := m.pairs[k]
		end(p.a)
		end(p.b)
		if cached := findCached(p.a, p.b); cached != nil {
			data = cached.appendTo(data)
		}
		if p.a.typ.terrain != nil {
			data = terrainForm{p.a}.appendNear(data, p.b)
		} else if p.b.typ.terrain != nil {
			data = terrainForm{p.b}.appendNear(data, p.a)
		}
	}
	m.buffer = data
	return xxhash.Sum64(data)
}

// appendInputs adds all that a step reads of a body.
func (b *body) appendInputs(data []byte) []byte {
	data = le.AppendUint32(le.AppendUint64(data, uint64(b.handle)), uint32(b.stillSteps))
	data = le.AppendUint32(append(data, flag(flagAwake, b.awake)), uint32(b.typ.Index))
	data = b.appendCells(data)
	if b.fitting != nil {
		data = b.fitting.appendTo(data)
	}
	return data
}

func (m *memo) reuse(w *world, c *island.Island, o *outcome) {
	m.reused += len(c.Bodies)
	for i, n := range c.Bodies {
		if b, was := m.members[n], &o.bodies[i]; was.solved {
			b.Velocity, b.Move, b.stillSteps, b.sleepy, b.island = was.velocity, was.move, was.stillSteps, was.sleepy, 1
		}
	}
	events := o.events
	for i, k := range c.Contacts {
		if k >= len(m.pairs) {
			j := m.joints[k-len(m.pairs)]
			j.constraint, j.reused = o.joints[i-len(o.contacts)], true
			continue
		}
		p, now := m.pairs[k], o.contacts[i]
		if now.step == 0 {
			continue
		}
		cached := findCached(p.a, p.b)
		if cached == nil {
			cached = link(p.a, p.b)
		}
		if now.touching && !cached.touching {
			e := events[0]
			e.pair, e.cached, events = p, cached, events[1:]
			w.events.events = append(w.events.events, e)
		} else if cached.touching && !now.touching {
			w.events.addSeparation(p)
		}
		now.step, now.patches = w.narrow.step, append(cached.patches[:0], now.patches...)
		*cached = now
		w.memory.markContactDirty(p.a, p.b)
	}
}

// keep records the fresh clusters, once they are solved and their contacts are cached.
func (m *memo) keep(w *world) {
	met := map[pair]event{}
	for _, e := range w.events.events {
		if e.cached != nil {
			met[e.pair] = event{at: e.at, point: e.point, normal: e.normal, impulse: e.impulse}
		}
	}
	for _, c := range m.fresh {
		// A fast body has looked for walls beyond its cluster.
		if !slices.ContainsFunc(c.Bodies, func(n int) bool { return m.members[n].searched }) {
			m.steps[len(m.steps)-1].outcomes[c.hash] = m.outcomeOf(c.Island, w.narrow.step, met)
		}
	}
}

func (m *memo) outcomeOf(c *island.Island, step int, met map[pair]event) *outcome {
	o := &outcome{bodies: make([]bodyOutcome, len(c.Bodies)), contacts: make([]cachedContact, 0, len(c.Contacts))}
	for i, n := range c.Bodies {
		b := m.members[n]
		o.bodies[i] = bodyOutcome{b.Velocity, b.Move, b.stillSteps, b.island != 0, b.sleepy}
	}
	for _, k := range c.Contacts {
		if k >= len(m.pairs) {
			solved := m.joints[k-len(m.pairs)].constraint
			solved.A, solved.B = nil, nil
			o.joints = append(o.joints, solved)
			continue
		}
		var now cachedContact
		if cached := findCached(m.pairs[k].a, m.pairs[k].b); cached != nil && cached.step == step {
			now = *cached
			now.patches = slices.Clone(now.patches)
		}
		o.contacts = append(o.contacts, now)
		if e, began := met[m.pairs[k]]; began {
			o.events = append(o.events, e)
		}
	}
	return o
}
