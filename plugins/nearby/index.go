package nearby

import (
	"github.com/tnxrun/tnx/plugins/nearby/internal/spatial"
	"github.com/tnxrun/tnx/storage"
)

// An index finds the entities of one type.
type index struct {
	typ      *storage.Type
	position position
	grid     spatial.Grid
	tree     spatial.Tree
	// Each updater keeps one of those in step with the type.
	gridUpdater, treeUpdater updater
}

func newIndex(t *storage.Type, p position) *index {
	x := &index{typ: t, position: p}
	x.gridUpdater = updater{typ: t, position: p, apply: x.grid.Apply}
	x.treeUpdater = updater{typ: t, position: p, apply: x.tree.Apply}
	return x
}

// search offers a search the type's living entities.
func (x *index) search(s *spatial.Search) {
	switch {
	case !x.gridUpdater.catchUp():
		scan(s, x.typ, &x.position)
	case x.grid.Search(s):
	case !x.treeUpdater.catchUp():
		scan(s, x.typ, &x.position)
	default:
		x.tree.Search(s)
	}
}
