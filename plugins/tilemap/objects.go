package tilemap

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
)

// An object is one of a map's, with its layer.
type object struct {
	*tiled.Object
	layer *tiled.Layer
}

// An objectIndex finds objects in the time that it takes to return them. Its lists are in the file's order.
type objectIndex struct {
	all []object
	// called has them by name, by class, and by the name and the key of their layer.
	called map[string][]object
	// byID and byName have the first of each.
	byID   map[int]object
	byName map[string]object
}

func indexObjects(m *Map) objectIndex {
	index := objectIndex{called: map[string][]object{}, byID: map[int]object{}, byName: map[string]object{}}
	for _, l := range m.file.Layers {
		for _, each := range l.Objects {
			o, names := object{each, l}, [...]string{each.Name, each.Class, l.Name, m.keys[l]}
			index.all = append(index.all, o)
			for i, name := range names {
				if name != "" && !slices.Contains(names[:i], name) {
					index.called[name] = append(index.called[name], o)
				}
			}
		}
	}
	for _, o := range slices.Backward(index.all) {
		index.byID[o.ID], index.byName[o.Name] = o, o
	}
	delete(index.byID, 0)
	delete(index.byName, "")
	return index
}

// find returns the object of an ID, or the zero one.
func (index *objectIndex) find(id float64) object {
	if id != math.Floor(id) || id < 0 || id > math.MaxInt32 {
		return object{}
	}
	return index.byID[int(id)]
}

// identity tells an object from the others across edits. It is its ID, or minus its place if it has none of its own.
func (index *objectIndex) identity(place int) int {
	if o := index.all[place]; index.byID[o.ID] == o {
		return o.ID
	}
	return -1 - place
}
