//go:build avogen

package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
)

// singles is arithmetic on eight lanes of float32.
type singles struct{ *generator }

func (s singles) add(a, b value) value { return s.apply(s.VADDPS, a, b) }
func (s singles) sub(a, b value) value { return s.apply(s.VSUBPS, a, b) }
func (s singles) mul(a, b value) value { return s.apply(s.VMULPS, a, b) }
func (s singles) abs(a value) value    { return s.and(a, s.u32(math.MaxInt32)) }

func (s singles) compare(a value, predicate operand.U8, b value) value {
	return s.apply(s.VCMPPS, a, b, predicate)
}

// choose takes yes in the lanes where mask has its sign bit set.
func (s singles) choose(mask, yes, no value) value {
	result := s.YMM()
	s.VBLENDVPS(mask, yes, no, result)
	return result
}

// saturator loads the finite range into registers, and returns an operation
// that clamps to it.
func (s singles) saturator() func(value) value {
	lo, hi := s.load(s.f32(-math.MaxFloat32)), s.load(s.f32(math.MaxFloat32))
	return func(a value) value { return s.apply(s.VMINPS, s.apply(s.VMAXPS, a, lo), hi) }
}

// doubles is arithmetic on four lanes of float64.
type doubles struct{ *generator }

func (d doubles) add(a, b value) value { return d.apply(d.VADDPD, a, b) }
func (d doubles) sub(a, b value) value { return d.apply(d.VSUBPD, a, b) }
func (d doubles) mul(a, b value) value { return d.apply(d.VMULPD, a, b) }
func (d doubles) abs(a value) value    { return d.and(a, d.constant(math.MaxInt64)) }
func (d doubles) sign(a value) value   { return d.and(a, d.constant(1<<63)) }

func (d doubles) shiftLeft(a value, bits operand.U8) value { return d.apply(d.VPSLLQ, a, bits) }

func (d doubles) compare(a value, predicate operand.U8, b value) value {
	return d.apply(d.VCMPPD, a, b, predicate)
}

// choose takes yes in the lanes where mask has its sign bit set.
func (d doubles) choose(mask, yes, no value) value {
	result := d.YMM()
	d.VBLENDVPD(mask, yes, no, result)
	return result
}

// orderedSum returns a + b and the error of rounding it.
func (d doubles) orderedSum(a, b value) (hi, lo value) {
	hi = d.add(a, b)
	return hi, d.add(d.sub(a, hi), b)
}

func (d doubles) horner(x value, coefficients []float64) value {
	p := d.add(d.mul(x, d.f64(coefficients[0])), d.f64(coefficients[1]))
	for _, c := range coefficients[2:] {
		p = d.add(d.mul(p, x), d.f64(c))
	}
	return p
}
