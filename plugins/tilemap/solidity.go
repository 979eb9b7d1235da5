package tilemap

import (
	"slices"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
)

// solidity is how a tile collides. Of a tile's and its layer's, the greater applies.
type solidity uint8

const (
	hollow solidity = iota
	solid
	oneWay
)

// The properties that make a tile, or a whole layer, collide.
const solidProperty, oneWayProperty = "solid", "one_way"

func (m *Map) solidityOf(l *layer, c tiled.Cell) solidity {
	if c == 0 || l.passable {
		return hollow
	}
	return max(m.solidity[c.GID()], l.least)
}

// A flagReader reads the properties that must be true or false, and keeps the first fault.
type flagReader struct {
	source *asset.Source
	fault  error
}

func (r *flagReader) read(properties tiled.Properties, name string) (value, given bool) {
	p := properties.Find(name)
	if p == nil {
		for _, other := range properties {
			if diag.Nearest(other.Name, []string{name}) != "" && other.Kind == tiled.Bool {
				r.source.Warn(*diag.Warnf(other.Pos, "the property %q has no effect on collisions", other.Name).WithHint(diag.Suggest(other.Name, []string{name})))
			}
		}
		return false, false
	}
	value, ok := p.AsBool()
	if !ok && r.fault == nil {
		r.fault = diag.Errorf(p.Pos, "the property %s must be true or false", name).WithHint("make it a bool in Tiled")
	}
	return value, true
}

func (m *Map) readSolidity(source *asset.Source) error {
	flags := &flagReader{source: source}
	for _, set := range m.file.Tilesets {
		m.solidity = append(m.solidity, make([]solidity, set.End-len(m.solidity))...)
		for _, id := range set.IDs() {
			if set.First+id < set.End {
				m.solidity[set.First+id] = flags.ofTile(set.Described[id])
			}
		}
	}
	for _, l := range m.layers {
		flags.ofLayer(l)
		if l.Parallax != (tiled.Vector{X: 1, Y: 1}) && slices.ContainsFunc(l.Cells, func(c tiled.Cell) bool { return m.solidityOf(l, c) != hollow }) {
			source.Warn(*diag.Warnf(l.Pos, "the layer %.80q has parallax, so its solid tiles are not drawn where they collide", l.Name).
				WithHint("to make it scenery, give the layer the bool property solid, and leave that unticked"))
		}
	}
	return flags.fault
}

func (r *flagReader) ofTile(t *tiled.Tile) solidity {
	isSolid, _ := r.read(t.Properties, solidProperty)
	isOneWay, _ := r.read(t.Properties, oneWayProperty)
	switch {
	case isOneWay:
		return oneWay
	case isSolid || slices.ContainsFunc(t.Shapes, collides):
		return solid
	}
	return hollow
}

// collides is false for what is drawn in Tiled's collision editor only to mark a place.
func collides(shape *tiled.Object) bool {
	return len(shape.Points) > 1 || shape.Shape != tiled.Point && shape.Points == nil && shape.Size != tiled.Vector{}
}

// ofLayer takes each property from the layer, or else from the nearest of its groups that has it.
func (r *flagReader) ofLayer(l *layer) {
	inherited := func(name string) (value, given bool) {
		for owner := l.Layer; owner != nil && !given; owner = owner.Parent {
			value, given = r.read(owner.Properties, name)
		}
		return value, given
	}
	isSolid, given := inherited(solidProperty)
	l.passable = given && !isSolid
	if isSolid {
		l.least = solid
	}
	if isOneWay, _ := inherited(oneWayProperty); isOneWay {
		l.least = oneWay
	}
}
