package mp3

// withZeroLines works around a fault of go-mp3 in mid/side stereo. It turns lines into left and right
// only up to the last one that is coded, but has by then interleaved the three windows of a short
// block, which moves some of them past that point. So a sudden sound loses its top band from one side.
//
// The result is the same frame with zeros coded at the end of each short block, as far as a line can
// move. They are in fours, and in both tables the code for four zeros is all ones.
func (f frame) withZeroLines() frame {
	const (
		fours    = 34 // The widest band has 66 lines in each window, so a line moves by up to 132.
		mostBits = 1<<12 - 1
	)
	if !f.side.header.midSide() || !f.side.hasShortBlock() {
		return f
	}
	var data []byte
	read, written := 0, 0
	write := func(bit byte) {
		if written%8 == 0 {
			data = append(data, 0)
		}
		data[written/8] |= bit << (7 - written%8)
		written++
	}
	for p := range f.side.spectra {
		bits := f.side.get(p.bits)
		for range bits {
			write(f.data[read/8] >> (7 - read%8) & 1)
			read++
		}
		added := fours * [2]int{1, 4}[f.side.get(p.table)]
		if bits == 0 || bits+added > mostBits || !f.side.isShort(p) {
			continue
		}
		for range added {
			write(1)
		}
		f.side.set(p.bits, bits+added)
	}
	f.data = data
	return f
}

func (s *sideInfo) isShort(p spectrum) bool {
	const short = 2
	return s.get(p.switched) == 1 && s.get(p.window) == short
}

func (s *sideInfo) hasShortBlock() bool {
	for p := range s.spectra {
		if s.isShort(p) {
			return true
		}
	}
	return false
}
