package hierarchy

import (
	"slices"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/internal/kernel"
)

// A Layout is where one entity type keeps what a Forest uses. A row is nil if the type lacks it.
type Layout struct {
	Pose Pose
	// Parent is set for the types whose entities are the forest's children, and Offset with it.
	Parent *storage.Row
	Offset [poseRows]*storage.Row
}

// A Forest is the children of one side, the simulation or the cosmetic one. Their parents may be of any type.
type Forest struct {
	store *storage.Store
	types entityTypes
	// children has the types with a Parent row.
	children []*entityType
	// first has the start of the list of each parent's children, which is in no order.
	first map[storage.Handle]*link

	// attached has the links that Orphans has yet to look at, and unranked those whose depth is unknown.
	attached, unranked []*link
	// reparented has the entities that have gained, lost or changed a parent since depths were last found.
	reparented []storage.Handle
	// unplanned has the groups whose batches are out of date, and order every batch, parents first.
	unplanned []*group
	order     []*batch
	sorts     int

	// rewinds counts the calls of Rewound, and settled is what it was when every batch last had its turn.
	rewinds, settled int
	placer           placer
}

// entityTypes is indexed as the store's types are.
type entityTypes []entityType

func (ts entityTypes) of(e storage.Entity) *entityType { return &ts[e.Type().Index()] }

type entityType struct {
	Layout
	stored *storage.Type
	// posed lists the rows that its children depend on, and inputs those that it does as a child.
	posed, inputs []*storage.Row
	// followed is set once an entity of the type has had a child to place.
	followed bool

	// linkRows is the two halves of Parent.
	linkRows []*storage.Row
	watch    *storage.Watch
	// rewriters fill the placer's before and after, each for one half of the pose.
	rewriters [halves]storage.Rewriter
	groups    []*group    // by ordinal
	copies    []*poseCopy // by ordinal; nil for a chunk that no scattered batch has had parents in
}

// New returns a forest, given a layout for each of the store's types.
func New(store *storage.Store, layouts []Layout, simd bool) *Forest {
	f := &Forest{store: store, types: make([]entityType, len(layouts)), first: map[storage.Handle]*link{}}
	f.placer.types, f.placer.kernels = f.types, kernel.Select(simd)
	lanes := 0
	for i, layout := range layouts {
		t := &f.types[i]
		t.Layout, t.stored, t.posed = layout, store.Types()[i], slices.Concat(layout.Pose.Rows[:], layout.Pose.Presence[:])
		lanes = max(lanes, t.stored.EntitiesPerChunk())
		if t.Parent != nil {
			f.addChildType(t)
		}
	}
	f.placer.reserve(lanes)
	return f
}

func (f *Forest) addChildType(t *entityType) {
	t.linkRows = []*storage.Row{t.Parent, t.Parent.High()}
	t.inputs, t.watch = slices.Concat(t.posed, t.Offset[:]), t.stored.Watch(t.linkRows...)
	f.children, f.placer.fixed = append(f.children, t), t.Offset[0].Kind() == storage.KindFixed
	for i, row := range &t.Pose.Rows {
		if row != nil {
			t.rewriters[halfOf(i)].Add(row, &f.placer.before[i], &f.placer.after[i])
		}
	}
}

// Rewound says that the store has gone back, or has discarded a frame.
func (f *Forest) Rewound() { f.rewinds++ }

// Parent returns the entity that one of the forest's children names, which may have been destroyed in the open frame.
func (f *Forest) Parent(e storage.Entity) (storage.Entity, bool) {
	if row := f.types.of(e).Parent; row != nil {
		return f.store.Lookup(storage.Handle(e.Get(row)))
	}
	return storage.Entity{}, false
}

// AppendChildren appends the living children of an entity, in the order of storage.Compare.
func (f *Forest) AppendChildren(list []storage.Entity, parent storage.Handle) []storage.Entity {
	f.refresh()
	start := len(list)
	for l := f.first[parent]; l != nil; l = l.next {
		list = append(list, l.entity())
	}
	slices.SortFunc(list[start:], storage.Compare)
	return list
}

// An Orphan is a living child whose parent is not.
type Orphan struct {
	storage.Entity
	Parent storage.Handle
}

// Orphans returns, in the order of storage.Compare, the children that have been given a dead parent or
// have lost theirs to a rewind. It leaves out those of a parent that has simply been destroyed. The
// caller destroys them all before it calls Follow.
func (f *Forest) Orphans() (orphans []Orphan) {
	f.refresh()
	for _, l := range f.attached {
		if l.parent != 0 && !l.crossesSides() && (!l.listed || !l.at.Alive()) {
			orphans = append(orphans, Orphan{l.entity(), l.parent})
		}
	}
	f.attached = f.attached[:0]
	slices.SortFunc(orphans, func(a, b Orphan) int { return storage.Compare(a.Entity, b.Entity) })
	return slices.Compact(orphans)
}
