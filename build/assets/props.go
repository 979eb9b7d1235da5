package main

// Each prop is centred on its origin, as its body is.

func door() []byte {
	p := newPen("Door")
	for board := range 4 {
		p.in(rgb(0x3f8f9c).shade(100-board%2*10)).at(0.32*(float64(board)-1.5), 0, 0).box(0.32, 2.2, 0.08)
	}
	p.in(darkWood).at(0, 0.7, 0).box(1.28, 0.12, 0.12)
	p.in(darkWood).at(0, -0.7, 0).box(1.28, 0.12, 0.12)
	p.in(0xffd84a).at(0.48, 0, 0).box(0.09, 0.09, 0.24)
	return glb(p)
}

// plank is 0.7 of a bridge that runs along X, with its share of the ropes.
func plank() []byte {
	const rope = 0xead7a4
	p := newPen("Plank")
	for _, side := range []float64{-1, 1} {
		p.in(rgb(wood).shade(100+int(side)*7)).at(0.175*side, 0, 0).box(0.3, 0.1, 1.6)
		p.in(rope).at(0, 0, 0.83*side).box(0.74, 0.06, 0.06)
		p.in(rope).at(0, 0.9, 0.83*side).box(0.72, 0.06, 0.06)
		p.in(rope).at(0, 0.45, 0.83*side).box(0.035, 0.9, 0.035)
	}
	return glb(p)
}

func woodenCrate() []byte {
	p := newPen("Crate")
	p.in(0xe0b070).box(0.74, 0.74, 0.74)
	for _, turned := range []pen{p, p.turned(aboutX, 90).scaled(0.99, 1, 0.99), p.turned(aboutZ, 90).scaled(0.98, 1, 0.98)} {
		for corner := range 4 {
			turned.in(0xa5703f).turned(aboutY, 90*float64(corner)).at(0.345, 0, 0.345).box(0.11, 0.79, 0.11)
		}
	}
	return glb(p)
}

// buggy faces +Z.
func buggy() []byte {
	const paint, metal = 0xf2622e, 0x3c4658
	p, lights := newPen("Buggy"), newGlowingPen("Lights")
	p.in(metal).at(0, -0.17, 0).box(1.2, 0.16, 2.9)
	p.in(paint).at(0, -0.1, 0.95).block(1.3, 0.3, 1)
	p.in(paint).at(0, 0.2, 0.95).wedge(1.3, 0.18, 1)
	p.in(plaster).at(0, 0.21, 0.95).wedge(0.3, 0.18, 1)
	p.in(paint).at(0, -0.1, -1.1).block(1.3, 0.45, 0.7)
	p.in(plaster).at(0, 0.72, -1.4).turned(aboutX, 12).box(1.6, 0.05, 0.4)
	p.in(darkWood).at(0, 0.25, -0.62).turned(aboutX, -10).box(0.75, 0.7, 0.15)
	p.in(metal).at(0, 0.45, 0.35).turned(aboutX, -60).post(8, 0.17, 0.04)
	p.in(0xdfe3e8).at(0, -0.12, 1.52).box(1.45, 0.12, 0.12)
	p.in(0xdfe3e8).at(0, 1.05, -0.8).box(1.24, 0.08, 0.08)
	for _, x := range []float64{-1, 1} {
		p.in(paint).at(0.58*x, -0.1, -0.15).block(0.14, 0.32, 1.2)
		p.in(0xdfe3e8).at(0.58*x, 0.3, -0.8).block(0.08, 0.75, 0.08)
		p.in(metal).at(0.4*x, 0.3, -1.36).block(0.06, 0.42, 0.12)
		lights.in(0xfff6c8).at(0.42*x, 0.07, 1.44).turned(aboutX, 90).post(8, 0.11, 0.05)
		lights.in(0xff3b30).at(0.45*x, 0.18, -1.45).box(0.24, 0.1, 0.04)
	}
	return glb(p, lights)
}

// wheel turns about X.
func wheel() []byte {
	p := newPen("Wheel").turned(aboutZ, 90)
	p.in(0x33343c).mottled(14).lathe(12, ring{-0.19, 0.32, 0}, ring{-0.12, 0.4, 0}, ring{0.12, 0.4, 0}, ring{0.19, 0.32, 0})
	p.in(plaster).at(0, -0.2, 0).post(5, 0.17, 0.4)
	return glb(p)
}

func gem() []byte {
	p := newGlowingPen("Gem")
	p.in(0x50e0e8).mottled(28).lathe(6, ring{-0.35, 0, 0}, ring{0.1, 0.26, 0}, ring{0.26, 0.15, 0})
	return glb(p)
}

func models() map[string][]byte {
	files := map[string][]byte{}
	for name, model := range map[string]func() []byte{
		"island": level, "hero": hero, "hat": hat, "torch": torch, "door": door, "plank": plank, "crate": woodenCrate, "buggy": buggy, "wheel": wheel, "gem": gem,
	} {
		files["playground/art/"+name+".glb"] = model()
	}
	return files
}
