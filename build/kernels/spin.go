//go:build avogen

package main

import "math"

func spinKernels(g *generator) {
	spin(g, "spinFloat", 1, g.load, func(v value) value { return v })
	spin(g, "spinFixed", 1<<16,
		func(v value) value { return g.apply(g.VCVTDQ2PS, v) },
		func(v value) value { return g.apply(g.VCVTPS2DQ, v) })
}

// spin emits a kernel that turns quaternions in float32 and scales them to
// length unit, converting cells with decode and encode.
func spin(g *generator, name string, unit float32, decode, encode func(value) value) {
	f := singles{g}
	dot := func(a, b []value) value {
		sum := f.mul(a[0], b[0])
		for i := 1; i < len(a); i++ {
			sum = f.add(sum, f.mul(a[i], b[i]))
		}
		return sum
	}

	g.sweep(name, "dst, rot *[4][]uint32, ang *[3][]uint32", func(s sweep) {
		dst, rot, ang := s.fields("dst", 4), s.fields("rot", 4), s.fields("ang", 3)
		s.groups(func(put store) {
			h, q, next := make([]value, 3), make([]value, 4), make([]value, 4)
			for i := range h {
				h[i] = f.mul(decode(ang[i]), s.k)
			}
			square := dot(h, h)
			valid := f.compare(square, greater, g.f32(0))
			stretch := f.add(f.mul(f.add(f.mul(square, g.f32(2.0/15)), g.f32(1.0/3)), square), g.f32(1))
			for i := range h {
				h[i] = f.mul(h[i], stretch)
			}

			for i := range q {
				q[i] = decode(rot[i])
			}
			for i := range h {
				j, k := (i+1)%3, (i+2)%3
				cross := f.sub(f.mul(h[j], q[k]), f.mul(h[k], q[j]))
				next[i] = f.add(q[i], f.add(f.mul(h[i], q[3]), cross))
			}
			next[3] = f.sub(q[3], dot(h, q))

			norm := dot(next, next)
			valid = g.and(valid, f.compare(norm, atLeast, g.f32(0x1p-126)))
			valid = g.and(valid, f.compare(norm, atMost, g.f32(math.MaxFloat32)))
			scale := g.apply(g.VDIVPS, g.load(g.f32(unit)), g.apply(g.VSQRTPS, norm))
			for i := range next {
				present := g.load(rot[i])
				put(dst[i], f.choose(valid, encode(f.mul(next[i], scale)), present), present)
			}
		}, nil)
	})
}
