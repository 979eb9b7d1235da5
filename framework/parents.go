package framework

import "github.com/tnxrun/tnx/storage"

// Children returns the living entities of one side whose Parent.Entity is e, in the order of a
// query. It does not look at any others. In a redone tick there are no cosmetic ones.
func (a *App) Children(e storage.Entity, cosmetic bool) []storage.Entity {
	return a.world.Children(e, cosmetic)
}

// Parent returns the entity that e follows, if it has one. That may have been destroyed in this tick.
func (a *App) Parent(e storage.Entity) (storage.Entity, bool) { return a.world.Parent(e) }

// timeParents gives the work of placing children a zone of its own.
func (a *App) timeParents(work func() error) func() error {
	zone := a.NewZone("parents", builtinSystems{}.Name())
	return func() error {
		defer zone.Enter().Resume()
		return work()
	}
}
