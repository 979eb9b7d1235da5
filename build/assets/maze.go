package main

const (
	granite, gold, oak, ice, ember = 0xb9bcc4, 0xffd34d, 0xa8703c, 0x8fdcff, 0xff6a2a
	white, black                   = 0xffffff, 0x1c2026
)

func lawn(rgb uint32, tufts bool) sprite {
	s := sprite{}.flat(slab(0, 0, 30, 30, 0), rgb)
	if tufts {
		s = s.flat(convex(-12, 10, -11, 2, -8, 10).or(convex(-9, 10, -4, 3, -5, 10)).or(convex(8, -6, 12, -14, 12, -6)), 0x488644)
	}
	return s
}

func wall() sprite {
	return sprite{}.solid(slab(0, 0, 22.5, 22.5, 4), 0x7d828f).flat(slab(0, -4, 21.5, 17.5, 3), 0xa4a8b3).
		flat(slab(0, -4, 21.5, 0.6, 0).or(slab(6, -13, 0.6, 8.5, 0)).or(slab(-7, 5, 0.6, 8.5, 0)), 0x7d828f)
}

func turret(trim uint32) sprite {
	return sprite{}.solid(slab(0, 0, 22.5, 22.5, 4), 0x5c6170).solid(slab(0, 10, 14, 10, 3), granite).solid(slab(0, 3, 17, 4, 2), trim)
}

func bow(trim uint32) sprite {
	arc := shape(func(x, y float64) float64 { return min(oval(0, -3, 16, 12)(x, y), -oval(0, 1, 15, 12)(x, y), -3-y) })
	return turret(trim).solid(arc, oak).solid(slab(0, -7, 1.8, 9, 1).or(convex(0, -22, 5, -14, -5, -14)), 0xf4efdc)
}

func frost(trim uint32) sprite {
	return turret(trim).solid(convex(14, -15, 13, -4, 6, 1, 6, -8).mirrored(), 0x58a8f0).
		solid(convex(0, -22, 8, -10, 0, 3, -8, -10), ice).flat(convex(0, -20, 0, -2, -6, -10), 0xe4f8ff)
}

func flame(trim uint32) sprite {
	return turret(trim).solid(disc(0, -6, 9).or(convex(2, -22, 8, -10, -8, -10)), ember).flat(disc(0, -4, 5).or(convex(-1, -14, 4, -6, -4, -6)), 0xffe060)
}

func mazeTiles() []sprite {
	fireball := func(r float64) sprite {
		return sprite{}.flat(disc(2, 0, r).or(convex(-2*r, 0, 0, -r, 0, r)), ember).flat(disc(3, 0, r-3), 0xffe060)
	}
	shard := func(r float64) sprite { return sprite{}.solid(convex(9, 0, 0, r, -9, 0, 0, -r), ice) }
	return []sprite{
		lawn(0x62a058, false), lawn(0x5c9953, false), lawn(0x62a058, true), lawn(0x5c9953, true),
		shadow(15, 21).solid(convex(-19, 15, -16, -5, -4, -17, 11, -12, 19, 4, 17, 16), 0x8d8478).flat(convex(-13, -4, -4, -14, 8, -10, -1, -1), 0xaba294),
		shadow(17, 21).solid(slab(0, -1, 17, 19, 14).or(slab(0, 10, 17, 8, 1)), 0x6b6480).solid(slab(0, 3, 11, 15, 10), 0x8a3fd0).flat(oval(0, 4, 6, 10), 0x2a1048),
		shadow(17, 22).solid(slab(0, 7, 12, 11, 1), 0xe6e0d0).solid(slab(14, 5, 5, 13, 1).mirrored(), 0xf4efdc).solid(convex(14, -19, 21, -7, 7, -7).mirrored(), 0xd8504c).
			solid(slab(0, 12, 4, 6, 3), oak).solid(convex(0, -21, 5, -12, 0, -2, -5, -12), 0x70f0d8),
		nil,
		wall(), bow(oak), frost(0x4878c0), flame(0xb03830), nil, bow(gold), frost(gold), flame(gold),
		sprite{}.solid(slab(-2, 0, 8, 1, 1).or(convex(11, 0, 4, 3, 4, -3)), 0xfff0c0), shard(5), shard(3.5), fireball(7), fireball(6),
		sprite{}.solid(disc(6.5, -5, 8).mirrored().or(convex(-13, 0, 13, 0, 0, 14)), 0xff5a60),
		sprite{}.solid(disc(0, 0, 13), gold).flat(slab(0, 0, 2, 7, 1), 0xc8901c),
		sprite{}.solid(convex(-8, -14, 15, -6, -8, 3), 0xd890ff).solid(slab(-10, 0, 1.5, 15, 1), granite),
	}
}

func (s sprite) eyes(y, apart float64) sprite {
	return s.flat(disc(3-apart, y, 3.2).or(disc(3+apart, y, 3.2)), white).flat(disc(4-apart, y, 1.7).or(disc(4+apart, y, 1.7)), black)
}

// mazeCreeps has a row of four frames for each.
func mazeCreeps() []sprite {
	slime := func(beat float64, rgb uint32) sprite {
		return shadow(13, 15).solid(oval(0, 3-beat, 14-beat, 11+beat), rgb).flat(oval(-6, -3-2*beat, 3, 2), 0xffe4f4).eyes(2-2*beat, 4.5)
	}
	sprites := make([]sprite, 16)
	for i, beat := range []float64{0, 1.5, 0, -1.5} {
		sprites[i] = slime(beat, 0xf078b8)
		sprites[4+i] = shadow(16, 9).solid(convex(4, -6, 20, -8+5*beat, 15, 3+3*beat, 4, 3).mirrored(), 0x7a54c8).
			solid(disc(0, -2, 8).or(convex(6, -15, 8, -5, 1, -8).mirrored()), 0xb090f8).eyes(-3, 3.2)
		sprites[8+i] = shadow(16, 15).solid(slab(-6, 12+beat, 4, 4, 2).or(slab(6, 12-beat, 4, 4, 2)), 0x9a6840).solid(slab(0, -3, 12, 13, 5), 0xe0a868).
			solid(slab(-15, 1-2*beat, 3.5, 7, 3).or(slab(15, 1+2*beat, 3.5, 7, 3)), 0xc08850).eyes(-6, 4.5).flat(slab(3, 2, 5, 1, 1), black)
		top := -7 - 2*beat
		crown := convex(0, top-11, 5, top, -5, top).or(convex(9, top-9, 8, top, 0, top).mirrored())
		sprites[12+i] = slime(beat, 0xe84860).solid(crown, gold)
	}
	return sprites
}

// mazeMusic is a round in A minor over a bass.
func mazeMusic() []byte {
	const beat, header = 0.25, 44
	const a, b, c, d, e, g, lowG = 440, 493.9, 523.3, 587.3, 659.3, 784, 392
	mix := tune(beat, a, e, c, e, a, c, b, a, a, c, d, c, a, c, e, d, lowG, c, e, g, e, c, d, e, d, b, lowG, b, d, e, c, b)
	bass := tune(2*beat, 110, 164.8, 110, 164.8, 87.3, 130.8, 87.3, 130.8, 130.8, 196, 130.8, 196, 98, 146.8, 98, 123.5)
	for i := header; i < len(mix); i++ {
		mix[i] = byte((2*int(mix[i]) + 3*int(bass[i])) / 5)
	}
	return mix
}

func maze() map[string][]byte {
	return map[string][]byte{
		"maze/art/tiles.png":    sheet(8, mazeTiles()),
		"maze/art/creeps.png":   sheet(4, mazeCreeps()),
		"maze/sound/music.wav":  mazeMusic(),
		"maze/sound/bow.wav":    synthesise(note{700, 250, 0.07, 0.4}),
		"maze/sound/frost.wav":  synthesise(note{2100, 2900, 0.12, 0.15}),
		"maze/sound/flame.wav":  synthesise(note{220, 90, 0.2, 0.9}),
		"maze/sound/build.wav":  synthesise(note{190, 110, 0.09, 0.5}),
		"maze/sound/no.wav":     tune(0.07, 150, 120),
		"maze/sound/coin.wav":   tune(0.06, 988, 1319),
		"maze/sound/breach.wav": synthesise(note{170, 45, 0.35, 0.6}),
		"maze/sound/wave.wav":   tune(0.14, 220, 220, 330),
		"maze/sound/win.wav":    tune(0.13, 440, 554, 659, 880, 659, 880),
		"maze/sound/lose.wav":   tune(0.22, 330, 294, 262, 220),
	}
}
