package vorbis

import (
	"errors"
	"math"
)

// A floor0 is the response of a filter given as line spectral pairs. Only early encoders wrote it.
type floor0 struct {
	order, rate, bands int
	amplitudeBits      int
	offset             float64 // In decibels.
	books              []*codebook
	bandsBySize        map[int][]uint16
}

func (s *setup) readFloor0(r *reader) (floor, error) {
	f := &floor0{
		order: r.read(8), rate: r.read(16), bands: r.read(16),
		amplitudeBits: r.read(6), offset: float64(r.read(8)),
		bandsBySize: map[int][]uint16{},
	}
	if f.order == 0 || f.rate == 0 || f.bands == 0 || f.amplitudeBits > 32 {
		return nil, errors.New("describes an impossible filter")
	}
	for range r.read(4) + 1 {
		book, err := s.vectorBook(r.read(8))
		if err != nil {
			return nil, err
		}
		f.books = append(f.books, book)
	}
	return f, nil
}

func (f *floor0) read(r *reader, c *curve) bool {
	amplitude := r.word(f.amplitudeBits)
	if amplitude == 0 {
		return false
	}
	c.loudness = float64(amplitude) * f.offset / float64(uint64(1)<<f.amplitudeBits-1)
	book := r.read(width(len(f.books)))
	if book >= len(f.books) {
		r.abandon()
		return false
	}
	c.cosines = c.cosines[:0]
	var base float32
	for len(c.cosines) < f.order {
		v := f.books[book].vector(r)
		if v == nil {
			return false
		}
		for _, angle := range v[:min(len(v), f.order-len(c.cosines))] {
			c.cosines = append(c.cosines, math.Cos(float64(base+angle)))
		}
		base += v[len(v)-1]
	}
	return true
}

func (f *floor0) apply(c *curve, spectrum []float32) {
	var gain float32
	bands := f.bandsOf(len(spectrum))
	for i, band := range bands {
		if i == 0 || band != bands[i-1] {
			gain = f.gain(c, math.Cos(math.Pi*float64(band)/float64(f.bands)))
		}
		spectrum[i] *= gain
	}
}

func (f *floor0) gain(c *curve, cos float64) float32 {
	products := [2]float64{(1 + cos) / 2, (1 - cos) / 2}
	if f.order%2 == 1 {
		products = [2]float64{0.25, 1 - cos*cos}
	}
	for i, root := range c.cosines {
		products[i&1] *= 4 * (root - cos) * (root - cos)
	}
	decibels := c.loudness/math.Sqrt(products[0]+products[1]) - f.offset
	return float32(math.Exp(decibels * math.Ln10 / 20))
}

// bandsOf places each line of a spectrum on the Bark scale.
func (f *floor0) bandsOf(lines int) []uint16 {
	bands := f.bandsBySize[lines]
	if bands == nil {
		top := float64(f.rate) / 2
		scale := float64(f.bands) / bark(top)
		for i := range lines {
			bands = append(bands, uint16(min(f.bands-1, int(scale*bark(top*float64(i)/float64(lines))))))
		}
		f.bandsBySize[lines] = bands
	}
	return bands
}

func bark(hertz float64) float64 {
	return 13.1*math.Atan(0.00074*hertz) + 2.24*math.Atan(1.85e-8*hertz*hertz) + 0.0001*hertz
}
