package nearby

import "github.com/tnxrun/tnx/plugins/nearby/internal/spatial"

// smallGroup is the most members that are scanned, and not indexed.
const smallGroup = 32

// A group is the entities of a partition that have the same values. It keeps a copy of them,
// which its indexes catch up with only when they are searched.
type group struct {
	values []float64
	index  int // in the partition's groups

	// These go by a member's key. The keys have no gaps: the last member takes that of one that leaves.
	points    []spatial.Point
	positions []spatial.Key // in the type
	labels    []float64     // width for each
	width     int

	indexes *groupIndexes // nil until a search needs them
}

// groupIndexes has the sieve for a group with labels, and the grid and the tree for any other.
type groupIndexes struct {
	grid  spatial.Grid
	tree  spatial.Tree
	sieve spatial.Sieve
	// The sieve takes the backlog of the tree.
	gridBacklog, treeBacklog backlog
	updates                  [64]spatial.Update
}

// A backlog is the keys that have changed since an index was last brought up to date.
type backlog struct {
	keys   []spatial.Key
	listed []bool // by key
}

func (b *backlog) add(key spatial.Key) {
	for len(b.listed) <= int(key) {
		b.listed = append(b.listed, false)
	}
	if !b.listed[key] {
		b.keys, b.listed[key] = append(b.keys, key), true
	}
}

// take returns up to so many of the keys, which are good until the next add.
func (b *backlog) take(most int) []spatial.Key {
	rest := max(len(b.keys)-most, 0)
	taken := b.keys[rest:]
	b.keys = b.keys[:rest]
	for _, key := range taken {
		b.listed[key] = false
	}
	return taken
}

func (g *group) labelsOf(key spatial.Key) []float64 { return g.labels[int(key)*g.width:][:g.width] }

func (g *group) changed(key spatial.Key) {
	if x := g.indexes; x != nil {
		x.gridBacklog.add(key)
		x.treeBacklog.add(key)
	}
}

func (g *group) add(u *spatial.Update, labels []float64) spatial.Key {
	key := spatial.Key(len(g.points))
	g.points, g.positions, g.labels = append(g.points, u.Point), append(g.positions, u.Key), append(g.labels, labels...)
	g.changed(key)
	return key
}

func (g *group) set(key spatial.Key, p *spatial.Point, labels []float64) {
	g.points[key] = *p
	if g.width > 0 {
		copy(g.labelsOf(key), labels)
	}
	g.changed(key)
}

// remove returns the position in the type of the member that now has the key, or else of the one that had it.
func (g *group) remove(key spatial.Key) spatial.Key {
	last := spatial.Key(len(g.points) - 1)
	moved := g.positions[last]
	g.set(key, &g.points[last], g.labelsOf(last))
	g.positions[key] = moved
	g.points, g.positions, g.labels = g.points[:last], g.positions[:last], g.labels[:int(last)*g.width]
	g.changed(last)
	return moved
}

// search offers a search the members that differ from avoided in every label.
func (g *group) search(s *spatial.Search, avoided []float64) {
	if len(g.points) <= smallGroup {
		g.scan(s, avoided)
		return
	}
	if g.indexes == nil {
		g.indexes = &groupIndexes{}
		for key := range g.points {
			g.changed(spatial.Key(key))
		}
	}
	x := g.indexes
	if g.width > 0 {
		g.updateSieve()
		x.sieve.Search(s, avoided)
		return
	}
	for len(x.gridBacklog.keys) > 0 {
		x.grid.Apply(g.read(&x.gridBacklog))
	}
	if x.grid.Search(s) {
		return
	}
	for len(x.treeBacklog.keys) > 0 {
		x.tree.Apply(g.read(&x.treeBacklog))
	}
	x.tree.Search(s)
}

func (g *group) scan(s *spatial.Search, avoided []float64) {
	if g.width == 0 {
		s.Scan(g.points)
		return
	}
	differs := filter{values: avoided}
	for key := range g.points {
		if differs.accepts(g.labelsOf(spatial.Key(key))) {
			s.Scan(g.points[key : key+1])
		}
	}
}

func (g *group) updateSieve() {
	for x := g.indexes; len(x.treeBacklog.keys) > 0; {
		for _, u := range g.read(&x.treeBacklog) {
			var labels []float64
			if u.ID != 0 {
				labels = g.labelsOf(u.Key)
			}
			x.sieve.Apply(u, labels)
		}
	}
}

// read takes some of a backlog, as updates.
func (g *group) read(b *backlog) []spatial.Update {
	updates := g.indexes.updates[:0]
	for _, key := range b.take(cap(updates)) {
		u := spatial.Update{Key: key}
		if int(key) < len(g.points) {
			u.Point = g.points[key]
		}
		updates = append(updates, u)
	}
	return updates
}
