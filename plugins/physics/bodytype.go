package physics

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// A slot is one of the fields that make a body.
type slot int

// The slots that physics writes come first. Those from slotShape on are CJoltBody's, in order.
const (
	slotPosition slot = 0
	slotRotation slot = 3
	slotVelocity slot = 7
	slotSpin     slot = 10
	slotShape    slot = 13
)

const (
	slotMotion = slotShape + 1 + iota
	slotExtentX
	slotExtentY
	slotExtentZ
	slotMass
	slotFriction
	slotRestitution
	slotGravityScale
	slotTrigger
	slotLayer
	slotMask
	slotLinearDamping
	slotAngularDamping
	slotPlane
	slots
)

// A bodyType is an entity type that has a body.
type bodyType struct {
	*schema.Entity
	stored *storage.Type
	// rows has nil for a field that the type lacks.
	rows [slots]*storage.Row
	// filter passes the entities that have their position and their JoltBody, where those are optional.
	filter storage.Filter
	// parent is Parent.Entity, if the type can be a child.
	parent *storage.Row
	// real is how the fields that are not whole numbers are stored.
	real storage.Kind
	// ownVelocity is set if the type has no velocity, so that physics keeps one for it.
	ownVelocity, turns bool
	blocks             []*block // by ordinal
	// watch is nil unless queries have often had to read the type's chunks again.
	watch *storage.Watch
	// fittings is nil if the type can have no fitting.
	fittings *fittingRows
	// terrain is set if the type has that in place of a JoltBody. It then has no rows.
	terrain *terrainSource
}

func (m *mirror) findTypes(app *framework.App, colliders *colliderSet) (faults diag.List) {
	m.app, m.byIndex = app, make([]*bodyType, len(app.Store().Types()))
	component, err := app.Game().Builtin.Component("JoltBody")
	if err != nil {
		return diag.List{diag.From(err)}
	}
	for _, t := range app.Query([]*schema.Component{component}, nil).Types() {
		e := app.Definition(t)
		k := &bodyType{Entity: e, stored: t}
		for first, rows := range map[slot][]*storage.Row{
			slotPosition: app.Position(e), slotRotation: app.Rotation(e), slotVelocity: app.Velocity(e),
			slotSpin: app.Rows(e, "RigidBody.AngVel"), slotShape: app.Rows(e, "JoltBody."),
		} {
			copy(k.rows[first:], rows)
		}
		if link := app.Game().ParentComponent; link != nil {
			k.parent = t.Row(framework.FieldID(link.Fields[0]))
		}
		k.real, k.ownVelocity = k.rows[slotMass].Kind(), k.rows[slotVelocity] == nil
		k.turns = k.rows[slotRotation] != nil && (k.ownVelocity || k.rows[slotSpin] != nil)
		k.filter = storage.Requiring(k.rows[slotShape])
		if k.rows[slotPosition] != nil {
			k.filter = storage.Requiring(k.rows[slotShape], k.rows[slotPosition])
		}
		k.fittings = findFittingRows(app, k, colliders)
		faults = k.check(faults, app.Game(), component)
		m.addType(k)
	}
	if colliders.field != nil {
		for _, t := range app.Query([]*schema.Component{colliders.field.Component}, nil).Types() {
			if e := app.Definition(t); m.typeOf(t) == nil && !e.Broken {
				faults = append(faults, diag.Errorf(e.Pos, "%s has a Collider and no JoltBody", e.Name).WithHint(`add "CJoltBody" to its components`))
			}
		}
	}
	return faults
}

func (m *mirror) addType(k *bodyType) { m.types, m.byIndex[k.stored.Index()] = append(m.types, k), k }

// typeOf returns nil for a type with no body.
func (m *mirror) typeOf(t *storage.Type) *bodyType { return m.byIndex[t.Index()] }
