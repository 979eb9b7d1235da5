package world

import (
	"fmt"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// A Type joins an entity type's definition to its storage.
type Type struct {
	*schema.Entity
	Stored *storage.Type
	// Drawn lists the defaults that are ranges.
	Drawn []schema.Init
	// Visual is set if the type has a VisualTransform to start at its Position.
	Visual, Position []*storage.Row

	// parent is set if the type can be a child, and motion and trigger if it also has a body.
	parent, motion, trigger *storage.Row
	// decorated is set for a type of the simulation that declares cosmetic children.
	decorated bool
	// numbers has the Temporal rows whose cells mean the same in every timeline.
	numbers []*storage.Row
	// references has the rows that hold entities.
	references []*storage.Row
}

func (w *World) createStore(report func(error)) (err error) {
	engine := w.Game.Engine
	config := storage.Config{
		Fixed: engine.Numeric == "fixed", NoRollback: !engine.Rollback, TemporalFrames: engine.TemporalFrames,
		MaxRenderable: engine.MaxRenderableEntities, MaxCached: engine.MaxCachedEntities,
		RenderBudget: engine.MaxRenderEntities, DualBudget: engine.MaxDualEntities, PhysBudget: engine.MaxPhysEntities,
	}
	for _, c := range w.Game.Components {
		spec := storage.ComponentSpec{Name: c.Name, Tier: c.Tier, Group: c.Group, Neutral: c == w.Game.ParentComponent || c.Neutral}
		// The drawn position stays, since easing it is what hides a correction.
		if w.Online && c.Tier != storage.Static && c.Tier != storage.Temporal && (c.Mod != w.Game.Builtin || c.Name != "VisualTransform") {
			spec.Tier, spec.Rewound = storage.Volatile, true
		}
		for _, f := range c.Fields {
			spec.Fields = append(spec.Fields, storage.FieldSpec{Name: f.Name, Kind: f.Kind, Members: len(f.Values)})
		}
		config.Components = append(config.Components, spec)
	}
	w.byDefinition = make([]*Type, len(w.Game.Entities))
	for _, e := range w.Game.Entities {
		if !e.Abstract {
			w.byDefinition[e.Index] = &Type{Entity: e}
			w.Types = append(w.Types, w.byDefinition[e.Index])
			config.Types = append(config.Types, storage.TypeSpec{
				Name: Qualified(e.Mod, e.Name), EntitiesPerChunk: e.EntitiesPerChunk,
				Components: componentIDs(e.Components), Optional: componentIDs(e.Optional),
			})
		}
	}
	w.Store, err = storage.New(config)
	if err != nil {
		return fmt.Errorf("%w; lower max_cached_entities or temporal_frames", err)
	}
	for i, t := range w.Types {
		t.Stored = w.Store.Types()[i]
		report(w.applyDefaults(t))
	}
	return nil
}

// defaults returns those of every field, and then the type's own, which replace them.
func (t *Type) defaults() (inits []schema.Init) {
	for _, c := range t.Components {
		for _, f := range c.Fields {
			inits = append(inits, schema.Init{Field: f, Value: f.Default, Max: f.Default.Number})
		}
	}
	return append(inits, t.Defaults...)
}

func (w *World) applyDefaults(t *Type) error {
	for _, c := range t.Components {
		for _, f := range c.Fields {
			if f.Kind == storage.KindEntity {
				t.references = append(t.references, t.Stored.Row(FieldID(f)))
			} else if c.Tier == storage.Temporal {
				t.numbers = append(t.numbers, t.Stored.Row(FieldID(f)))
			}
		}
	}
	for _, init := range t.defaults() {
		if init.Max > init.Number {
			t.Drawn = append(t.Drawn, init)
		} else if err := t.Stored.Row(FieldID(init.Field)).SetDefault(w.Number(&init)); err != nil {
			return fmt.Errorf("the default of %s on %s: %w", init.Field, t.Name, err)
		}
	}
	t.Position = w.Rows(t.Entity, positionFields...)
	if t.Position != nil {
		t.Visual = w.Rows(t.Entity, "VisualTransform.Pos")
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
func (w *World) Type(e *schema.Entity) *storage.Type {
	if t := w.byDefinition[e.Index]; t != nil {
		return t.Stored
	}
	return nil
}

// Definition returns the entity type that is stored as t.
func (w *World) Definition(t *storage.Type) *schema.Entity { return w.Types[t.Index()].Entity }

// Query returns the entity types that have some components and lack others.
func (w *World) Query(with, without []*schema.Component) *storage.Query {
	return w.Store.Query(componentIDs(with), componentIDs(without))
}
