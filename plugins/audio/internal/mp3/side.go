package mp3

// sideInfo follows a frame's header, and says how to read its main data: the coded spectrum of each
// granule of each channel. Main data need not be in its own frame. It may start in the room that
// earlier frames had to spare, which is called the reservoir.
type sideInfo struct {
	header header
	bytes  [32]byte
}

// A field is a run of bits in side information, highest first.
type field struct{ at, width int }

func (s *sideInfo) get(f field) (v int) {
	for i := f.at; i < f.at+f.width; i++ {
		v = v<<1 | int(s.bytes[i/8]>>(7-i%8)&1)
	}
	return v
}

func (s *sideInfo) set(f field, v int) {
	for i := f.at + f.width - 1; i >= f.at; i, v = i-1, v>>1 {
		s.bytes[i/8] = s.bytes[i/8]&^(0x80>>(i%8)) | byte(v&1)<<(7-i%8)
	}
}

// reach is the field that says how many bytes of the main data are in the reservoir.
func (s *sideInfo) reach() field { return field{0, 7 + s.header.granules()} }

// A spectrum has the fields that matter here of one granule of one channel.
type spectrum struct {
	// table chooses the code of the last lines, which are all 0, 1 or -1.
	bits, switched, table field
	// The kind of window is there only if it is switched.
	window field
	// The sizes of the first two regions, in bands, are there only if the window is not switched.
	region0, region1 field
}

// spectra yields each granule of each channel.
func (s *sideInfo) spectra(yield func(spectrum) bool) {
	count, width, switched := s.header.granules()*s.header.channels(), 63, 38
	if s.header.version() == mpeg1 {
		width, switched = 59, 33
	}
	for at := 8*s.header.sideSize() - count*width; at < 8*s.header.sideSize(); at += width {
		flag := at + switched
		p := spectrum{
			bits: field{at, 12}, switched: field{flag, 1}, table: field{at + width - 1, 1},
			window: field{flag + 1, 2}, region0: field{flag + 16, 4}, region1: field{flag + 20, 3},
		}
		if !yield(p) {
			return
		}
	}
}

// dataSize is that of the main data, in bytes.
func (s *sideInfo) dataSize() int {
	bits := 0
	for p := range s.spectra {
		bits += s.get(p.bits)
	}
	return (bits + 7) / 8
}

// clampRegions ends at the last band any region that runs past it. Other decoders read it so, and
// go-mp3 refuses it.
func (s *sideInfo) clampRegions() {
	const most = 20 // There are 22 bands, and each field is one less than its count.
	for p := range s.spectra {
		if s.get(p.switched) == 0 {
			s.set(p.region1, min(s.get(p.region1), most-s.get(p.region0)))
		}
	}
}
