package world

import (
	"slices"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// Decorations are the cosmetic children that types of the simulation declare. Those are not rolled back,
// so a redo can leave a parent without them: one that only it has spawned, or whose end it has undone.
// The next new tick spawns them.
//
// A parent is marked while it has had its own, and has not lost them by its own end. So a child that a script
// has destroyed stays away.
type decorations struct {
	types []*Type
	// marks is by the index of a parent's handle.
	marks []decorated
	// doubtful is set if a parent may have no mark.
	doubtful bool
}

type decorated struct {
	handle storage.Handle
	typ    *Type
}

func (d *decorations) open(w *World) {
	isCosmetic := func(child *schema.Spawn) bool { return w.Type(child.Entity).Cosmetic() }
	for _, t := range w.Types {
		t.decorated = !t.Stored.Cosmetic() && slices.ContainsFunc(t.Children, isCosmetic)
		if t.decorated {
			d.types = append(d.types, t)
		}
	}
}

func (d *decorations) mark(t *Type, parent storage.Entity) {
	h := parent.Handle()
	d.marks = append(d.marks, make([]decorated, max(h.Index()+1-len(d.marks), 0))...)
	d.marks[h.Index()] = decorated{h, t}
}

func (d *decorations) unmark(h storage.Handle) {
	if h.Index() < len(d.marks) && d.marks[h.Index()].handle == h {
		d.marks[h.Index()] = decorated{}
	}
}

// unmarked yields the living parents that have no mark.
func (d *decorations) unmarked(yield func(*Type, storage.Entity) bool) {
	for _, t := range d.types {
		cursor := storage.NewCursor([]*storage.Type{t.Stored})
		for e, ok := cursor.Next(); ok; e, ok = cursor.Next() {
			h := e.Handle()
			if (h.Index() >= len(d.marks) || d.marks[h.Index()] != decorated{h, t}) && !yield(t, e) {
				return
			}
		}
	}
}

// begin takes the parents of a save to have what they should.
func (d *decorations) begin() {
	for t, e := range d.unmarked {
		d.mark(t, e)
	}
}

// redecorate gives each parent with no mark the cosmetic children that it lacks.
func (w *World) redecorate() error {
	if w.family == nil || !w.family.decor.doubtful || w.Store.Redoing() {
		return nil
	}
	w.family.destroyOrphans(w.family.forests[cosmetic:]) // First, since it takes marks away.
	d := &w.family.decor
	d.doubtful = false
	for t, e := range d.unmarked {
		has := map[*storage.Type]int{}
		for _, child := range w.Children(e, true) {
			has[child.Type()]++
		}
		for _, child := range t.Children {
			stored := w.Type(child.Entity)
			if !stored.Cosmetic() {
				continue
			}
			kept := min(has[stored], child.Count)
			has[stored] -= kept
			if err := w.spawnChildren(e, child, child.Count-kept); err != nil {
				return err
			}
		}
		d.mark(t, e)
	}
	return nil
}

// respawnFamilies spawns a scene's cosmetic entities, when all the earlier ones have just been removed.
func (w *World) respawnFamilies(scene string) error {
	w.family.decor.marks, w.family.decor.doubtful = nil, true
	removed := 0
	for range w.Store.Destroyed {
		removed++
	}
	if err := w.spawnScene(scene, true); err != nil {
		return err
	}
	if err := w.redecorate(); err != nil {
		return err
	}
	_, err := w.notifyDestroys(removed) // A spawn hook may have destroyed a parent.
	return err
}
