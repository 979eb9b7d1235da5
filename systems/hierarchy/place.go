package hierarchy

import (
	"bytes"
	"math"
	"slices"
	"unsafe"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/storage/prefetch"
	"github.com/tnxrun/tnx/systems/internal/kernel"
)

// A placer computes poses, and stores those that differ.
type placer struct {
	types   entityTypes
	kernels kernel.Set
	fixed   bool
	// parents and results are scratch blocks. unturned stands in for the rows of a type that lacks them.
	parents, results, unturned kernel.Pose
	// before and after are the poses of the batch in hand, and where its new ones go.
	before, after kernel.Pose
	// gathered is scratch space for the parents of a scattered batch.
	gathered [][poseRows + 1]uint32
	// lacking and presence are scratch space for finding the lanes that lack half of a pose.
	lacking  []uint16
	presence [][]uint32
	// pass counts the times that the batches have been gone through.
	pass int
}

// Place puts one child at its offset from where its parent is now, if it has one.
func (f *Forest) Place(e storage.Entity) {
	if parent, ok := f.Parent(e); ok {
		c, _ := parent.Place()
		c.Wake()
		f.placer.placeOne(e, parent)
	}
}

// placeOne needs the child's chunk to be awake.
func (p *placer) placeOne(e, parent storage.Entity) {
	t, parentType := p.types.of(e), p.types.of(parent)
	c, lane := e.Place()
	source, from := parent.Place()
	if !parentType.Pose.has(position, source, from) {
		return
	}
	var above, offset, result [poseRows]uint32
	rows := parentType.Pose.Rows[:]
	if !parentType.Pose.has(rotation, source, from) {
		rows, above[poseRows-1] = rows[:firstRotation], p.unturned[poseRows-1][0]
	}
	for i, row := range rows {
		if source.Asleep() {
			above[i] = source.Peek(row)[from]
		} else {
			above[i] = *parent.Cell(row)
		}
	}
	for i, row := range &t.Offset {
		offset[i] = *e.Cell(row)
	}
	kernel.FollowLane(p.fixed, &result, &above, &offset)
	has := [halves]bool{t.Pose.has(position, c, lane), t.Pose.has(rotation, c, lane)}
	for i, row := range &t.Pose.Rows {
		if !has[halfOf(i)] || result[i] == *e.Cell(row) {
			continue
		}
		if v := row.Kind().Decode(result[i]); v != e.Get(row) {
			_ = e.Set(row, v) // It is finite, and a pose is not Static.
		}
	}
}

func (p *placer) placeBatch(b, next *batch) {
	defer b.typ.dropCopy(b.chunk)
	if b.live == nil {
		for _, l := range b.links {
			p.placeOne(l.entity(), l.at)
		}
		return
	}
	c := b.chunk
	var parents, offsets kernel.Pose
	for i, row := range &b.typ.Offset {
		offsets[i] = c.Read(row)
	}
	direct := [halves]bool{p.chooseBlocks(b, position), p.chooseBlocks(b, rotation)}
	p.findParents(b, &parents)
	p.kernels.Follow(p.fixed, &p.after, &p.before, &parents, &offsets, b.distanceTo(next), b.live)
	if b.optional {
		p.keepAbsent(b)
	}
	b.changed = [halves]bool{p.store(b, position, direct[position]), p.store(b, rotation, direct[rotation])}
	if b.changed != [halves]bool{} {
		c.MarkDirty(b.live)
	}
}

// distanceTo returns how many columns further on another batch's children are, and its parents if they are read in place.
func (b *batch) distanceTo(next *batch) (ahead [2]int) {
	ahead[0] = int(next.chunk.Columns().Start) - int(b.chunk.Columns().Start)
	if b.aligned {
		ahead[1] = int(next.sources[0].chunk.Columns().Start) - int(b.sources[0].chunk.Columns().Start)
	}
	return ahead
}

// chooseBlocks sets one half of before and after. A half that changed the last time will probably do so
// again, and its results go direct to its next blocks. Otherwise they go to scratch blocks.
func (p *placer) chooseBlocks(b *batch, half int) (direct bool) {
	lanes := b.typ.stored.EntitiesPerChunk()
	direct = b.changed[half] && b.typ.rewriters[half].Begin(b.chunk)
	for i := firstRow[half]; i < firstRow[half+1]; i++ {
		if !direct {
			p.before[i], p.after[i] = p.unturned[i][:lanes], p.results[i][:lanes]
		}
		if row := b.typ.Pose.Rows[i]; row != nil && !direct {
			p.before[i] = b.chunk.Read(row)
		}
		if b.children < lanes {
			copy(p.after[i], p.before[i]) // The kernel passes over some dead lanes.
		}
	}
	prefetch.Value(&p.before[firstRow[half]][0])
	return direct
}

// store keeps one half of the results if it differs from what was there, and reports whether it did.
func (p *placer) store(b *batch, half int, direct bool) (changed bool) {
	for i := firstRow[half]; i < firstRow[half+1]; i++ {
		row := b.typ.Pose.Rows[i]
		if row == nil || bytes.Equal(asBytes(p.after[i]), asBytes(p.before[i])) {
			continue
		}
		if direct {
			b.typ.rewriters[half].Commit()
			return true
		}
		b.chunk.Scatter(row, p.after[i])
		changed = true
	}
	return changed
}

// findParents gives each of a batch's lanes its parent's pose.
func (p *placer) findParents(b *batch, parents *kernel.Pose) {
	if b.aligned {
		p.read(parents, b.sources[0].typ, b.sources[0].chunk)
		return
	}
	for i := range parents {
		parents[i] = p.parents[i][:b.typ.stored.EntitiesPerChunk()]
	}
	if b.scattered != nil {
		p.gatherScattered(b, parents)
	} else {
		var blocks kernel.Pose
		for i := range b.sources {
			p.read(&blocks, b.sources[i].typ, b.sources[i].chunk)
			p.kernels.Gather(parents, &blocks, b.sources[i].picks)
		}
	}
	if b.optional {
		p.unturnAbsent(b, parents)
	}
}

// reserve makes the scratch blocks, for chunks of up to some lanes.
func (p *placer) reserve(lanes int) {
	for i := range poseRows {
		p.parents[i], p.results[i], p.unturned[i] = make([]uint32, lanes), make([]uint32, lanes), make([]uint32, lanes)
	}
	p.gathered, p.lacking = make([][poseRows + 1]uint32, lanes), make([]uint16, lanes)
	one := math.Float32bits(1)
	if p.fixed {
		one = uint32(storage.ToFixed(1))
	}
	p.unturned[poseRows-1] = slices.Repeat([]uint32{one}, lanes)
}

func (p *placer) read(blocks *kernel.Pose, t *entityType, c *storage.Chunk) {
	for i, row := range &t.Pose.Rows {
		if row != nil {
			blocks[i] = c.Peek(row)
		} else {
			blocks[i] = p.unturned[i][:t.stored.EntitiesPerChunk()]
		}
	}
}

func asBytes(cells []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(cells))), 4*len(cells))
}
