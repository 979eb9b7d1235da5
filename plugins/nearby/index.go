package nearby

import (
	"slices"

	"github.com/tnxrun/tnx/plugins/nearby/internal/spatial"
	"github.com/tnxrun/tnx/storage"
)

// maxPartitions bounds those of one type, since each takes memory, and some time from every move.
const maxPartitions = 32

// An index finds the entities of one type.
type index struct {
	typ      *storage.Type
	position position
	grid     spatial.Grid
	tree     spatial.Tree
	// Each updater keeps one of those in step with the type.
	gridUpdater, treeUpdater updater
	// partitions are for searches that have a filter.
	partitions []*partition
}

func newIndex(t *storage.Type, p position) *index {
	x := &index{typ: t, position: p}
	x.gridUpdater = updater{typ: t, position: p, apply: func(_ storage.Change, u []spatial.Update) { x.grid.Apply(u) }}
	x.treeUpdater = updater{typ: t, position: p, apply: func(_ storage.Change, u []spatial.Update) { x.tree.Apply(u) }}
	return x
}

// search offers a search the type's living entities that a filter accepts.
func (x *index) search(s *spatial.Search, f *filter) {
	switch {
	case len(f.rows) > 0:
		x.searchPartition(s, f)
	case !x.gridUpdater.catchUp():
		scan(s, x.typ, &x.position, f)
	case x.grid.Search(s):
	case !x.treeUpdater.catchUp():
		scan(s, x.typ, &x.position, f)
	default:
		x.tree.Search(s)
	}
}

// searchPartition groups the entities by all of the filter's rows. "Any team but mine" is then
// a search of each other team, and so if there are many, it makes the team a label instead.
func (x *index) searchPartition(s *spatial.Search, f *filter) {
	p := x.partition(f.rows, len(f.rows))
	if p != nil && p.crowded {
		p = x.partition(f.rows, f.equal)
	}
	if p != nil && p.updater.catchUp() {
		p.search(s, f)
	} else {
		scan(s, x.typ, &x.position, f)
	}
}

// partition finds or makes one, or returns nil if there are too many.
func (x *index) partition(rows []*storage.Row, grouped int) *partition {
	for _, p := range x.partitions {
		if p.grouped == grouped && slices.Equal(p.rows, rows) {
			return p
		}
	}
	if len(x.partitions) == maxPartitions {
		return nil
	}
	p := newPartition(x.typ, x.position, rows, grouped)
	x.partitions = append(x.partitions, p)
	return p
}
