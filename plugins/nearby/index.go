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
	// Each feed keeps one of those in step with the type.
	gridFeed, treeFeed feed
}

func newIndex(t *storage.Type, p position) *index {
	x := &index{typ: t, position: p}
	x.gridFeed = feed{typ: t, position: p, apply: x.grid.Apply}
	x.treeFeed = feed{typ: t, position: p, apply: x.tree.Apply}
	return x
}

// search offers a search the type's living entities.
func (x *index) search(s *spatial.Search) {
	switch {
	case !x.gridFeed.catchUp():
		scan(s, x.typ, &x.position)
	case x.grid.Search(s):
	case !x.treeFeed.catchUp():
		scan(s, x.typ, &x.position)
	default:
		x.tree.Search(s)
	}
}
