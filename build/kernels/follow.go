//go:build avogen

package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// poseFields counts those of a position and a quaternion.
const poseFields = 7

func followKernels(g *generator) {
	f, x := singles{g}, fixeds{g}
	limit := func(v value, lo, hi float32) value {
		return g.apply(g.VMINPS, g.apply(g.VMAXPS, v, g.f32(lo)), g.f32(hi))
	}
	finite := func(v value) value { return limit(v, -math.MaxFloat32, math.MaxFloat32) }
	steps := func(v value) value { return g.apply(g.VCVTPS2DQ, limit(v, math.MinInt32, 1<<31-1<<7)) }
	follow(g, "followFloat", poseFormat{
		decode:   g.load,
		position: func(parent, offset, shift value) value { return finite(f.add(f.add(shift, offset), parent)) },
		rotation: finite,
	})
	follow(g, "followFixed", poseFormat{
		decode: func(v value) value { return g.apply(g.VCVTDQ2PS, v) },
		position: func(parent, offset, shift value) value {
			return x.add(g.load(parent), x.add(g.load(offset), steps(shift)))
		},
		rotation: func(v value) value { return steps(f.mul(v, g.f32(1.0/(1<<16)))) },
	})
	gather(g)
}

// A poseFormat converts cells to float32, and the two halves of a result back.
type poseFormat struct {
	decode, rotation func(value) value
	position         func(parent, offset, shift value) value
}

// follow emits a kernel that places children. It has more fields than there are registers, so it
// loads a field's address for each use.
func follow(g *generator, name string, format poseFormat) {
	f := singles{g}
	dot := func(a, b []value) value {
		return f.add(f.add(f.mul(a[0], b[0]), f.mul(a[1], b[1])), f.mul(a[2], b[2]))
	}
	cross := func(a, b []value, i int) value {
		j, k := (i+1)%3, (i+2)%3
		return f.sub(f.mul(a[j], b[k]), f.mul(a[k], b[j]))
	}

	g.sweep(name, "dst, src, parent, offset *[7][]uint32, ahead [2]int", func(s sweep) {
		ownAhead, parentsAhead := s.GP64(), s.GP64()
		dst, src := s.lazyFields("dst", ownAhead), s.lazyFields("src", nil)
		parent, offset := s.lazyFields("parent", parentsAhead), s.lazyFields("offset", ownAhead)
		decode := func(field func(int) value, first, count int) (values []value) {
			for i := range count {
				values = append(values, format.decode(field(first+i)))
			}
			return values
		}
		s.groups(func(put store) {
			s.ADDQ(s.lane, s.Load(s.Param("ahead").Index(0), ownAhead))
			s.ADDQ(s.lane, s.Load(s.Param("ahead").Index(1), parentsAhead))
			cells := []value{offset(0), offset(1), offset(2)}
			q, v, t := decode(parent, 3, 4), decode(func(i int) value { return cells[i] }, 0, 3), make([]value, 3)
			norm := g.apply(g.VMAXPS, f.add(dot(q, q), f.mul(q[3], q[3])), g.f32(0x1p-100))
			scale := g.apply(g.VDIVPS, g.load(g.f32(2)), norm)
			for i := range t {
				t[i] = f.mul(cross(q, v, i), scale)
			}
			for i := range t {
				shift := f.add(f.mul(t[i], q[3]), cross(q, t, i))
				put(dst(i), format.position(parent(i), cells[i], shift), src(i))
			}

			r := decode(offset, 3, 4)
			for i := range 3 {
				axis := f.add(f.add(f.mul(r[i], q[3]), f.mul(q[i], r[3])), cross(q, r, i))
				put(dst(3+i), format.rotation(axis), src(3+i))
			}
			put(dst(6), format.rotation(f.sub(f.mul(q[3], r[3]), dot(q, r))), src(6))
		}, nil)
	})
}

// lazyFields is fields for a kernel that cannot keep every address in a register. Each use also
// prefetches the field at the lane ahead, if that is given.
func (s sweep) lazyFields(param string, ahead reg.Register) func(int) value {
	array := s.Dereference(s.Param(param))
	return func(i int) value {
		base := s.Load(array.Index(i).Base(), s.GP64())
		if ahead != nil {
			s.PREFETCHT0(operand.Mem{Base: base, Index: ahead, Scale: 4})
		}
		return operand.Mem{Base: base, Index: s.lane, Scale: 4}
	}
}

// gather emits the kernel that copies parents' cells to their children's lanes. A pick is 16 bytes:
// two lanes, and then eight signed bytes that serve as both a permutation and a mask.
func gather(g *generator) {
	g.kernel("gather", "func(dst, src *[7][]uint32, picks []struct{ To, From uint32; Lanes [8]int8 })", func() {
		const pickSize = 16
		dst, src := g.Dereference(g.Param("dst")), g.Dereference(g.Param("src"))
		pick, left := g.pointer("picks"), g.Load(g.Param("picks").Len(), g.GP64())
		to, from := g.GP64(), g.GP64()
		var sources [poseFields]operand.Mem
		for i := range sources {
			sources[i] = operand.Mem{Base: g.Load(src.Index(i).Base(), g.GP64()), Index: from, Scale: 4}
		}
		copyFields := func(lanes value, keep func(old, picked value) value) {
			for i, window := range sources {
				cells := operand.Mem{Base: g.Load(dst.Index(i).Base(), g.GP64()), Index: to, Scale: 4}
				g.VMOVUPS(keep(cells, g.apply(g.VPERMD, lanes, window)), cells)
			}
			g.JMP(operand.LabelRef("pick"))
		}

		g.Label("pick")
		g.DECQ(left)
		g.JS(operand.LabelRef("done"))
		g.MOVL(operand.Mem{Base: pick}, to.As32())
		g.MOVL(operand.Mem{Base: pick, Disp: 4}, from.As32())
		lanes := g.apply(g.VPMOVSXBD, operand.Mem{Base: pick, Disp: 8})
		g.ADDQ(operand.U8(pickSize), pick)
		g.VTESTPS(lanes, lanes)
		g.JNE(operand.LabelRef("some"))
		copyFields(lanes, func(_, picked value) value { return picked })
		g.Label("some")
		copyFields(lanes, func(old, picked value) value { return singles{g}.choose(lanes, old, picked) })
		g.Label("done")
	})
}
