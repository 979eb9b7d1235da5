//go:build avogen

package main

import "github.com/mmcloughlin/avo/operand"

// A formula gives a field's next value from its present one and from that of a
// second field, which may still be in memory.
type formula func(field, other value) value

func motionKernels(g *generator) {
	float, fixed := singles{g}, fixeds{g}

	accelerate(g, "accelerateFloat", func(dv value) func(value) value {
		saturate := float.saturator()
		return func(vel value) value { return saturate(float.add(vel, dv)) }
	})
	accelerate(g, "accelerateFixed", func(dv value) func(value) value {
		return func(vel value) value { return fixed.add(vel, dv) }
	})

	perAxis(g, "integrateFloat", "pos", "vel", func(dt value) formula {
		saturate := float.saturator()
		return func(pos, vel value) value { return saturate(float.add(pos, float.mul(dt, vel))) }
	})
	perAxis(g, "integrateFixed", "pos", "vel", func(dt value) formula {
		return func(pos, vel value) value { return fixed.add(pos, fixed.round(fixed.mul(g.load(vel), dt))) }
	})

	perAxis(g, "smoothFloat", "visual", "pos", func(alpha value) formula {
		const arrived = 0x1p-64
		saturate := float.saturator()
		return func(visual, pos value) value {
			pos = g.load(pos)
			gap := saturate(float.sub(pos, visual))
			next := saturate(float.add(visual, float.mul(gap, alpha)))
			return float.choose(float.compare(float.abs(gap), less, g.f32(arrived)), pos, next)
		}
	})
	perAxis(g, "smoothFixed", "visual", "pos", func(alpha value) formula {
		// The step may need 33 bits, but the result lies between visual and
		// pos, so a wrapping addition gives it exactly.
		return func(visual, pos value) value {
			step := fixed.difference(fixed.mul(g.load(pos), alpha), fixed.mul(visual, alpha))
			return g.apply(g.VPADDD, visual, fixed.round(step))
		}
	})
}

// accelerate emits a kernel over one field. What prepare itself emits runs
// once, before the loops.
func accelerate(g *generator, name string, prepare func(k value) func(value) value) {
	g.sweep(name, "dst, vel []uint32", func(s sweep) {
		dst, src := s.field("dst"), s.field("vel")
		next := prepare(s.k)
		s.groups(func(put store) {
			vel := g.load(src)
			put(dst, next(vel), vel)
		}, nil)
	})
}

// perAxis emits a kernel that applies a formula to three axes in one pass. What
// prepare itself emits runs once, before the loops.
func perAxis(g *generator, name, field, other string, prepare func(k value) formula) {
	g.sweep(name, "dst, "+field+", "+other+" *[3][]uint32", func(s sweep) {
		dst, src, with := s.fields("dst", 3), s.fields(field, 3), s.fields(other, 3)
		next := prepare(s.k)
		s.groups(func(put store) {
			for axis := range dst {
				present := g.load(src[axis])
				put(dst[axis], next(present, with[axis]), present)
			}
		}, func() {
			// An axis at a time is kinder to memory than nine streams at once.
			const lookahead, groupBytes, lineBytes = 1024, 32, 64
			for axis := range dst {
				for offset := 0; offset < 8*groupBytes; offset += groupBytes {
					at := func(field []value) operand.Mem { return field[axis].(operand.Mem).Offset(offset) }
					for _, field := range [][]value{src, with, dst} {
						if offset%lineBytes == 0 {
							g.PREFETCHT0(at(field).Offset(lookahead))
						}
					}
					g.VMOVUPS(next(g.load(at(src)), at(with)), at(dst))
				}
			}
		})
	})
}
