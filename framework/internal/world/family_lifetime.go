package world

import (
	"slices"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/hierarchy"
)

// spawnAsChild places a new entity that can have a parent, so that its hooks find it where it belongs.
func (w *World) spawnAsChild(t *Type, e storage.Entity, set []schema.Init) error {
	f := w.family
	if storage.Handle(e.Get(t.parent)).Cosmetic() && !t.Stored.Cosmetic() {
		return f.sideFault(e)
	}
	f.forestOf(e).Place(e)
	if t.Visual != nil && e.Present(t.Visual[0].Presence()) {
		f.eased = append(f.eased, e)
	}
	err := w.announce(t, e, set)
	if err == nil && t.isDynamicChild(e) {
		return f.dynamicFault(e)
	}
	return err
}

// spawnDeclared spawns the children that a new entity's type declares.
func (w *World) spawnDeclared(t *Type, e storage.Entity) error {
	for _, child := range t.Children {
		if err := w.spawnChildren(e, child, child.Count); err != nil {
			return err
		}
	}
	if t.decorated && !w.Store.Redoing() {
		w.family.decor.mark(t, e)
	}
	return nil
}

func (w *World) spawnChildren(parent storage.Entity, child *schema.Spawn, count int) error {
	if w.Online && w.Type(child.Entity).Cosmetic() {
		defer w.suspendTracking()()
	}
	handle := float64(parent.Handle())
	link := schema.Init{Field: w.family.link, Value: schema.Value{Number: handle}, Max: handle, Mod: child.Mod}
	return w.SpawnMany(child.Entity, count, slices.Concat(child.Set, []schema.Init{link}))
}

// placeEarly places a destroyed entity, which follow will pass over, for its on_destroy. Its ancestors come
// first, but only those of its own side: what a cosmetic entity does must not show in the simulation.
func (f *family) placeEarly(e storage.Entity) {
	forest := f.forestOf(e)
	var room [4]storage.Entity
	line := room[:0]
	for parent, ok := forest.Parent(e); ok && !f.placed[e.Handle()]; parent, ok = forest.Parent(e) {
		f.placed[e.Handle()], line = true, append(line, e)
		e = parent
	}
	for _, member := range slices.Backward(line) {
		forest.Place(member)
	}
}

// destroyChildren adds an entity's children to the tick's destroyed, whose own follow in their turn.
func (f *family) destroyChildren(parent storage.Entity) {
	for _, forest := range f.active() {
		for _, child := range forest.AppendChildren(nil, parent.Handle()) {
			f.w.Store.Destroy(child)
		}
	}
	if !f.w.Store.Redoing() {
		f.decor.unmark(parent.Handle())
	}
}

// destroyOrphans destroys the children whose parents are gone, and reports whether there were any.
func (f *family) destroyOrphans(forests []*hierarchy.Forest) (found bool) {
	for _, forest := range forests {
		for _, orphan := range forest.Orphans() {
			f.w.Store.Destroy(orphan.Entity)
			f.decor.unmark(orphan.Parent)
			found = true
		}
	}
	return found
}
