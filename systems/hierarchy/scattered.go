package hierarchy

import (
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/internal/kernel"
)

// A pose in the store is in seven rows, so reading one at random misses the cache seven times. A chunk
// that many scattered children read is therefore copied, in order, to where each pose misses it once.

// A chunk is copied when one pass has read one in this many of its lanes, which has cost about as much.
const copiedFrom = 32

// A scatteredParent is where one child of a scattered batch finds its parent's pose.
type scatteredParent struct {
	*poseCopy
	child, parent uint16
}

// A poseCopy is the poses of one chunk's entities.
type poseCopy struct {
	// made is the pass in which poses is good, and counted that in which the chunk has had so many reads.
	made           int
	poses          [][poseRows + 1]uint32 // padded, so that none spans two cache lines
	counted, reads int
	typ            *entityType
	chunk          *storage.Chunk
}

func (p *planner) scatter(b *batch) {
	b.scattered = make([]scatteredParent, len(p.pairs))
	for i, pair := range p.pairs {
		s := &b.sources[pair.source]
		b.scattered[i] = scatteredParent{s.typ.copyOf(s.chunk), uint16(pair.child), uint16(pair.parent)}
	}
}

func (t *entityType) copyOf(c *storage.Chunk) *poseCopy {
	i := c.Ordinal()
	t.copies = append(t.copies, make([]*poseCopy, max(i+1-len(t.copies), 0))...)
	if t.copies[i] == nil {
		t.copies[i] = &poseCopy{typ: t}
	}
	t.copies[i].chunk = c
	return t.copies[i]
}

// dropCopy says that the poses of a chunk may have changed.
func (t *entityType) dropCopy(c *storage.Chunk) {
	if i := c.Ordinal(); i < len(t.copies) && t.copies[i] != nil {
		t.copies[i].made, t.copies[i].counted = 0, 0
	}
}

func (p *placer) gatherScattered(b *batch, parents *kernel.Pose) {
	lanes := len(parents[0])
	x, y, z := parents[0], parents[1][:lanes], parents[2][:lanes]
	qx, qy, qz, qw := parents[3][:lanes], parents[4][:lanes], parents[5][:lanes], parents[6][:lanes]
	// The first loop does little else, so that the CPU waits for many poses at once.
	gathered := p.gathered[:len(b.scattered)]
	for i, s := range b.scattered {
		if s.made == p.pass {
			gathered[i] = s.poses[s.parent]
		} else {
			p.readOrCopy(&gathered[i], s)
		}
	}
	for i, s := range b.scattered {
		pose, to := &gathered[i], s.child
		x[to], y[to], z[to], qx[to], qy[to], qz[to], qw[to] = pose[0], pose[1], pose[2], pose[3], pose[4], pose[5], pose[6]
	}
}

// readOrCopy reads one pose from the store, and copies its chunk if that has been read often enough.
func (p *placer) readOrCopy(pose *[poseRows + 1]uint32, s scatteredParent) {
	var blocks kernel.Pose
	p.read(&blocks, s.typ, s.chunk)
	for i, cells := range &blocks {
		pose[i] = cells[s.parent]
	}
	if s.counted != p.pass {
		s.counted, s.reads = p.pass, 0
	}
	s.reads++
	lanes := len(blocks[0])
	if s.reads*copiedFrom < lanes {
		return
	}
	if s.poses == nil {
		s.poses = make([][poseRows + 1]uint32, lanes)
	}
	poses, y, z := s.poses[:lanes], blocks[1][:lanes], blocks[2][:lanes]
	qx, qy, qz, qw := blocks[3][:lanes], blocks[4][:lanes], blocks[5][:lanes], blocks[6][:lanes]
	for i, x := range blocks[0] {
		to := &poses[i]
		to[0], to[1], to[2], to[3], to[4], to[5], to[6] = x, y[i], z[i], qx[i], qy[i], qz[i], qw[i]
	}
	s.made = p.pass
}
