package inspector

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// A Report is what the inspector shows.
type Report struct {
	// World has the clock, the systems, the mods and the arenas. Entity has a section for each
	// component of the selected entity.
	World, Entity []Section
	// Online is set if the game cannot be held or scrubbed.
	Online bool
}

// A Section is rows under a title.
type Section struct {
	Title string
	Rows  []Row
}

// A Row is one figure.
type Row struct {
	Name, Value string
	// Share is the part of its allowance that it takes, or 0 if it has none. It may pass 1.
	Share float64
}

// Report describes the game as the last tick left it. From the first until Hide, zones are timed.
func (in *Inspector) Report() Report {
	in.meter.sample(in.app, in.Drawing)
	return Report{
		World:  slices.Concat([]Section{in.clock()}, in.network(), in.meter.sections, []Section{in.arenas()}),
		Entity: in.entity(), Online: in.app.Online(),
	}
}

func (in *Inspector) clock() Section {
	oldest, now := in.app.Window()
	s := Section{Title: "Running", Rows: []Row{{Name: "tick", Value: strconv.Itoa(int(now))}}}
	switch {
	case in.InPast():
		s.Title = fmt.Sprintf("Held, %d back", in.present-now)
	case in.Held:
		s.Title = "Held"
	}
	if first := oldest + 1; in.Held && in.present > first {
		s.Rows = append(s.Rows, Row{"kept", fmt.Sprintf("%d to %d", first, in.present), float64(now-first) / float64(in.present-first)})
	} else if in.Held && !in.app.Game().Engine.Rollback {
		s.Rows = append(s.Rows, Row{Name: "kept", Value: "none: rollback is off"})
	}
	return s
}

func (in *Inspector) arenas() Section {
	store, engine := in.app.Store(), in.app.Game().Engine
	arena := func(name string, size int, first, second storage.Partition) Row {
		used := store.Range(first).Len() + store.Range(second).Len()
		return Row{name, fmt.Sprintf("%d of %d", used, size), float64(used) / float64(max(size, 1))}
	}
	bytes := 0
	for tier := storage.Cold; tier <= storage.Temporal; tier++ {
		bytes += store.Usage(tier).Used
	}
	return Section{"Arenas", []Row{
		arena("render + dual", engine.MaxRenderableEntities, storage.Render, storage.Dual),
		arena("phys + logic", engine.MaxCachedEntities-engine.MaxRenderableEntities, storage.Phys, storage.Logic),
		{Name: "entities", Value: strconv.Itoa(store.Len())},
		{Name: "memory", Value: fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20))},
	}}
}

func (in *Inspector) entity() []Section {
	if in.Selected == 0 {
		return nil
	}
	e, exists := in.app.Store().Lookup(in.Selected)
	if !exists {
		return []Section{{Title: fmt.Sprintf("Entity %d does not exist in this tick", in.Selected)}}
	}
	definition := in.app.Definition(e.Type())
	sections := []Section{{Title: fmt.Sprintf("%s:%s %d", definition.Mod.Name, definition.Name, in.Selected)}}
	for _, c := range definition.Components {
		if !e.Has(storage.ComponentID(c.Index)) {
			sections = append(sections, Section{Title: definition.Key(c) + " (absent)"})
			continue
		}
		s := Section{Title: fmt.Sprintf("%s (%s)", definition.Key(c), min(c.Tier, e.Type().Tier()))}
		for _, f := range c.Fields {
			s.Rows = append(s.Rows, Row{Name: f.Name, Value: in.show(f, e.Get(e.Type().Row(framework.FieldID(f))))})
		}
		sections = append(sections, s)
	}
	return sections
}

func (in *Inspector) show(f *schema.Field, v float64) string {
	switch {
	case f.Kind.Real():
		return strconv.FormatFloat(v, 'g', 6, 64)
	case f.Kind == storage.KindBool:
		return strconv.FormatBool(v != 0)
	case f.Kind == storage.KindEnum:
		return f.Values[int(v)]
	case f.Kind == storage.KindName:
		return fmt.Sprintf("%.24q", in.app.Store().Text(storage.Name(v)))
	case f.Kind == storage.KindEntity && v == 0:
		return "nil"
	}
	return strconv.FormatInt(int64(v), 10)
}
