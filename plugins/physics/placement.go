package physics

import (
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/systems/geom"
)

const (
	// Fat bounds add this part of the body's size all round, and this many steps' travel ahead.
	fatShare, stepsAhead = 0.2, 40
	// A step may have this many contacts, and contactsPerBody more for each body.
	spareContacts, contactsPerBody = 200_000, 16
	linksPerContact                = 16
)

func (m *mirror) contactLimit() int { return spareContacts + contactsPerBody*m.count }

// place makes sure that a body's fat bounds in the broad phase hold its swept ones.
func (m *mirror) place(b *body) {
	if !b.Fits() {
		m.fatten(b)
	}
}

// suitsItsBounds reports whether a predicted body fits its fat bounds, and has not slowed so much that they
// give it far more neighbours than it needs.
func (b *body) suitsItsBounds() bool {
	const spare = 2 // of its size
	ahead := b.Move.Linear.Abs().Scale(stepsAhead)
	return b.Fits() && b.Slack() <= float64((6*fatShare+spare)*min(b.Half.X, b.Half.Y, b.Half.Z))+float64(2*(ahead.X+ahead.Y+ahead.Z))
}

// fatten gives a body new fat bounds.
func (m *mirror) fatten(b *body) {
	fat, size := b.Swept, min(b.Half.X, b.Half.Y, b.Half.Z)
	if b.Motion != broad.Static {
		// A bullet's path would meet far more than it is worth looking at in every step.
		ahead := b.Move.Linear.Scale(stepsAhead).Min(geom.Splat(8 * size)).Max(geom.Splat(-8 * size))
		fat = fat.Grow(float64(fatShare * size)).Sweep(ahead)
	}
	if !m.broad.Place(&b.Node, fat, linksPerContact*m.contactLimit()) {
		m.unlinked = b
	}
}

// reset drops every body, for when crowding has left the lists of neighbours incomplete.
func (m *mirror) reset() {
	for _, t := range m.types {
		t.blocks = nil
	}
	m.broad, m.count, m.changed, m.unlinked, m.terrains = broad.Phase[*body]{}, 0, nil, nil, nil
}

func (m *mirror) crowded(b *body) error {
	return m.locate(b, diag.Errorf(diag.Pos{}, "too many bodies overlap: %d bodies may have %d contacts", m.count, m.contactLimit()).
		WithHint("spread them out as they spawn, with a range such as PosX = { min = -20, max = 20 }"))
}
