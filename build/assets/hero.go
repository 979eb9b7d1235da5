package main

import "github.com/tnxrun/tnx/systems/geom"

// These are the hero's bones. The hero stands on the origin and faces +Z, so left is +X.
const (
	hips uint8 = iota
	chest
	head
	armL
	forearmL
	handL
	thighL
	shinL
	armR
	forearmR
	handR
	thighR
	shinR
	// toRight is from a bone of the left side to its twin.
	toRight = armR - armL
)

func skeleton() []bone {
	bones := []bone{{"hips", hips, vec(0, 0.66, 0)}, {"chest", hips, vec(0, 0.82, 0)}, {"head", chest, vec(0, 1.16, 0)}}
	for side, name := range []string{".L", ".R"} {
		x, twin := float64(1-2*side), uint8(side)*toRight
		bones = append(bones,
			bone{"arm" + name, chest, vec(0.29*x, 1.08, 0)},
			bone{"forearm" + name, armL + twin, vec(0.29*x, 0.86, 0)},
			bone{"hand" + name, forearmL + twin, vec(0.29*x, 0.62, 0)},
			bone{"thigh" + name, hips, vec(0.12*x, 0.64, 0)},
			bone{"shin" + name, thighL + twin, vec(0.12*x, 0.36, 0)})
	}
	return bones
}

func (p pen) on(b uint8) pen {
	p.bind = func(geom.Vec) binding { return binding{first: b} }
	return p
}

// across bends what it draws at a height, between the bones below and above that.
func (p pen) across(below uint8, height float64, above uint8) pen {
	p.bind = func(at geom.Vec) binding {
		switch {
		case at.Y < height-0.02:
			return binding{first: below}
		case at.Y > height+0.02:
			return binding{first: above}
		}
		return binding{below, above, 128}
	}
	return p
}

func hero() []byte {
	const skin, coat, trousers, leather, dark = 0xffcfa3, 0xf6efdc, 0x34507c, 0x8a5230, 0x2b2230
	p := newPen("Hero")
	p.across(hips, 0.82, chest).in(coat).scaled(1, 1, 0.75).lathe(8, ring{0.58, 0.25, 0}, ring{0.82, 0.21, 0}, ring{1.08, 0.24, 0}, ring{1.17, 0.12, 0})
	p.on(hips).in(leather).at(0, 0.7, 0).scaled(1, 1, 0.77).post(8, 0.245, 0.07)
	p.on(chest).in(0xe2483d).at(0, 1.11, 0).post(8, 0.18, 0.09)
	p.on(chest).in(leather).at(0, 0.93, -0.24).box(0.34, 0.34, 0.18)
	p.on(chest).in(0x4f9a6a).at(0.21, 1.14, -0.26).turned(aboutZ, 90).post(6, 0.07, 0.42)
	face := p.on(head).at(0, 1.4, 0)
	face.in(skin).ball(8, 0.25)
	face.in(0x6b3d22).at(0, 0.02, -0.06).ball(8, 0.255)
	face.in(0xf0a880).at(0, -0.05, 0.25).box(0.06, 0.06, 0.06)
	for side := range uint8(2) {
		x, twin := 1-2*float64(side), side*toRight
		face.in(dark).at(0.085*x, 0.02, 0.235).box(0.04, 0.08, 0.02)
		p.across(forearmL+twin, 0.86, armL+twin).in(coat).at(0.29*x, 0, 0).lathe(6, ring{0.68, 0.065, 0}, ring{0.86, 0.07, 0}, ring{1.08, 0.08, 0}, ring{1.14, 0.04, 0})
		p.on(handL+twin).in(skin).at(0.29*x, 0.62, 0).ball(6, 0.075)
		p.across(shinL+twin, 0.36, thighL+twin).in(trousers).at(0.12*x, 0, 0).lathe(6, ring{0.14, 0.075, 0}, ring{0.36, 0.085, 0}, ring{0.66, 0.105, 0})
		p.on(shinL+twin).in(leather).at(0.12*x, 0, 0).lathe(6, ring{0, 0.1, 0.05}, ring{0.08, 0.1, 0.05}, ring{0.2, 0.088, 0})
	}
	return riggedGLB(skeleton(), []clip{{"idle", 2.4, idle}, {"run", 0.56, run}, {"jump", 0.35, jump}, {"sit", 1, sit}}, p)
}

func pitch(degrees float64) geom.Vec { return vec(degrees, 0, 0) }

// In each pose the right forearm is level, to hold up a torch.

func idle(phase float64) (float64, map[uint8]geom.Vec) {
	breath, sway := sincos(360 * phase)
	return 0.008*breath - 0.008, map[uint8]geom.Vec{
		chest: pitch(2 * breath), head: vec(-2*breath, 14*sway, 0),
		armL: vec(3*breath, 0, 9), forearmL: pitch(-14), armR: vec(-15, -25, -12), forearmR: pitch(2*breath - 70),
		thighL: vec(0, 0, 4), thighR: vec(0, 0, -4),
	}
}

func run(phase float64) (float64, map[uint8]geom.Vec) {
	stride, lift := sincos(360 * phase)
	return 0.09*stride*stride - 0.04, map[uint8]geom.Vec{
		hips: vec(8, -7*stride, 0), chest: vec(5, 14*stride, 0), head: vec(-9, -7*stride, 0),
		armL: vec(50*stride, 0, 12), forearmL: pitch(-65), armR: vec(-25-14*stride, -20, -14), forearmR: pitch(-70),
		thighL: pitch(-48*stride - 16), shinL: pitch(48 + 42*lift), thighR: pitch(48*stride - 16), shinR: pitch(48 - 42*lift),
	}
}

func jump(phase float64) (float64, map[uint8]geom.Vec) {
	up, _ := sincos(90 * phase)
	return 0, map[uint8]geom.Vec{
		head: pitch(-10 * up), armL: vec(0, 0, 30+85*up), forearmL: pitch(-25), armR: vec(-20-45*up, -25, -25), forearmR: pitch(30*up - 65),
		thighL: pitch(-70 * up), shinL: pitch(85 * up), thighR: pitch(18 * up), shinR: pitch(45 * up),
	}
}

func sit(phase float64) (float64, map[uint8]geom.Vec) {
	bob, _ := sincos(360 * phase)
	return -0.5, map[uint8]geom.Vec{
		head: pitch(2 * bob), armL: vec(-55, -20, 0), forearmL: pitch(-25), armR: vec(-50, -45, -20), forearmR: pitch(-35),
		thighL: pitch(-85), shinL: pitch(15), thighR: pitch(-85), shinR: pitch(15),
	}
}

// hat sits on the bone of the head. It is white, to be tinted.
func hat() []byte {
	p := newPen("Hat").at(0, 0.37, -0.02).turned(aboutX, -10)
	p.in(0xffffff).lathe(10, ring{0, 0.38, 0}, ring{0.04, 0.25, 0}, ring{0.2, 0.2, 0}, ring{0.24, 0.1, 0})
	p.in(0x707070).at(0, 0.03, 0).post(10, 0.255, 0.06)
	return glb(p)
}

// torch has its origin in the flame, where its light is, and its handle along -Z.
func torch() []byte {
	handle, flame := newPen("Handle").turned(aboutX, 90), newGlowingPen("Flame").turned(aboutX, 90)
	handle.in(darkWood).lathe(6, ring{-0.55, 0.02, 0}, ring{-0.16, 0.035, 0}, ring{-0.08, 0.07, 0})
	flame.in(0xffb62e).mottled(18).lathe(5, ring{-0.08, 0.05, 0}, ring{0.02, 0.09, 0}, ring{0.24, 0, 0})
	return glb(handle, flame)
}
