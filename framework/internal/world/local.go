package world

import (
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// A local entity is a cosmetic one that belongs to one peer. It is a key of the cosmetic side's "tnx" table,
// so that the mark is undone with a tick that fails, and a save has it.

// MarkLocal makes a cosmetic entity local, and passes over any other.
func (w *World) MarkLocal(h storage.Handle) {
	if h.Cosmetic() {
		w.cosmeticScene.Set(state.Entity(h), state.Bool(true))
	}
}

// IsLocal reports whether an entity is.
func (w *World) IsLocal(h storage.Handle) bool {
	return h.Cosmetic() && w.cosmeticScene.Get(state.Entity(h)).Bool()
}

// RemoveLocal removes the local entities from a world that is being restored, without their destroy hooks.
func (w *World) RemoveLocal() {
	for key := range w.cosmeticScene.All() {
		if key.Kind() != state.KindEntity {
			continue
		}
		w.cosmeticScene.Set(key, state.Value{})
		if e, ok := w.Store.Lookup(key.Entity()); ok && e.Type().Cosmetic() {
			w.Store.Destroy(e)
		}
	}
	w.release()
}

// release tells the listeners to drop what they keep about the entities that have been destroyed.
func (w *World) release() {
	for e := range w.Store.Destroyed {
		if w.IsLocal(e.Handle()) {
			w.cosmeticScene.Set(state.Entity(e.Handle()), state.Value{})
		}
		for _, release := range w.On.Release {
			release(e)
		}
	}
}
