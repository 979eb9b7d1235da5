package kernel

// A Pick copies cells from eight neighbouring lanes to eight others, in any arrangement. One pick
// thus serves eight children of one parent, or of eight that were spawned in a row.
type Pick = struct {
	// To and From are the first lanes of the two groups.
	To, From uint32
	// Lanes has, for each lane from To, which of those from From it gets. A negative one keeps its cell.
	Lanes [8]int8
}

// Gather does the picks in order, for each field. No slice of dst overlaps one of src.
func (s Set) Gather(dst, src *Pose, picks []Pick) {
	to, from := len(dst[0]), len(src[0])
	for f := range dst {
		to, from = min(to, len(dst[f])), min(from, len(src[f]))
	}
	for i := range picks {
		if int(picks[i].To)+8 > to || int(picks[i].From)+8 > from {
			panic("kernel: a pick is beyond its fields")
		}
	}
	if s.avx2 {
		gatherAVX2(dst, src, picks)
		return
	}
	for f := range dst {
		for i := range picks {
			p := &picks[i]
			cells, window := (*[8]uint32)(dst[f][p.To:]), (*[8]uint32)(src[f][p.From:])
			for lane, which := range &p.Lanes {
				if which >= 0 {
					cells[lane] = window[which&7]
				}
			}
		}
	}
}
