package vorbis

import (
	"math"
	"math/bits"
)

// A phasor stands in for complex64, which Go multiplies by way of float64.
type phasor struct{ re, im float32 }

func (a phasor) plus(b phasor) phasor  { return phasor{a.re + b.re, a.im + b.im} }
func (a phasor) minus(b phasor) phasor { return phasor{a.re - b.re, a.im - b.im} }
func (a phasor) times(b phasor) phasor { return phasor{a.re*b.re - a.im*b.im, a.re*b.im + a.im*b.re} }

func clockwise(halfTurns float64) phasor {
	sin, cos := math.Sincos(-math.Pi * halfTurns)
	return phasor{float32(cos), float32(sin)}
}

// A transform is the inverse MDCT for one size of block. The block is a DCT-IV of its spectrum with
// both halves mirrored, so only that is computed, by an FFT of a quarter of the block's size.
type transform struct {
	before, after []phasor
	roots         []phasor // Those for butterflies of span n start at index n.
	work          []phasor
	slope         []float32 // The rising half of the window.
}

func newTransform(size int) *transform {
	n, lines := size/4, float64(size/2)
	t := &transform{roots: make([]phasor, 1, n), work: make([]phasor, n)}
	for i := range n {
		t.before = append(t.before, clockwise((float64(i)+0.25)/lines))
		t.after = append(t.after, clockwise(float64(i)/lines))
	}
	for span := 1; span < n; span *= 2 {
		for i := range span {
			t.roots = append(t.roots, clockwise(float64(i)/float64(span)))
		}
	}
	for i := range size / 2 {
		s := math.Sin((float64(i) + 0.5) / lines * math.Pi / 2)
		t.slope = append(t.slope, float32(math.Sin(s*s*math.Pi/2)))
	}
	return t
}

// dct replaces x with its DCT-IV.
func (t *transform) dct(x []float32) {
	last, shift := len(x)-1, 32-width(len(t.work)-1)
	for i, w := range t.before {
		t.work[bits.Reverse32(uint32(i))>>shift] = phasor{x[2*i], x[last-2*i]}.times(w)
	}
	t.fft()
	for i, w := range t.after {
		z := t.work[i].times(w)
		x[2*i], x[last-2*i] = z.re, -z.im
	}
}

// fft transforms work, which is in bit-reversed order.
func (t *transform) fft() {
	// The first two rounds need no multiplication, and their loops would be all overhead.
	for z := t.work; len(z) >= 4; z = z[4:] {
		a, b, c, d := z[0].plus(z[1]), z[0].minus(z[1]), z[2].plus(z[3]), z[2].minus(z[3])
		d = phasor{d.im, -d.re}
		z[0], z[1], z[2], z[3] = a.plus(c), b.plus(d), a.minus(c), b.minus(d)
	}
	for span := 4; span < len(t.work); span *= 2 {
		roots := t.roots[span:][:span]
		for z := t.work; len(z) > 0; z = z[2*span:] {
			lo, hi := z[:span], z[span:][:span]
			for i, w := range roots {
				a, b := lo[i], hi[i].times(w)
				lo[i], hi[i] = a.plus(b), a.minus(b)
			}
		}
	}
}

// overlap writes the frames between the middles of two blocks. Tail is the first half of the earlier
// one's DCT and head is the second half of the later one's; each is mirrored about the point where
// they cross. Slope is that of the smaller block.
func overlap(out, tail, head, slope []float32) {
	cross, half, last := len(tail), len(slope)/2, len(head)-1
	for i := range half {
		high, low := slope[half+i], slope[half-1-i]
		t, h := tail[i], head[last-i]
		out[cross-1-i], out[cross+i] = h*low-t*high, -h*high-t*low
	}
	for i := half; i < len(tail); i++ {
		out[cross-1-i] = -tail[i]
	}
	for i := half; i < len(head); i++ {
		out[cross+i] = -head[last-i]
	}
}
