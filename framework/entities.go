package framework

import (
	"github.com/tnxrun/tnx/framework/internal/world"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// Spawn creates an entity with its type's defaults, overridden by set, and runs
// its spawn hooks. It has the optional components that set names a field of, or the Presence of.
// Ranges are drawn in order, the defaults' first. The entity can
// be used at once, and first ticks in the next tick. In a redone tick a cosmetic
// entity has been spawned already, so the one returned has no hooks and is removed
// at the commit.
//
// When there is no room, the error is a *diag.Diagnostic that wraps a
// *storage.FullError.
func (a *App) Spawn(definition *schema.Entity, set []schema.Init) (storage.Entity, error) {
	return a.world.Spawn(definition, set)
}

// SpawnMany calls Spawn count times. A count that could never fit fails before the first.
func (a *App) SpawnMany(definition *schema.Entity, count int, set []schema.Init) error {
	return a.world.SpawnMany(definition, count, set)
}

// Add gives an entity one of its type's optional components, with its defaults and then set, even if it has
// it already. It acts at once. After an error nothing has changed.
func (a *App) Add(e storage.Entity, c *schema.Component, set []schema.Init) error {
	return a.world.Add(e, c, set)
}

// Remove takes away an optional component. It does nothing if the entity lacks it, and fails if the type requires it.
func (a *App) Remove(e storage.Entity, c *schema.Component) error { return a.world.Remove(e, c) }

// AddsPlainly reports whether Add with nothing to set is just storage.Entity.SetPresent. It is not if
// a default is a range, or for a VisualTransform, which starts at the true position.
func (a *App) AddsPlainly(e *schema.Entity, c *schema.Component) bool {
	return a.world.AddsPlainly(e, c)
}

// LoadScene asks for a scene at the end of the current tick. Every entity is then
// removed without its destroy hooks, the scene's spawns are made, and the OnScene
// functions run. A scene that one of those asks for follows in the next tick.
func (a *App) LoadScene(name string) { a.world.LoadScene(name) }

// FieldID returns the store's name for a field.
func FieldID(f *schema.Field) storage.FieldID { return world.FieldID(f) }

// Type returns the storage of an entity type, or nil if the type is abstract.
func (a *App) Type(e *schema.Entity) *storage.Type { return a.world.Type(e) }

// Definition returns the entity type that is stored as t.
func (a *App) Definition(t *storage.Type) *schema.Entity { return a.world.Definition(t) }

// Query returns the entities that have some components and lack others.
func (a *App) Query(with, without []*schema.Component) *storage.Query {
	return a.world.Query(with, without)
}

// Position returns the x, y and z rows of a concrete type's position, whether it is in
// Transform or in Translation, or nil if the type has neither.
func (a *App) Position(e *schema.Entity) []*storage.Row { return a.world.Position(e) }

// Velocity returns the x, y and z rows of a concrete type's velocity, whether it is in
// Velocity or in RigidBody, or nil if the type has neither.
func (a *App) Velocity(e *schema.Entity) []*storage.Row { return a.world.Velocity(e) }

// Rotation returns the x, y, z and w rows of a concrete type's quaternion, whether
// it is in Transform or in Rotation, or nil if the type has neither.
func (a *App) Rotation(e *schema.Entity) []*storage.Row { return a.world.Rotation(e) }

// VisualRotation returns the x, y, z and w rows of a concrete type's built-in VisualRotation, or nil if it has none.
func (a *App) VisualRotation(e *schema.Entity) []*storage.Row {
	if a.Game().VisualRotationComponent == nil {
		return nil
	}
	return a.Rows(e, "VisualRotation.")
}

// Rows returns a concrete type's rows for the fields of a built-in component that start
// with a prefix, such as "Color." or "RigidBody.AngVel", or nil if it lacks the component.
func (a *App) Rows(e *schema.Entity, prefix string) []*storage.Row { return a.world.Rows(e, prefix) }

// Bind returns the typed proxy for a field. Components are named as for [BindComponent].
func Bind[T storage.Value](a *App, component, field string) (storage.Field[T], error) {
	c, err := findComponent(a.Game(), component)
	if err != nil {
		return storage.Field[T]{}, err
	}
	f, err := c.Field(field)
	if err != nil {
		return storage.Field[T]{}, err
	}
	return storage.Bind[T](a.Store(), FieldID(f))
}
