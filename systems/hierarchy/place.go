package hierarchy

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/internal/kernel"
)

// A placer computes poses, and stores those that differ.
type placer struct {
	types   entityTypes
	kernels kernel.Set
	fixed   bool
	// parents and results are scratch blocks. unturned stands in for the rows of a type that lacks them.
	parents, results, unturned kernel.Pose
}

// Place puts one child at its offset from where its parent is now, if it has one.
func (f *Forest) Place(e storage.Entity) {
	if parent, ok := f.Parent(e); ok {
		c, _ := parent.Place()
		c.Wake()
		f.placer.placeOne(e, parent)
	}
}

func (p *placer) one() uint32 {
	kind := storage.KindFloat
	if p.fixed {
		kind = storage.KindFixed
	}
	cell, _ := kind.Encode(1)
	return cell
}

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
		rows, above[poseRows-1] = rows[:firstRotation], p.one()
	}
	for i, row := range rows {
		above[i] = source.Peek(row)[from]
	}
	for i, row := range &t.Offset {
		offset[i] = c.Read(row)[lane]
	}
	kernel.FollowLane(p.fixed, &result, &above, &offset)
	has := [halves]bool{t.Pose.has(position, c, lane), t.Pose.has(rotation, c, lane)}
	for i, row := range &t.Pose.Rows {
		if !has[halfOf(i)] {
			continue
		}
		if v := row.Kind().Decode(result[i]); v != e.Get(row) {
			_ = e.Set(row, v) // It is finite, and a pose is not Static.
		}
	}
}

func (p *placer) placeBatch(b *batch) {
	if b.live == nil {
		for _, l := range b.links {
			p.placeOne(l.entity(), l.at)
		}
		return
	}
	c, lanes := b.chunk, b.typ.stored.EntitiesPerChunk()
	var parents, offsets, results kernel.Pose
	for i := range results {
		parents[i], results[i], offsets[i] = p.parents[i][:lanes], p.results[i][:lanes], c.Read(b.typ.Offset[i])
		if row := b.typ.Pose.Rows[i]; row != nil && len(b.links) < lanes {
			copy(results[i], c.Read(row))
		}
	}
	optional := b.typ.Pose.optional()
	for i := range b.sources {
		s := &b.sources[i]
		p.gather(&parents, s)
		optional = optional || s.typ.Pose.optional()
	}
	if optional {
		p.unturnAbsent(b, &parents)
	}
	p.kernels.Follow(p.fixed, &results, &results, &parents, &offsets, b.live)
	if optional {
		p.keepAbsent(b, &results)
	}

	written := false
	for i, row := range &b.typ.Pose.Rows {
		if row != nil && !bytes.Equal(asBytes(results[i]), asBytes(c.Read(row))) {
			c.Scatter(row, results[i])
			written = true
		}
	}
	if written {
		c.MarkDirty(b.live)
	}
}

// reserve makes the scratch blocks, for chunks of up to some lanes.
func (p *placer) reserve(lanes int) {
	for i := range poseRows {
		p.parents[i], p.results[i], p.unturned[i] = make([]uint32, lanes), make([]uint32, lanes), make([]uint32, lanes)
	}
	p.unturned[poseRows-1] = slices.Repeat([]uint32{p.one()}, lanes)
}

// gather copies a source's poses to the lanes of their children.
func (p *placer) gather(parents *kernel.Pose, s *source) {
	var blocks kernel.Pose
	for i, row := range &s.typ.Pose.Rows {
		if row != nil {
			blocks[i] = s.chunk.Peek(row)
		} else {
			blocks[i] = p.unturned[i]
		}
	}
	p.kernels.Gather(parents, &blocks, s.picks)
}

// unturnAbsent replaces the gathered rotation of each parent that lacks its own for now.
func (p *placer) unturnAbsent(b *batch, parents *kernel.Pose) {
	for _, l := range b.links {
		c, lane := l.at.Place()
		if p.types.of(l.at).Pose.has(rotation, c, lane) {
			continue
		}
		for i := firstRotation; i < poseRows; i++ {
			parents[i][l.lane] = p.unturned[i][0]
		}
	}
}

// keepAbsent takes back the results for a half that a child lacks for now, and for a parent that lacks its position.
func (p *placer) keepAbsent(b *batch, results *kernel.Pose) {
	pose := &b.typ.Pose
	for _, l := range b.links {
		c, lane := l.at.Place()
		followed := p.types.of(l.at).Pose.has(position, c, lane)
		has := [halves]bool{followed && pose.has(position, b.chunk, int(l.lane)), followed && pose.has(rotation, b.chunk, int(l.lane))}
		for i, row := range &pose.Rows {
			if row != nil && !has[halfOf(i)] {
				results[i][l.lane] = b.chunk.Read(row)[l.lane]
			}
		}
	}
}

func asBytes(cells []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(cells))), 4*len(cells))
}
