package vorbis

// A decoder turns packets into frames. All that it carries between them is each channel's tail.
type decoder struct {
	setup      *setup
	transforms [2]*transform
	channels   []channel
	wasLong    int
	group      []*channel
	scratch    scratch
}

type channel struct {
	curve   curve
	audible bool // It has a floor in this block.
	coded   bool // It has a residue, as it must if it is coupled to a channel that is audible.

	spectrum, tail, frames []float32
}

func newDecoder(s *setup) *decoder {
	d := &decoder{
		setup:      s,
		transforms: [2]*transform{newTransform(s.sizes[0]), newTransform(s.sizes[1])},
		channels:   make([]channel, s.channels),
	}
	for i := range d.channels {
		c, lines := &d.channels[i], s.sizes[1]/2
		c.spectrum, c.frames = make([]float32, lines), make([]float32, lines)
	}
	return d
}

// decode takes a packet that timeline has accepted. The first one completes no frames.
func (d *decoder) decode(data []byte) {
	r := &reader{data: data}
	mode, _ := d.setup.readMode(r)
	m, lines := mode.mapping, d.setup.sizes[mode.long]/2
	d.readSpectra(r, m, lines)
	for i := range d.channels {
		c := &d.channels[i]
		x := c.spectrum[:lines]
		if c.audible {
			m.submaps[m.submapOf[i]].floor.apply(&c.curve, x)
			d.transforms[mode.long].dct(x)
		} else {
			clear(x)
		}
		if c.tail != nil {
			overlap(c.frames, c.tail, x[lines/2:], d.transforms[min(mode.long, d.wasLong)].slope)
		}
		c.tail = append(c.tail[:0], x[:lines/2]...)
	}
	d.wasLong = mode.long
}

func (d *decoder) readSpectra(r *reader, m *mapping, lines int) {
	for i := range d.channels {
		c := &d.channels[i]
		c.audible = m.submaps[m.submapOf[i]].floor.read(r, &c.curve)
		c.coded = c.audible
		clear(c.spectrum[:lines])
	}
	for _, pair := range m.couplings {
		if a, b := &d.channels[pair.magnitude], &d.channels[pair.angle]; a.coded || b.coded {
			a.coded, b.coded = true, true
		}
	}
	for i, sub := range m.submaps {
		d.group = d.group[:0]
		for c, of := range m.submapOf {
			if of == i {
				d.group = append(d.group, &d.channels[c])
			}
		}
		sub.residue.read(r, d.group, lines, &d.scratch)
	}
	for i := len(m.couplings) - 1; i >= 0; i-- {
		pair := m.couplings[i]
		uncouple(d.channels[pair.magnitude].spectrum[:lines], d.channels[pair.angle].spectrum)
	}
}

// emit interleaves a range of the last packet's frames into out, and returns what is left of out.
func (d *decoder) emit(out []int16, from, to int) []int16 {
	n := len(d.channels)
	for i := range d.channels {
		for j, v := range d.channels[i].frames[from:to] {
			out[j*n+i] = quantize(v)
		}
	}
	return out[(to-from)*n:]
}

func quantize(v float32) int16 {
	// Shifted to be positive, truncation rounds to the nearest.
	switch x := float64(v)*32768 + 32768.5; {
	case x >= 0 && x < 65536:
		return int16(int32(x) - 32768)
	case x > 0:
		return 32767
	case x < 0:
		return -32768
	}
	return 0 // A hostile codebook can make NaN.
}
