package hierarchy

import (
	"cmp"
	"slices"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/internal/kernel"
)

const (
	// A batch goes through the kernel if it has at least one in this many of its chunk's lanes.
	sparsest = 32
	// A source remembers its parents' poses if they have this many children each, on average.
	rememberFrom = 16
	// A batch is scattered if its sources have fewer children than this each, on average.
	scatteredBelow = 8
)

// A batch is the children in one chunk that have one depth.
type batch struct {
	typ     *entityType
	chunk   *storage.Chunk
	depth   int32
	links   []*link // in the order of their lanes; only for a batch that has no live
	seats   []seat  // the group's
	sources []source
	// live has the children's lanes, or is nil if they are too few for the kernel.
	live     storage.Bitplane
	children int
	// scattered stands in for the sources' picks, if the parents are in too many chunks for those to pay.
	scattered []scatteredParent
	// optional is set if a child or a parent may lack half of its pose for now. aligned is if the parents'
	// blocks can be read in place: each child has its parent's lane, in one chunk of the same size.
	optional, aligned bool
	// changed has the halves that the kernel changed when it last ran.
	changed [halves]bool
	// placed is set once the batch has run, and rewinds is the forest's count when it last did.
	placed  bool
	rewinds int
	// sort is the forest's count of sorts when one last reached the batch.
	sort int
}

// A source is the parents that a batch has in one chunk.
type source struct {
	typ   *entityType
	chunk *storage.Chunk
	picks []kernel.Pick
	// children counts those of the batch that have their parents here.
	children int
	// remembered spares the children of parents at rest, when others in the parents' chunk move.
	remembered []rememberedPose
}

type rememberedPose struct {
	lane  int
	cells [poseRows + halves]uint32
}

// A pair is the lanes of a child and of its parent, and the index of the parent's source.
type pair struct{ source, child, parent int }

func (f *Forest) unplan(l *link) {
	g := l.group
	if len(g.changed) == 0 {
		f.unplanned = append(f.unplanned, g)
	}
	if len(g.changed) <= mostAmended {
		g.changed = append(g.changed, l.lane)
	}
}

// plan brings the batches up to date with the links, and reports whether any had changed.
func (f *Forest) plan() bool {
	if len(f.unplanned) == 0 {
		return false
	}
	var p planner
	remade := false
	for _, g := range f.unplanned {
		if !f.amend(g) {
			g.batches, remade = p.batches(f, g), true
		}
		g.changed = g.changed[:0]
	}
	f.unplanned = f.unplanned[:0]
	if remade {
		f.sortBatches()
	}
	return true
}

// A planner is scratch space for making batches.
type planner struct {
	pairs   []pair
	indexes map[*storage.Chunk]int
}

func (p *planner) batches(f *Forest, g *group) (batches []*batch) {
	if g.typ.Pose.empty() {
		return nil
	}
	if g.seats == nil {
		g.seats = make([]seat, len(g.links))
	}
	clear(g.seats)
	links := make([]*link, 0, len(g.links))
	for i := range g.links {
		if l := &g.links[i]; l.listed && f.types.of(l.at).Pose.Rows[0] != nil {
			links = append(links, l)
		}
	}
	byDepth := func(a, b *link) int { return cmp.Compare(a.depth, b.depth) }
	if !slices.IsSortedFunc(links, byDepth) {
		slices.SortFunc(links, func(a, b *link) int { return cmp.Or(byDepth(a, b), cmp.Compare(a.lane, b.lane)) })
	}
	for len(links) > 0 {
		n := 1
		for n < len(links) && links[n].depth == links[0].depth {
			n++
		}
		b := &batch{typ: g.typ, chunk: g.chunk, depth: links[0].depth, links: links[:n], seats: g.seats, children: n}
		p.findSources(f, b)
		for _, pair := range p.pairs {
			g.seats[pair.child] = seat{int32(len(batches) + 1), uint16(pair.source), uint16(pair.parent)}
		}
		if n*sparsest >= len(g.links) {
			p.prepareKernel(b)
			b.links = nil
		}
		batches, links = append(batches, b), links[n:]
	}
	return batches
}

// findSources also fills pairs.
func (p *planner) findSources(f *Forest, b *batch) {
	if p.indexes == nil {
		p.indexes = map[*storage.Chunk]int{}
	}
	p.pairs = p.pairs[:0]
	index := 0
	for _, l := range b.links {
		c, lane := l.at.Place()
		if b.sources == nil || b.sources[index].chunk != c {
			// The map is never cleared, so an index counts only if it leads back to the chunk.
			index = p.indexes[c]
			if index >= len(b.sources) || b.sources[index].chunk != c {
				index = len(b.sources)
				b.sources, p.indexes[c] = append(b.sources, source{typ: f.types.of(l.at), chunk: c}), index
				f.types.of(l.at).followed = true
			}
		}
		b.sources[index].children++
		p.pairs = append(p.pairs, pair{index, int(l.lane), lane})
	}
}

// prepareKernel chooses how a batch will gather its parents' poses.
func (p *planner) prepareKernel(b *batch) {
	b.live = make(storage.Bitplane, len(b.chunk.Ticking()))
	b.optional = b.typ.Pose.optional() || slices.ContainsFunc(b.sources, func(s source) bool { return s.typ.Pose.optional() })
	b.aligned = len(b.sources) == 1 && b.sources[0].typ.Pose.Presence[rotation] == nil &&
		b.sources[0].typ.stored.EntitiesPerChunk() == b.typ.stored.EntitiesPerChunk() &&
		!slices.ContainsFunc(p.pairs, func(p pair) bool { return p.child != p.parent })
	for _, pair := range p.pairs {
		b.live[pair.child/64] |= 1 << (pair.child % 64)
	}
	switch {
	case b.aligned:
	case len(b.sources)*scatteredBelow > len(p.pairs):
		p.scatter(b)
	default:
		p.pick(b)
	}
}

// pick covers each group of eight children with as few picks as their parents' lanes allow.
func (p *planner) pick(b *batch) {
	const width = len(kernel.Pick{}.Lanes)
	order := func(x, y pair) int { return cmp.Or(x.source-y.source, x.child/width-y.child/width, x.parent-y.parent) }
	if !slices.IsSortedFunc(p.pairs, order) {
		slices.SortFunc(p.pairs, order)
	}
	picks := make([]kernel.Pick, 0, len(p.pairs)/width+1)
	for rest := p.pairs; len(rest) > 0; {
		s, first, n := &b.sources[rest[0].source], len(picks), 0
		for ; n < len(rest) && rest[n].source == rest[0].source; n++ {
			child, parent := rest[n].child, rest[n].parent
			to, last := uint32(child-child%width), len(picks)-1
			if last < first || picks[last].To != to || parent >= int(picks[last].From)+width {
				from := min(parent, s.typ.stored.EntitiesPerChunk()-width)
				picks = append(picks, kernel.Pick{To: to, From: uint32(from), Lanes: [width]int8{-1, -1, -1, -1, -1, -1, -1, -1}})
				last++
			}
			picks[last].Lanes[child%width] = int8(parent - int(picks[last].From))
		}
		s.picks, s.remembered, rest = picks[first:], fewParents(rest[:n]), rest[n:]
	}
}

// fewParents returns room for the poses of some pairs' parents, or nil if there are too many to compare.
func fewParents(pairs []pair) (poses []rememberedPose) {
	const most = 16
	for _, p := range pairs {
		if slices.ContainsFunc(poses, func(known rememberedPose) bool { return known.lane == p.parent }) {
			continue
		}
		if len(poses) == min(most, len(pairs)/rememberFrom) {
			return nil
		}
		poses = append(poses, rememberedPose{lane: p.parent})
	}
	return poses
}
