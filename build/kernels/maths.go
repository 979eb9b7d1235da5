//go:build avogen

package main

import (
	"strings"

	"github.com/mmcloughlin/avo/operand"
)

// maths emits the common range of the functions in systems/portable, which
// explains the algorithms. Its branches become masks here.
type maths struct {
	doubles
	poly polynomials
}

func mathKernels(g *generator, poly polynomials) {
	m := maths{doubles{g}, poly}
	m.strip("sin", []string{"x"}, func(in []value) value { return m.xor(m.sine(in[0], 0), m.sign(in[0])) })
	m.strip("cos", []string{"x"}, func(in []value) value { return m.sine(in[0], 1) })
	m.strip("exp", []string{"x"}, func(in []value) value { return m.exp(in[0]) })
	m.strip("atan2", []string{"y", "x"}, func(in []value) value { return m.atan2(in[0], in[1]) })
}

// strip emits a kernel that fills dst four lanes at a time, and returns how
// many it filled. It stops early at a group that fails [maths.require], before
// any store, so that inputs which alias dst survive for the scalar function.
func (m maths) strip(name string, params []string, f func(inputs []value) value) {
	m.kernel(name, "func(dst, "+strings.Join(params, ", ")+" []float64) int", func() {
		lane, n := m.GP64(), m.Load(m.Param("dst").Len(), m.GP64())
		var slices, inputs []value
		for _, param := range append([]string{"dst"}, params...) {
			slices = append(slices, operand.Mem{Base: m.pointer(param), Index: lane, Scale: 8})
		}
		m.XORQ(lane, lane)
		m.ANDQ(operand.I8(-4), n)
		m.JEQ(operand.LabelRef("done"))

		m.Label("group")
		for _, s := range slices[1:] {
			inputs = append(inputs, m.load(s))
		}
		m.VMOVUPS(f(inputs), slices[0])
		m.ADDQ(operand.U8(4), lane)
		m.CMPQ(lane, n)
		m.JLT(operand.LabelRef("group"))

		m.Label("done")
		m.Store(lane, m.ReturnIndex(0))
	})
}

// require ends the kernel unless mask is set in every lane.
func (m maths) require(mask value) {
	bits := m.GP32()
	m.VMOVMSKPD(mask, bits)
	m.CMPL(bits, operand.U8(0b1111))
	m.JNE(operand.LabelRef("done"))
}

func (m maths) named(name string) value   { return m.f64(m.poly[name][0]) }
func (m maths) negated(name string) value { return m.f64(-m.poly[name][0]) }

// nearest rounds x to an integer, both as a number and in the low bits of a lane.
func (m maths) nearest(x value) (k, bits value) {
	bits = m.add(x, m.named("Rounder"))
	return m.sub(bits, m.named("Rounder")), bits
}

// sine returns sin(|x| + quarters × π/2).
func (m maths) sine(x value, quarters uint64) value {
	x = m.abs(x)
	m.require(m.compare(x, atMost, m.named("TrigLimit")))
	k, quadrant := m.nearest(m.mul(x, m.named("TwoOverPi")))
	if quarters != 0 {
		quadrant = m.apply(m.VPADDQ, quadrant, m.constant(quarters))
	}
	r, lo1 := m.orderedSum(m.sub(x, m.mul(k, m.named("HalfPi1"))), m.mul(k, m.negated("HalfPi2")))
	r, lo2 := m.orderedSum(r, m.mul(k, m.negated("HalfPi3")))
	lo := m.sub(m.add(lo1, lo2), m.mul(k, m.named("HalfPi4")))

	z := m.mul(r, r)
	one, half := m.load(m.f64(1)), m.mul(z, m.f64(0.5))
	w := m.sub(one, half)
	sin := m.add(r, m.add(m.mul(m.mul(m.horner(z, m.poly["Sin"]), z), r), m.mul(lo, w)))
	tail := m.sub(m.mul(m.mul(m.horner(z, m.poly["Cos"]), z), z), m.mul(r, lo))
	cos := m.add(w, m.add(m.sub(m.sub(one, w), half), tail))
	return m.xor(m.choose(m.shiftLeft(quadrant, 63), cos, sin), m.sign(m.shiftLeft(quadrant, 62)))
}

func (m maths) exp(x value) value {
	m.require(m.compare(m.abs(x), atMost, m.named("ExpLimit")))
	k, exponent := m.nearest(m.mul(x, m.named("Log2E")))
	hi, lo := m.sub(x, m.mul(k, m.named("Ln2Hi"))), m.mul(k, m.named("Ln2Lo"))
	r := m.sub(hi, lo)
	lead, leadLo := m.orderedSum(m.load(m.f64(1)), hi)
	tail := m.sub(m.mul(m.horner(r, m.poly["Exp"]), m.mul(r, r)), lo)
	return m.apply(m.VPADDQ, m.add(lead, m.add(leadLo, tail)), m.shiftLeft(exponent, 52))
}

func (m maths) atan2(y, x value) value {
	ay, ax := m.abs(y), m.abs(x)
	short, long := m.apply(m.VMINPD, ay, ax), m.apply(m.VMAXPD, ay, ax)
	// The sum keeps a NaN that the maximum would drop.
	m.require(m.and(
		m.compare(m.add(ay, ax), atMost, m.named("AtanMax")),
		m.or(m.compare(long, atLeast, m.named("AtanMin")), m.compare(long, equal, m.f64(0)))))

	steep := m.compare(ay, greater, ax)
	eighths := m.and(steep, m.f64(2))
	eighths = m.choose(x, m.sub(m.load(m.f64(4)), eighths), eighths)
	turn := m.sign(m.xor(steep, x))

	toOne := m.compare(short, greater, m.mul(long, m.named("AtanToOne")))
	toHalf := m.compare(short, greater, m.mul(long, m.named("AtanToHalf")))
	pick := func(one, half value) value { return m.choose(toOne, one, m.and(toHalf, half)) }
	slope := pick(m.f64(1), m.f64(0.5))
	t := m.apply(m.VDIVPD,
		m.sub(short, m.mul(slope, long)),
		m.apply(m.VMAXPD, m.add(long, m.mul(slope, short)), m.named("AtanMin")))
	baseHi := pick(m.named("AtanOneHi"), m.named("AtanHalfHi"))
	baseLo := pick(m.named("AtanOneLo"), m.named("AtanHalfLo"))
	z := m.mul(t, t)
	rest := m.add(m.mul(m.mul(m.horner(z, m.poly["Atan"]), z), t), baseLo)

	head, lo := m.orderedSum(m.add(m.mul(eighths, m.named("AtanOneHi")), m.xor(turn, baseHi)), m.xor(turn, t))
	tail := m.add(lo, m.add(m.mul(eighths, m.named("AtanOneLo")), m.xor(turn, rest)))
	return m.xor(m.add(head, tail), m.sign(y))
}
