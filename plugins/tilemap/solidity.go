package tilemap

import (
	"math"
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

func (m *Map) hasSolidTile(l *layer) bool {
	for _, cells := range l.Cells.Runs(l.bounds) {
		if slices.ContainsFunc(cells, func(c tiled.Cell) bool { return m.solidityOf(l, c) != hollow }) {
			return true
		}
	}
	return false
}

// A surface has what a JoltBody's fields of those names do. One that is not given is unset.
type surface struct{ friction, restitution, layer float64 }

const unset = -1

var unsetSurface, usualSurface = surface{unset, unset, unset}, surface{friction: 0.5, layer: 1}

func (s surface) over(base surface) surface {
	or := func(own, inherited float64) float64 {
		if own == unset {
			return inherited
		}
		return own
	}
	return surface{or(s.friction, base.friction), or(s.restitution, base.restitution), or(s.layer, base.layer)}
}

// A collisionReader works out how a map's tiles and layers collide, and keeps the first fault.
type collisionReader struct {
	m      *Map
	source *asset.Source
	fault  error
}

func (r *collisionReader) fail(d *diag.Diagnostic) {
	if r.fault == nil {
		r.fault = d
	}
}

func (m *Map) readCollisions(source *asset.Source) error {
	r := &collisionReader{m: m, source: source}
	m.reach = wholeCell
	for _, set := range m.file.Tilesets {
		r.readTileset(set)
	}
	for _, l := range m.layers {
		r.readLayer(l)
		m.extent = m.extent.Union(new(m.reachOf(l, l.bounds)))
		if l.Parallax != (tiled.Vector{X: 1, Y: 1}) && m.hasSolidTile(l) {
			source.Warn(*diag.Warnf(l.Pos, "the layer %.80q has parallax, so its solid tiles are not drawn where they collide", l.Name).
				WithHint("to make it scenery, give the layer the bool property solid, and leave that unticked"))
		}
	}
	return r.fault
}

func (r *collisionReader) readTileset(set tiled.Numbered) {
	m := r.m
	m.solidity = append(m.solidity, make([]solidity, set.End-len(m.solidity))...)
	m.shapes = append(m.shapes, slices.Repeat([]*tileShape{newBlock()}, set.End-len(m.shapes))...)
	for _, id := range set.IDs {
		t, gid := set.Described[id], set.First+id
		if gid >= set.End || r.fault != nil {
			return
		}
		isSolid, _ := r.flag(t.Properties, solidProperty)
		if isSolid || slices.ContainsFunc(t.Shapes, collides) {
			m.solidity[gid] = solid
		}
		if isOneWay, _ := r.flag(t.Properties, oneWayProperty); isOneWay {
			m.solidity[gid] = oneWay
		}
		m.shapes[gid], m.canCollide = r.readShape(t), m.canCollide || m.solidity[gid] != hollow
	}
}

// readLayer takes each property from the layer, or else from the nearest of its groups that has it.
func (r *collisionReader) readLayer(l *layer) {
	var properties tiled.Properties
	for owner := l.Layer; owner != nil; owner = owner.Parent {
		for _, name := range [...]string{solidProperty, oneWayProperty, frictionProperty, restitutionProperty, layerProperty} {
			if p := owner.Properties.Find(name); p != nil {
				properties = properties.Over(tiled.Properties{*p})
			}
		}
	}
	r.warnOfSpelling(l.Properties)
	isSolid, given := r.flag(properties, solidProperty)
	isOneWay, _ := r.flag(properties, oneWayProperty)
	switch {
	case isOneWay:
		l.least = oneWay
	case isSolid:
		l.least = solid
	default:
		l.passable = given
	}
	l.surface, r.m.canCollide = r.readSurface(properties).over(usualSurface), r.m.canCollide || l.least != hollow
}

func (r *collisionReader) flag(properties tiled.Properties, name string) (value, given bool) {
	p := properties.Find(name)
	value, ok := p.AsBool()
	if p != nil && !ok {
		r.fail(diag.Errorf(p.Pos, "the property %s must be true or false", name).WithHint("make it a bool in Tiled"))
	}
	return value, p != nil
}

// warnOfSpelling catches Solid and oneway.
func (r *collisionReader) warnOfSpelling(properties tiled.Properties) {
	for _, p := range properties {
		near := diag.Nearest(p.Name, []string{solidProperty, oneWayProperty})
		if p.Kind == tiled.Bool && near != "" && properties.Find(near) == nil {
			r.source.Warn(*diag.Warnf(p.Pos, "the property %q has no effect on collisions", p.Name).WithHint(diag.Suggest(p.Name, []string{near})))
		}
	}
}

const frictionProperty, restitutionProperty, layerProperty = "friction", "restitution", "collision_layer"

// readSurface only warns of a value that it cannot use, since a game may have its own meaning for these names.
func (r *collisionReader) readSurface(properties tiled.Properties) surface {
	read := func(name string, most float64, isWhole bool) float64 {
		p := properties.Find(name)
		n, ok := p.AsNumber()
		if ok && n >= 0 && n <= most && (!isWhole || n == math.Floor(n)) {
			return n
		}
		if p != nil {
			r.source.Warn(*diag.Warnf(p.Pos, "physics cannot use this %s", name).WithHint("give it a number that a JoltBody could have"))
		}
		return unset
	}
	return surface{read(frictionProperty, 1e6, false), read(restitutionProperty, 1e6, false), read(layerProperty, math.MaxUint32, true)}
}
