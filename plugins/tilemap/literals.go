package tilemap

import (
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
)

// A nameKind is one sort of name that scripts take from maps.
type nameKind struct {
	noun string
	in   func(*Map) []string
	// mayLack is set where an unknown name only gives nil, so that a script may well ask. It is then a fault only if it looks misspelt.
	mayLack bool
}

var (
	layerNames    = &nameKind{noun: "a tile layer", in: func(m *Map) []string { return slices.Collect(maps.Keys(m.named)) }}
	classNames    = &nameKind{noun: "a tile of class", in: func(m *Map) []string { return slices.Collect(maps.Keys(m.classes)) }}
	objectNames   = &nameKind{"an object", func(m *Map) []string { return slices.Collect(maps.Keys(m.objects.byName)) }, true}
	groupNames    = &nameKind{"objects called", func(m *Map) []string { return slices.Collect(maps.Keys(m.objects.called)) }, true}
	propertyNames = &nameKind{"a tile with the property", (*Map).tilePropertyNames, true}
)

type argument struct {
	function string
	index    int
}

var namedArguments = map[argument]*nameKind{
	{"map.get", 2}: layerNames, {"map.tile", 2}: layerNames, {"map.set", 2}: layerNames, {"map.property", 3}: layerNames,
	{"map.set", 3}: classNames, {"map.property", 2}: propertyNames, {"map.object", 0}: objectNames, {"map.objects", 0}: groupNames,
}

func (m *Map) tilePropertyNames() (names []string) {
	for _, set := range m.file.Tilesets {
		for _, id := range set.IDs {
			for _, p := range set.Described[id].Properties {
				names = append(names, p.Name)
			}
		}
	}
	return names
}

// names returns those of all the maps, sorted. It must not be called before they are all read.
func (p *Plugin) names(kind *nameKind) []string {
	names, found := p.listed[kind]
	if !found {
		for _, m := range p.maps {
			names = append(names, kind.in(m)...)
		}
		slices.Sort(names)
		names = slices.Compact(names)
		p.listed[kind] = names
	}
	return names
}

// checkLiteral warns of a name in a script that no map has.
func (p *Plugin) checkLiteral(l framework.Literal) error {
	kind := namedArguments[argument{l.Function, l.Arg}]
	if kind == nil || len(p.maps) == 0 {
		return nil
	}
	names := p.names(kind)
	if _, known := slices.BinarySearch(names, l.Text); known || kind.mayLack && diag.Nearest(l.Text, names) == "" {
		return nil
	}
	return diag.Warnf(l.Pos, "no map has %s %.80q", kind.noun, l.Text).WithHint(diag.Suggest(l.Text, names))
}
