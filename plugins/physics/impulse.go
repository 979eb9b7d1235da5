package physics

import (
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// ApplyImpulse gives a dynamic body momentum at a point in the world, by writing its velocity and its spin.
// It does nothing to any other entity, or to one with neither CRigidBody nor CVelocity.
func (p *Plugin) ApplyImpulse(entity storage.Handle, point, impulse geom.Vec) error {
	p.w.bodies.sync()
	b := p.w.bodies.find(entity)
	if b == nil || b.absent || b.broken || !b.Pushable() || b.typ.ownVelocity {
		return nil
	}
	mass := b.real(slotMass)
	inverseInertia := b.InverseInertia(mass, b.freeTurns())
	linear := b.vec(slotVelocity).Along(impulse.Mul(b.freeMoves()), 1/mass)
	angular := b.vec(slotSpin).Add(inverseInertia.Apply(point.Sub(b.Centre).Cross(impulse)))
	for i, value := range [...]float64{linear.X, linear.Y, linear.Z, angular.X, angular.Y, angular.Z} {
		if row := b.typ.rows[slotVelocity+slot(i)]; row != nil && b.entity().Present(row.Presence()) {
			if err := b.entity().Set(row, value+0); err != nil {
				return err
			}
		}
	}
	return nil
}
