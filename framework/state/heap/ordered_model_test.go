package heap

import (
	"maps"
	"slices"
)

// A ref stands for a table in a model, as a key or a value.
type ref int

type item struct{ key, value any }

// An orderedModel is the documented behaviour of an ordered table.
type orderedModel struct {
	content map[any]any
	length  int
	// order has the keys that follow the list, and those of them that were removed since the last mark.
	order []any
	meta  any
}

func (m *orderedModel) clone() *orderedModel {
	return &orderedModel{maps.Clone(m.content), m.length, slices.Clone(m.order), m.meta}
}

func within(key any, length int) bool { return isIndex(key) && key.(float64) <= float64(length) }

// set is told the length that the table has chosen. It follows that only for a new whole number, which may move others.
func (m *orderedModel) set(key, v any, length int) {
	if v == nil {
		delete(m.content, key)
		for m.length > 0 && m.content[float64(m.length)] == nil {
			m.length--
		}
		return
	}
	if isIndex(key) && !within(key, m.length) && m.content[key] == nil {
		m.resize(length)
	}
	m.content[key] = v
	if !within(key, m.length) && !slices.Contains(m.order, key) {
		m.order = append(m.order, key)
	}
}

func (m *orderedModel) resize(length int) {
	if length > m.length {
		m.order = slices.DeleteFunc(m.order, func(key any) bool { return within(key, length+1) })
	}
	for index := length + 1; index <= m.length; index++ {
		if m.content[float64(index)] != nil {
			m.order = append(m.order, float64(index))
		}
	}
	m.length = length
}

// settle ends an epoch.
func (m *orderedModel) settle() {
	m.order = slices.DeleteFunc(m.order, func(key any) bool { return m.content[key] == nil })
}

func (m *orderedModel) items() (all []item) {
	for index := 1; index <= m.length; index++ {
		if v := m.content[float64(index)]; v != nil {
			all = append(all, item{float64(index), v})
		}
	}
	for _, key := range m.order {
		if v := m.content[key]; v != nil {
			all = append(all, item{key, v})
		}
	}
	return all
}

// next goes from a key that has no place to the first after the list.
func (m *orderedModel) next(after any) any {
	if after == nil || within(after, m.length) {
		from, _ := after.(float64)
		for index := from + 1; index <= float64(m.length); index++ {
			if m.content[index] != nil {
				return index
			}
		}
	}
	for _, key := range m.order[slices.Index(m.order, after)+1:] {
		if m.content[key] != nil {
			return key
		}
	}
	return nil
}

// A graphModel is some tables and a cell. The first baseTables are always in state, and so is the cell.
type graphModel struct {
	tables map[ref]*orderedModel
	cell   any
}

const baseTables = 2

// settled returns a copy of what state reaches, as it is after a mark.
func (g graphModel) settled() graphModel {
	kept := graphModel{map[ref]*orderedModel{}, g.cell}
	var visit func(any)
	visit = func(x any) {
		r, isRef := x.(ref)
		if !isRef || kept.tables[r] != nil {
			return
		}
		m := g.tables[r].clone()
		m.settle()
		kept.tables[r] = m
		visit(m.meta)
		for key, v := range m.content {
			visit(key)
			visit(v)
		}
	}
	visit(g.cell)
	for r := range ref(baseTables) {
		visit(r)
	}
	return kept
}

func (g graphModel) refs() []ref { return slices.Sorted(maps.Keys(g.tables)) }
