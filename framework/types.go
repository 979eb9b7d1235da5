package framework

import (
	"fmt"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// An entityType joins a type's definition to its storage.
type entityType struct {
	*schema.Entity
	stored *storage.Type
	// drawn lists the defaults that are ranges.
	drawn []schema.Init
	// visual and position are set if the type has a VisualTransform to start in place.
	visual, position []*storage.Row
	log              sweepLog
}

func (a *App) createStore() (err error) {
	engine := a.game.Engine
	config := storage.Config{
		Fixed: engine.Numeric == "fixed", NoRollback: !engine.Rollback, TemporalFrames: engine.TemporalFrames,
		MaxRenderable: engine.MaxRenderableEntities, MaxCached: engine.MaxCachedEntities,
		RenderBudget: engine.MaxRenderEntities, DualBudget: engine.MaxDualEntities, PhysBudget: engine.MaxPhysEntities,
	}
	for _, c := range a.game.Components {
		spec := storage.ComponentSpec{Name: c.Name, Tier: c.Tier, Group: c.Group}
		for _, f := range c.Fields {
			spec.Fields = append(spec.Fields, storage.FieldSpec{Name: f.Name, Kind: f.Kind, Members: len(f.Values)})
		}
		config.Components = append(config.Components, spec)
	}
	a.types = make([]*entityType, len(a.game.Entities))
	for _, e := range a.game.Entities {
		if !e.Abstract {
			a.types[e.Index] = &entityType{Entity: e}
			a.entities = append(a.entities, a.types[e.Index])
			config.Types = append(config.Types, storage.TypeSpec{
				Name: e.Mod.Name + ":" + e.Name, Components: componentIDs(e.Components), EntitiesPerChunk: e.EntitiesPerChunk,
			})
		}
	}
	if a.store, err = storage.New(config); err != nil {
		return fmt.Errorf("%w; lower max_cached_entities or temporal_frames", err)
	}
	for i, t := range a.entities {
		t.stored = a.store.Types()[i]
		a.report(a.applyDefaults(t))
	}
	return nil
}

func (a *App) applyDefaults(t *entityType) error {
	var inits []schema.Init
	for _, c := range t.Components {
		for _, f := range c.Fields {
			inits = append(inits, schema.Init{Field: f, Value: f.Default, Max: f.Default.Number})
		}
	}
	for _, init := range append(inits, t.Defaults...) {
		if init.Max > init.Number {
			t.drawn = append(t.drawn, init)
		} else if err := t.stored.Row(FieldID(init.Field)).SetDefault(a.number(&init)); err != nil {
			return fmt.Errorf("the default of %s on %s: %w", init.Field, t.Name, err)
		}
	}
	if t.position = a.builtinRows(t.Entity, positionFields...); t.position != nil {
		t.visual = a.builtinRows(t.Entity, "VisualTransform.Pos")
	}
	return nil
}

func componentIDs(components []*schema.Component) []storage.ComponentID {
	ids := make([]storage.ComponentID, len(components))
	for i, c := range components {
		ids[i] = storage.ComponentID(c.Index)
	}
	return ids
}

// FieldID returns the store's name for a field.
func FieldID(f *schema.Field) storage.FieldID {
	return storage.FieldID{Component: storage.ComponentID(f.Component.Index), Index: f.Index}
}

// Type returns the storage of an entity type, or nil if the type is abstract.
func (a *App) Type(e *schema.Entity) *storage.Type {
	if t := a.types[e.Index]; t != nil {
		return t.stored
	}
	return nil
}

// Definition returns the entity type that is stored as t.
func (a *App) Definition(t *storage.Type) *schema.Entity { return a.entities[t.Index()].Entity }

// Query returns the entity types that have some components and lack others.
func (a *App) Query(with, without []*schema.Component) *storage.Query {
	return a.store.Query(componentIDs(with), componentIDs(without))
}

// Bind returns the typed proxy for a field of a built-in component, which may be
// one that a plugin defined.
func Bind[T storage.Value](a *App, component, field string) (storage.Field[T], error) {
	c, err := a.game.Builtin.Component(component)
	if err != nil {
		return storage.Field[T]{}, err
	}
	f, err := c.Field(field)
	if err != nil {
		return storage.Field[T]{}, err
	}
	return storage.Bind[T](a.store, FieldID(f))
}
