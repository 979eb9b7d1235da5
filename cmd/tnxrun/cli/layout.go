package cli

import (
	"context"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/scripting"
	"github.com/tnxrun/tnx/storage"
)

type layout struct {
	outcome
	Tick       int64             `json:"tick"`
	SIMD       string            `json:"simd"`
	Engine     schema.Engine     `json:"engine"`
	Mods       []modLayout       `json:"mods"`
	Entities   []*entityLayout   `json:"entities"`
	Systems    []*systemLayout   `json:"systems"`
	Data       []dataLayout      `json:"data,omitempty"`
	Hooks      []hookLayout      `json:"hooks"`
	Partitions []partitionLayout `json:"partitions"`
	Physics    columns           `json:"physics_range"`
	Memory     []tierLayout      `json:"memory"`
}

type modLayout struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Path    string `json:"path"`
}

type entityLayout struct {
	Name             string            `json:"name"`
	Mod              string            `json:"mod"`
	Tier             string            `json:"tier"`
	Partition        string            `json:"partition"`
	Cosmetic         bool              `json:"cosmetic"`
	Count            int               `json:"count"`
	Chunks           int               `json:"chunks"`
	EntitiesPerChunk int               `json:"entities_per_chunk"`
	Components       []string          `json:"components"`
	Optional         []string          `json:"optional,omitempty"`
	Defaults         []defaultLayout   `json:"defaults"`
	PatchedBy        []string          `json:"patched_by"`
	Systems          []schema.Builtin  `json:"systems"`
	Hooks            map[string]string `json:"hooks"`
}

type systemLayout struct {
	Name  string            `json:"name"`
	Mod   string            `json:"mod"`
	Hooks map[string]string `json:"hooks"`
}

type hookLayout struct {
	Name   string `json:"name"`
	Mod    string `json:"mod"`
	Entity string `json:"entity"`
	Width  string `json:"width"`
	// Compiled is false for a scalar hook that is interpreted.
	Compiled bool   `json:"compiled"`
	Reason   string `json:"reason,omitempty"`
	diag.Pos
	Obstacles []obstacle `json:"obstacles,omitempty"`
	Listing   string     `json:"listing,omitempty"`
}

type obstacle struct {
	Reason string `json:"reason"`
	diag.Pos
}

type columns struct {
	Start storage.Column `json:"start"`
	End   storage.Column `json:"end"`
}

type partitionLayout struct {
	Name string `json:"name"`
	columns
	Entities int `json:"entities"`
}

type tierLayout struct {
	Tier     string `json:"tier"`
	Frames   int    `json:"frames"`
	Reserved int    `json:"reserved_bytes"`
	Used     int    `json:"used_bytes"`
}

func (r *runner) layout(mods []string) error {
	return r.withWorld(mods, func(w world) (result, error) {
		// The layout of a world that would not start is still worth seeing: it may be why.
		err := w.Run(context.Background(), framework.Pace{Ticks: r.ticks})
		l := &layout{Tick: int64(w.Tick()), SIMD: w.simd(), Engine: w.Game().Engine, Systems: []*systemLayout{}, Hooks: []hookLayout{}}
		for _, m := range w.Game().Mods {
			l.Mods = append(l.Mods, modLayout{m.Name, m.Version, m.Dir})
		}
		l.Data = describeData(w.Game().Data)
		l.addStore(w.Store())
		l.addDefinitions(w, r.listing)
		return l, err
	})
}

func (l *layout) addStore(store *storage.Store) {
	for p := storage.Render; p <= storage.Logic; p++ {
		l.Partitions = append(l.Partitions, partitionLayout{Name: p.String(), columns: columns(store.Range(p))})
	}
	for _, t := range store.Types() {
		l.Partitions[t.Partition()].Entities += t.Len()
	}
	l.Physics = columns(store.PhysicsRange())
	for tier := storage.Cold; tier <= storage.Temporal; tier++ {
		usage := store.Usage(tier)
		l.Memory = append(l.Memory, tierLayout{tier.String(), store.Frames(tier), usage.Reserved, usage.Used})
	}
}

func (l *layout) addDefinitions(w world, listing bool) {
	entities, systems := map[*schema.Entity]*entityLayout{}, map[*schema.System]*systemLayout{}
	var builtins []*entityLayout
	for _, t := range w.Store().Types() {
		e := w.Definition(t)
		entities[e] = describeType(e, t)
		if e.Mod == w.Game().Builtin {
			builtins = append(builtins, entities[e])
		} else {
			l.Entities = append(l.Entities, entities[e])
		}
	}
	l.Entities = append(l.Entities, builtins...)
	for _, s := range w.Game().Systems {
		systems[s] = &systemLayout{s.Name, s.Mod.Name, map[string]string{}}
		l.Systems = append(l.Systems, systems[s])
	}
	for _, h := range w.hooks() {
		widths := entities[h.Entity].Hooks
		if h.System != nil {
			widths = systems[h.System].Hooks
		}
		widths[h.Phase.String()] = combineWidths(widths[h.Phase.String()], h)
		if !listing {
			h.Listing = ""
		}
		var obstacles []obstacle
		for _, o := range h.Obstacles() {
			obstacles = append(obstacles, obstacle{o.Reason, o.Pos})
		}
		l.Hooks = append(l.Hooks, hookLayout{h.Name, h.Mod.Name, h.Entity.Name, combineWidths("", h), h.Compiled, h.Reason, h.Pos, obstacles, h.Listing})
	}
}

func describeType(e *schema.Entity, t *storage.Type) *entityLayout {
	described := &entityLayout{
		Name: e.Name, Mod: e.Mod.Name, Tier: t.Tier().String(), Partition: t.Partition().String(), Cosmetic: t.Cosmetic(),
		Count: t.Len(), Chunks: len(slices.Collect(t.Chunks())), EntitiesPerChunk: t.EntitiesPerChunk(),
		Components: []string{}, Systems: append([]schema.Builtin{}, e.Systems...), Hooks: map[string]string{},
		Defaults: describeDefaults(e), PatchedBy: patchingMods(e),
	}
	for _, c := range e.Components {
		described.Components = append(described.Components, e.Key(c))
	}
	for _, c := range e.Optional {
		described.Optional = append(described.Optional, e.Key(c))
	}
	return described
}

// patchingMods names the mods whose patches reach a type, in the order that they stack.
func patchingMods(e *schema.Entity) []string {
	if e == nil {
		return []string{}
	}
	names := patchingMods(e.Parent)
	for _, patch := range e.Patches {
		if !slices.Contains(names, patch.Mod.Name) {
			names = append(names, patch.Mod.Name)
		}
	}
	return names
}

// hooks leaves out a system's hooks on built-in types that the game does not use,
// unless it has no others.
func (w world) hooks() []scripting.Hook {
	all := w.scripts.Hooks()
	used := func(h scripting.Hook) bool { return h.Entity.Mod != w.Game().Builtin || w.Type(h.Entity).Len() > 0 }
	return slices.DeleteFunc(slices.Clone(all), func(h scripting.Hook) bool {
		return !used(h) && slices.ContainsFunc(all, func(other scripting.Hook) bool { return other.Name == h.Name && used(other) })
	})
}

// combineWidths adds one entity type's width to that of a hook which may run on several.
func combineWidths(sofar string, h scripting.Hook) string {
	width := string(schema.WidthScalar)
	if h.Wide {
		width = string(schema.WidthWide)
	}
	if sofar != "" && sofar != width {
		return "mixed"
	}
	return width
}
