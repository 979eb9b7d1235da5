package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/hierarchy"
)

// A family is what a world knows of parents and children. It is nil unless some type has the component.
type family struct {
	w *World
	// forests has that of each side.
	forests [2]*hierarchy.Forest
	// link is the field that names a parent.
	link *schema.Field
	// bodies has the types that can be children, and have a JoltBody.
	bodies []*Type
	// bodiesChecked is set while only the open frame's writes can have made a dynamic child.
	bodiesChecked bool
	// eased has the open frame's new children that are drawn at a visual position of their own.
	eased []storage.Entity
	// placed has the entities that have been placed ahead of follow, in this commit.
	placed map[storage.Handle]bool
	decor  decorations
	// timedFollow is follow, as Options.Timed has wrapped it.
	timedFollow func() error
}

func newFamily(w *World) *family {
	component := w.Game.ParentComponent
	if component == nil || len(w.Query([]*schema.Component{component}, nil).Types()) == 0 {
		return nil
	}
	f := &family{w: w, link: component.Fields[0], placed: map[storage.Handle]bool{}}
	layouts := [2][]hierarchy.Layout{make([]hierarchy.Layout, len(w.Types)), make([]hierarchy.Layout, len(w.Types))}
	for i, t := range w.Types {
		// A cosmetic child keeps to where its parent is drawn, which is also all the position that it has.
		layouts[simulation][i].Pose, layouts[cosmetic][i].Pose = w.pose(t, positionFields...), w.pose(t, drawnFields...)
		if t.Visual != nil && t.Visual[0].Presence() != nil {
			layouts[cosmetic][i].Pose = layouts[simulation][i].Pose // Not all of the type are drawn elsewhere.
		}
		t.parent = t.Stored.Row(FieldID(f.link))
		if t.parent == nil {
			continue
		}
		own := &layouts[side(t.Stored.Cosmetic())][i]
		own.Parent = t.parent
		copy(own.Offset[:], w.Rows(t.Entity, "Parent.")[1:])
		if motion := w.Rows(t.Entity, "JoltBody.Motion"); motion != nil {
			t.motion, t.trigger, f.bodies = motion[0], w.Rows(t.Entity, "JoltBody.Trigger")[0], append(f.bodies, t)
		}
	}
	for i := range f.forests {
		f.forests[i] = hierarchy.New(w.Store, layouts[i], w.Game.Engine.SIMD != "off")
	}
	f.decor.open(w)
	f.timedFollow = f.follow
	return f
}

func (w *World) pose(t *Type, position ...string) (pose hierarchy.Pose) {
	copy(pose.Rows[:3], w.Rows(t.Entity, position...))
	copy(pose.Rows[3:], w.Rotation(t.Entity))
	for half, row := range [...]*storage.Row{pose.Rows[0], pose.Rows[3]} {
		if row != nil {
			pose.Presence[half] = row.Presence()
		}
	}
	return pose
}

func (f *family) forestOf(e storage.Entity) *hierarchy.Forest {
	return f.forests[side(e.Type().Cosmetic())]
}

// active returns the forests of the sides that take part in the tick.
func (f *family) active() []*hierarchy.Forest {
	if f.w.Store.Redoing() {
		return f.forests[:cosmetic]
	}
	return f.forests[:]
}

// Children returns an entity's living children on one side, in the order of a query.
func (w *World) Children(e storage.Entity, isCosmetic bool) []storage.Entity {
	if w.family == nil || isCosmetic && w.Store.Redoing() {
		return nil
	}
	return w.family.forests[side(isCosmetic)].AppendChildren(nil, e.Handle())
}

// Parent returns the entity that a child follows, which may have been destroyed in this tick.
func (w *World) Parent(e storage.Entity) (storage.Entity, bool) {
	if w.family == nil {
		return storage.Entity{}, false
	}
	return w.family.forestOf(e).Parent(e)
}

func (f *family) rewound() {
	if f != nil {
		f.forests[simulation].Rewound()
		f.forests[cosmetic].Rewound()
		f.eased, f.decor.doubtful = f.eased[:0], true
		f.bodiesChecked = false
		clear(f.placed)
	}
}

// follow places every child. It is the last thing that a commit does.
func (f *family) follow() error {
	if err := f.checkBodies(); err != nil {
		return err
	}
	clear(f.placed)
	for i, forest := range f.active() {
		settle := func() {}
		if i == simulation {
			settle = f.holdVisuals()
		}
		if fault := forest.Follow(); fault != nil {
			return f.explain(fault)
		}
		settle()
	}
	return nil
}

// holdVisuals returns a function that moves new children's visual positions as far as their true ones
// have gone meanwhile, if the two were together. They would otherwise ease in from where they spawned.
func (f *family) holdVisuals() func() {
	together := slices.DeleteFunc(f.eased, func(e storage.Entity) bool {
		t := f.w.Types[e.Type().Index()]
		return !slices.EqualFunc(t.Visual, t.Position, func(a, b *storage.Row) bool { return e.Get(a) == e.Get(b) })
	})
	f.eased = f.eased[:0]
	return func() {
		for _, e := range together {
			t := f.w.Types[e.Type().Index()]
			for axis, row := range t.Visual {
				_ = e.Set(row, e.Get(t.Position[axis])) // One real field's value suits another.
			}
		}
	}
}

// checkBodies looks for a child that physics would move too.
func (f *family) checkBodies() error {
	for _, t := range f.bodies {
		rows := []*storage.Row{t.parent, t.parent.High(), t.motion, t.trigger, t.motion.Presence()}
		for c := range t.Stored.Chunks() {
			if c.Asleep() || f.bodiesChecked && !c.Wrote(rows) {
				continue
			}
			for lane, motion := range c.Read(t.motion) {
				if e := c.Entity(lane); motion == schema.DynamicMotion && t.isDynamicChild(e) {
					return f.locate(e, f.dynamicFault(e))
				}
			}
		}
	}
	f.bodiesChecked = !f.w.Store.Redoing()
	return nil
}

func (t *Type) isDynamicChild(e storage.Entity) bool {
	return t.motion != nil && e.Alive() && e.Get(t.parent) != 0 && e.Present(t.motion.Presence()) &&
		e.Get(t.motion) == schema.DynamicMotion && e.Get(t.trigger) == 0
}

func (f *family) dynamicFault(e storage.Entity) *diag.Diagnostic {
	return schema.DynamicChild(diag.Pos{}, f.describe(e))
}

func (f *family) explain(fault *hierarchy.Fault) error {
	if e := fault.Dependent; e != nil {
		return f.locate(*e, f.sideFault(*e))
	}
	const most = 8
	var names []string
	for _, e := range fault.Cycle[:min(len(fault.Cycle), most)] {
		names = append(names, f.describe(e))
	}
	if more := len(fault.Cycle) - most; more > 0 {
		names = append(names, fmt.Sprintf("%d more", more))
	}
	d := diag.Errorf(diag.Pos{}, "entities are each other's parents, in a cycle: %s -> %s", strings.Join(names, " -> "), names[0])
	return f.locate(fault.Cycle[0], d.WithHint("set Parent.Entity to nil on one of them"))
}

func (f *family) sideFault(e storage.Entity) *diag.Diagnostic {
	return diag.Errorf(diag.Pos{}, "%s is part of the simulation, and cannot follow a cosmetic entity", f.describe(e)).
		WithHint("give the parent's type a temporal component, or take those of the child's away")
}

func (f *family) describe(e storage.Entity) string {
	return fmt.Sprintf("%s %d", f.w.Definition(e.Type()).Name, e.Handle())
}

// locate places an error of the commit at the definition of an entity's type.
func (f *family) locate(e storage.Entity, d *diag.Diagnostic) error {
	d.Pos = f.w.Definition(e.Type()).Pos
	d.Notes = append(d.Notes, fmt.Sprintf("when children followed their parents, at the end of tick %d", f.w.Store.Tick()))
	return d
}
