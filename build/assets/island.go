package main

import "github.com/tnxrun/tnx/systems/geom"

const grass, sand, stone, wood, darkWood, plaster, red, lamplight = 0x86bd52, 0xf0d9a0, 0xb0a59c, 0xc9935a, 0x7a4e30, 0xfaf0dc, 0xd9503f, 0xffe08a

// An island is the playground's level. mods/playground places what moves by the same measures.
type island struct {
	// Only solid is collided with.
	solid, trim, lights pen
}

func (i island) at(x, y, z float64) island {
	return island{i.solid.at(x, y, z), i.trim.at(x, y, z), i.lights.at(x, y, z)}
}

func level() []byte {
	i := island{newPen("Solid"), newPen("Trim"), newGlowingPen("Lights")}
	i.ground()
	i.horizon()
	i.at(-9, 0, -3).hut()
	i.at(-2, 0, -12).bluff()
	i.at(13, 0, -12).bluff()
	i.at(-2, 0, -8).stairs()
	i.at(14.2, 3, -13.2).lighthouse()
	i.solid.in(wood).at(15, 0, 3).turned(aboutY, 180).wedge(4, 1, 5)
	for _, at := range []geom.Vec{{X: 1.85, Z: -12.85}, {X: 1.85, Z: -11.15}, {X: 9.15, Z: -12.85}, {X: 9.15, Z: -11.15}} {
		i.solid.in(darkWood).at(at.X, 3, at.Z).post(6, 0.11, 1.15)
	}
	for _, at := range []geom.Vec{{X: -4, Z: -1.6}, {X: -11.9, Z: 0.4}, {X: 0.8, Y: 3, Z: -14}} {
		i.at(at.X, at.Y, at.Z).lamp()
	}
	for n, at := range []geom.Vec{
		{X: -15, Z: -6}, {X: -13, Z: -11}, {X: -9, Z: -14}, {X: -18, Z: 1}, {X: -17, Z: -13}, {X: -8, Z: -20}, {X: -3.8, Y: 3, Z: -14}, {X: 0, Z: -22},
		{X: 11, Z: -21}, {X: 21, Z: -8}, {X: 23, Z: 0}, {X: -19, Z: 9}, {X: -13, Z: 17}, {X: 20, Z: 14}, {X: -4, Z: 23},
	} {
		i.at(at.X, at.Y, at.Z).tree(n)
	}
	i.meadow()
	return glb(i.solid, i.trim, i.lights)
}

// ground is rings of triangles: a level lawn, and a beach that goes under the sea.
func (i island) ground() {
	const sides = 26
	rings := []ring{{0, 0, 0}, {0, 6, 0}, {0, 11, 0}, {0, 16, 0}, {0, 21, 0}, {0, 26, 0}, {-0.4, 28, 0}, {-1.1, 32, 0}, {-4, 38, 0}}
	corner := func(level, side int) geom.Vec {
		sin, cos := sincos((float64(side%sides) + float64(level)/2) * 360 / sides)
		return vec(0, rings[level].y, 0).Along(vec(sin, 0, cos), rings[level].radius*(1+noise(level, side%sides)/24))
	}
	for level := range len(rings) - 1 {
		p := i.solid.in(grass).mottled(4)
		if rings[level].y < 0 {
			p = p.in(sand)
		}
		for side := range sides {
			p.face(corner(level, side), corner(level+1, side), corner(level, side+1))
			p.face(corner(level, side+1), corner(level+1, side), corner(level+1, side+1))
		}
	}
}

// horizon is the sea, with far peaks and clouds for the fog to soften.
func (i island) horizon() {
	i.trim.in(0x3fb4c8).at(0, -2, 0).post(12, 400, 1.1)
	for n := range 14 {
		around, size := float64(n)*360/14+9*noise(n, 2), 15+5*noise(n, 3)
		peak := i.trim.turned(aboutY, around).at(0, -1, 105+14*noise(n, 4)).scaled(size, size, size)
		peak.in(0x6f8fa8).mottled(8).lathe(5, ring{0, 1.2, 0}, ring{0.5, 0.55, 0.1}, ring{1, 0, 0})
		cloud := i.lights.in(0xffffff).turned(aboutY, around+12).at(0, 21+5*noise(n, 5), 88).scaled(2, 0.7, 1)
		cloud.ball(6, 3)
		cloud.at(2.6, -1, 0).ball(6, 2)
	}
}

// hut is five units square, with a doorway 1.4 wide and 2.3 high in its +Z wall.
func (i island) hut() {
	walls, beams := i.solid.in(plaster), i.trim.in(darkWood)
	walls.at(0, 0, -2.4).block(5, 3, 0.2)
	walls.at(0, 2.3, 2.4).block(1.4, 0.7, 0.2)
	beams.at(0, 2.3, 2.45).block(1.7, 0.15, 0.2)
	beams.at(0, 2.9, 0).block(5.15, 0.16, 5.15)
	i.trim.in(wood).block(4.8, 0.02, 4.8)
	for _, x := range []float64{-1, 1} {
		walls.at(2.4*x, 0, 0).block(0.2, 3, 4.6)
		walls.at(1.6*x, 0, 2.4).block(1.8, 3, 0.2)
		walls.at(1.25*x, 3, 0).turned(aboutY, 90*x).wedge(5, 1.75, 2.5)
		for row := range 5 {
			i.solid.in(red).mottled(7).at(0, 4.92, 0).turned(aboutZ, -35*x).at((0.36+0.73*float64(row))*x, 0, 0).turned(aboutZ, 6*x).box(0.82, 0.13, 5.8)
		}
		beams.at(2.45*x, 0, 2.45).block(0.24, 3, 0.24)
		beams.at(2.45*x, 0, -2.45).block(0.24, 3, 0.24)
		beams.at(0.78*x, 0, 2.45).block(0.14, 2.3, 0.2)
		for _, window := range []struct{ turn, along float64 }{{0, 1.6 * x}, {90 * x, -1}, {90 * x, 1}} {
			frame := beams.turned(aboutY, window.turn).at(window.along, 1.65, 2.5)
			frame.box(0.85, 0.95, 0.06)
			frame.box(0.06, 0.9, 0.14)
			frame.box(0.8, 0.06, 0.14)
			i.lights.in(lamplight).turned(aboutY, window.turn).at(window.along, 1.65, 2.5).box(0.68, 0.78, 0.1)
		}
	}
	i.trim.in(stone).at(-1.3, 3.6, -1).block(0.7, 1.9, 0.7)
}

// bluff has a lawn three units up, whose sides are four from its middle.
func (i island) bluff() {
	i.solid.in(0xb59a80).mottled(10).lathe(8, ring{0, 4.5, 0}, ring{0.9, 4.1, 0.1}, ring{1.8, 4.15, -0.1}, ring{2.7, 3.8, 0})
	i.solid.in(grass).at(0, 2.7, 0).post(8, 4, 0.3)
}

// stairs go down towards +Z from a height of three.
func (i island) stairs() {
	for step := range 15 {
		height, p := 3-float64(step)/5, i.solid.at(0, 0, 0.2+0.4*float64(step))
		p.in(rgb(0xd8d0c4).shade(100-step%2*7)).block(2.4, height, 0.4)
		if step%3 == 1 {
			p.in(stone).mottled(6).at(-1.35, 0, 0).block(0.3, height+0.45, 1.2)
			p.in(stone).mottled(6).at(1.35, 0, 0).block(0.3, height+0.45, 1.2)
		}
	}
}

func (i island) lighthouse() {
	for band := range 5 {
		y, radius := 1.1*float64(band), 1.35-0.09*float64(band)
		i.solid.in([]rgb{plaster, red}[band%2]).lathe(10, ring{y, radius, 0}, ring{y + 1.1, radius - 0.09, 0})
	}
	i.trim.in(0x3c4658).lathe(10, ring{5.4, 0.9, 0}, ring{5.6, 1.3, 0}, ring{5.75, 1.3, 0})
	i.lights.in(lamplight).mottled(8).at(0, 5.75, 0).post(8, 0.65, 0.9)
	i.trim.in(red).lathe(10, ring{6.65, 1.05, 0}, ring{7.5, 0, 0})
}

// lamp has its light 2.2 units up.
func (i island) lamp() {
	i.solid.in(0x3c4658).post(6, 0.06, 2)
	i.lights.in(lamplight).lathe(4, ring{2, 0.11, 0}, ring{2.36, 0.17, 0})
	i.trim.in(0x3c4658).lathe(4, ring{2.36, 0.24, 0}, ring{2.56, 0, 0})
}

func (i island) tree(n int) {
	size := 1 + noise(n, 6)/4
	i.solid.in(darkWood).lathe(5, ring{0, 0.3, 0}, ring{2.2 * size, 0.18, 0})
	crown := i.solid.turned(aboutY, 40*float64(n)).scaled(size, size, size)
	if n%3 == 0 {
		crown = crown.in([]rgb{0xf0a03c, 0xf2a0b4}[n/6%2])
		crown.at(0, 3.2, 0).ball(6, 1.5)
		crown.at(1.1, 2.5, 0.4).ball(5, 0.95)
		crown.at(-0.9, 2.6, -0.5).ball(5, 1)
		return
	}
	for tier := range 3 {
		y := 1.5 + 1.15*float64(tier)
		crown.in(rgb(0x3d8a55).shade(100+12*tier)).lathe(6, ring{y, 1.6 - 0.38*float64(tier), 0}, ring{y + 2, 0, 0})
	}
}

// meadow is a path, stones and flowers.
func (i island) meadow() {
	for n := range 8 {
		along := float64(n)
		i.trim.in(0xdcd2bc).at(-2+noise(n, 7)/4, 0, along-1.3).turned(aboutY, 50*along).post(5, 0.38, 0.03)
		i.trim.in(0xdcd2bc).at(-9+0.85*along, 0, 0.3+along*(1-along/14)).turned(aboutY, 70*along).post(5, 0.33, 0.03)
	}
	for n := range 12 {
		size := 0.9 + noise(n, 8)/2
		i.solid.in(stone).turned(aboutY, 30*float64(n)+12*noise(n, 9)).at(0, -0.2, 27.5).scaled(1.3, 1, 1).ball(5, size)
	}
	for n := range 150 {
		p := i.trim.at(17*noise(n, 10), 0, 8+9*noise(n, 11)).turned(aboutY, 33*float64(n))
		p.in(0x62a445).lathe(3, ring{0, 0.035, 0}, ring{0.24, 0, 0.04})
		if n%2 == 0 {
			p.in([]rgb{0xffffff, 0xffd84a, 0xf27a9a}[n%3]).lathe(4, ring{0.17, 0, 0.04}, ring{0.25, 0.055, 0.04})
		}
	}
}
