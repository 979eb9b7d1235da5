package storage

import (
	"cmp"
	"errors"
	"fmt"
)

const (
	minTemporalFrames = 8
	maxTemporalFrames = 4096
	maxColumns        = 1 << 24

	defaultMaxRenderable    = 1 << 17
	defaultMaxCached        = 1 << 18
	defaultEntitiesPerChunk = 256
)

// A Config describes a store. Its zero values are usable defaults.
type Config struct {
	Components []ComponentSpec
	Types      []TypeSpec

	// Fixed makes KindSim a Fixed32 instead of a float32.
	Fixed bool
	// NoRollback stores Temporal components as Volatile ones.
	NoRollback bool
	// TemporalFrames is how many published frames are kept. At least 8 are.
	TemporalFrames int

	// MaxRenderable ends the first arena, and MaxCached the second.
	MaxRenderable, MaxCached int
	// The budgets cap the entities of a partition. Zero means no cap.
	RenderBudget, DualBudget, PhysBudget int
}

// A ComponentID is an index into Config.Components.
type ComponentID int

// A ComponentSpec declares a component.
type ComponentSpec struct {
	Name   string
	Tier   Tier
	Group  Group
	Fields []FieldSpec
	// Neutral keeps a Temporal component from making a type part of the simulation. On a type that is
	// cosmetic without it, it is Volatile.
	Neutral bool
	// Rewound gives a Volatile component the history of a Temporal one, on the types that are not
	// cosmetic. It stays out of both hashes.
	Rewound bool
}

// A FieldSpec declares a field.
type FieldSpec struct {
	Name string
	Kind Kind
	// Members is the number of values of an enum.
	Members int
}

// A FieldID names a field by its component and its index in that component.
type FieldID struct {
	Component ComponentID
	// Index may also be PresenceIndex.
	Index int
}

// A TypeSpec declares an entity type.
type TypeSpec struct {
	Name       string
	Components []ComponentID
	// Optional lists those of Components that an entity starts without, and can gain and lose.
	Optional []ComponentID
	// EntitiesPerChunk is a multiple of 8. Zero means 256.
	EntitiesPerChunk int
}

// cosmetic reports whether some of a type's components are not Neutral, and none of those is Temporal.
func (c *Config) cosmetic(components []ComponentID) (cosmetic bool) {
	for _, id := range components {
		switch spec := &c.Components[id]; {
		case spec.Neutral:
		case spec.Tier == Temporal:
			return false
		default:
			cosmetic = true
		}
	}
	return cosmetic
}

func (c *Config) applyDefaults() {
	c.TemporalFrames = max(c.TemporalFrames, minTemporalFrames)
	c.MaxRenderable = cmp.Or(c.MaxRenderable, defaultMaxRenderable)
	c.MaxCached = cmp.Or(c.MaxCached, defaultMaxCached)
}

func (c *Config) validate() error {
	var errs []error
	require := func(ok bool, format string, args ...any) {
		if !ok {
			errs = append(errs, fmt.Errorf("storage: "+format, args...))
		}
	}
	require(c.TemporalFrames <= maxTemporalFrames, "TemporalFrames is %d, above %d", c.TemporalFrames, maxTemporalFrames)
	require(c.MaxCached <= maxColumns, "MaxCached is %d, above %d", c.MaxCached, maxColumns)
	require(min(c.MaxRenderable, c.RenderBudget, c.DualBudget, c.PhysBudget) >= 0, "an arena size or budget is negative")
	require(c.RenderBudget+c.DualBudget <= c.MaxRenderable,
		"RenderBudget %d + DualBudget %d exceeds MaxRenderable %d", c.RenderBudget, c.DualBudget, c.MaxRenderable)
	require(c.MaxRenderable+c.PhysBudget <= c.MaxCached,
		"MaxRenderable %d + PhysBudget %d exceeds MaxCached %d", c.MaxRenderable, c.PhysBudget, c.MaxCached)
	for _, spec := range c.Components {
		require(spec.Tier <= Temporal && spec.Group <= GroupPhys|GroupRender, "component %s has an unknown tier or group", spec.Name)
		for _, f := range spec.Fields {
			require(f.Kind <= KindEntity, "field %s.%s has an unknown kind", spec.Name, f.Name)
			require(f.Kind != KindEnum || f.Members > 0, "enum %s.%s has no members", spec.Name, f.Name)
		}
	}
	for _, t := range c.Types {
		require(t.EntitiesPerChunk >= 0 && t.EntitiesPerChunk%batchLanes == 0,
			"type %s has %d entities per chunk, not a multiple of %d", t.Name, t.EntitiesPerChunk, batchLanes)
		seen := map[ComponentID]bool{}
		for _, id := range t.Components {
			require(id >= 0 && int(id) < len(c.Components) && !seen[id], "type %s lists an unknown or repeated component %d", t.Name, id)
			seen[id] = true
		}
		for _, id := range t.Optional {
			require(seen[id], "type %s has an optional component %d that is repeated, or is not among its components", t.Name, id)
			delete(seen, id)
		}
	}
	return errors.Join(errs...)
}
