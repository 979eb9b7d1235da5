package nearby

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/tnxrun/tnx/plugins/nearby/internal/spatial"
	"github.com/tnxrun/tnx/storage"
)

// fewGroups is the most that a search goes through one by one.
const fewGroups = 8

// A partition indexes the entities of a type for the filters that have certain rows. Those
// that agree in the first so many rows are a group, so a search never meets the entities of a
// group that it does not want. Any further rows are labels, for a search to avoid.
type partition struct {
	rows    []*storage.Row
	grouped int
	updater updater

	groups  []*group
	byValue map[string]*group
	places  []place // by Entity.Position
	// crowded is set once there have been more than fewGroups at the time of a search.
	crowded bool

	unused []*group
	values []float64 // of the entity being read
	key    []byte
}

// A place is an entity's group, if it has one, and its key there.
type place struct {
	group *group
	key   spatial.Key
}

func newPartition(t *storage.Type, at position, rows []*storage.Row, grouped int) *partition {
	p := &partition{rows: slices.Clone(rows), grouped: grouped, byValue: map[string]*group{}, values: make([]float64, len(rows))}
	p.updater = updater{typ: t, position: at, others: p.rows, apply: p.apply}
	return p
}

// search offers a search the entities that a filter with the partition's rows accepts.
func (p *partition) search(s *spatial.Search, f *filter) {
	avoided := f.values[p.grouped:]
	if len(p.groups) > fewGroups && f.equal == p.grouped {
		if g := p.byValue[string(p.encode(f.values[:p.grouped]))]; g != nil {
			g.search(s, avoided)
		}
		return
	}
	p.crowded = p.crowded || len(p.groups) > fewGroups
	for _, g := range p.groups {
		if f.accepts(g.values) {
			g.search(s, avoided)
		}
	}
}

func (p *partition) apply(c storage.Change, updates []spatial.Update) {
	values, labels := p.values[:p.grouped], p.values[p.grouped:]
	for i := range updates {
		u := &updates[i]
		for len(p.places) <= int(u.Key) {
			p.places = append(p.places, place{})
		}
		at := &p.places[u.Key]
		if u.ID == 0 {
			p.leave(at)
			continue
		}
		e := c.Chunk.Entity(c.Lane + int(u.Key) - c.Position)
		for j, row := range p.rows {
			p.values[j] = e.Get(row)
		}
		if at.group != nil && slices.Equal(at.group.values, values) {
			at.group.set(at.key, &u.Point, labels)
			continue
		}
		p.leave(at)
		at.group = p.groupOf(values)
		at.key = at.group.add(u, labels)
	}
}

// leave takes an entity out of its group, if it is in one.
func (p *partition) leave(at *place) {
	g := at.group
	if g == nil {
		return
	}
	moved := g.remove(at.key)
	p.places[moved].key, at.group = at.key, nil
	if len(g.points) > 0 {
		return
	}
	last := p.groups[len(p.groups)-1]
	p.groups[g.index], last.index = last, g.index
	p.groups = p.groups[:len(p.groups)-1]
	delete(p.byValue, string(p.encode(g.values)))
	p.unused = append(p.unused, g)
	if g.indexes != nil || cap(g.points) > smallGroup {
		*g = group{}
	}
}

func (p *partition) groupOf(values []float64) *group {
	key := p.encode(values)
	g := p.byValue[string(key)]
	if g != nil {
		return g
	}
	if last := len(p.unused) - 1; last >= 0 {
		g, p.unused = p.unused[last], p.unused[:last]
	} else {
		g = &group{}
	}
	g.values, g.index, g.width = append(g.values[:0], values...), len(p.groups), len(p.rows)-p.grouped
	p.groups, p.byValue[string(key)] = append(p.groups, g), g
	return g
}

// encode returns a key of byValue, which is good until the next call.
func (p *partition) encode(values []float64) []byte {
	p.key = p.key[:0]
	for _, v := range values {
		p.key = binary.LittleEndian.AppendUint64(p.key, math.Float64bits(v))
	}
	return p.key
}
