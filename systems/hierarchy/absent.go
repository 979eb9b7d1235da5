package hierarchy

import "github.com/tnxrun/tnx/systems/internal/kernel"

// The kernel knows nothing of optional components. So where half of a pose is absent, its input is
// replaced beforehand, or its result is taken back.

// unturnAbsent replaces the gathered rotation of each parent that lacks its own for now.
func (p *placer) unturnAbsent(b *batch, parents *kernel.Pose) {
	lanes := p.parentsLacking(b, rotation)
	for i := firstRotation; i < poseRows; i++ {
		copyLanes(parents[i], p.unturned[i], lanes)
	}
}

// keepAbsent takes back the results for a half that a child lacks for now, and for a parent that lacks its position.
func (p *placer) keepAbsent(b *batch) {
	lanes := p.parentsLacking(b, position)
	for i := range poseRows {
		copyLanes(p.after[i], p.before[i], lanes)
	}
	for half, row := range b.typ.Pose.Presence {
		if row == nil {
			continue
		}
		lanes = p.lacking[:0]
		for lane, present := range b.chunk.Read(row) {
			if present == 0 {
				lanes = append(lanes, uint16(lane))
			}
		}
		for i := firstRow[half]; i < firstRow[half+1]; i++ {
			copyLanes(p.after[i], p.before[i], lanes)
		}
	}
}

// parentsLacking returns the lanes of the children whose parents lack an optional half, until the next call.
func (p *placer) parentsLacking(b *batch, half int) []uint16 {
	lanes, optional := p.lacking[:0], false
	p.presence = p.presence[:0]
	for i := range b.sources {
		var cells []uint32
		if s := &b.sources[i]; s.typ.Pose.Presence[half] != nil {
			cells, optional = s.chunk.Peek(s.typ.Pose.Presence[half]), true
		}
		p.presence = append(p.presence, cells)
	}
	if !optional {
		return nil
	}
	for lane := range b.live.Lanes() {
		seat := b.seats[lane]
		if cells := p.presence[seat.source]; cells != nil && cells[seat.parent] == 0 {
			lanes = append(lanes, uint16(lane))
		}
	}
	return lanes
}

func copyLanes(dst, src []uint32, lanes []uint16) {
	if len(lanes) == len(dst) {
		copy(dst, src)
		return
	}
	for _, lane := range lanes {
		dst[lane] = src[lane]
	}
}
