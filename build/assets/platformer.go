package main

import "math"

// The backdrops repeat sideways. All but the skies are grey, for each map to tint.
const backdropWidth, backdropHeight = 256, 240

// sky goes from one ink down to another in bands, with one star in so many pixels of its upper part.
func sky(top, bottom ink, stars int) pixels {
	return func(x, y int) (c ink) {
		if stars > 0 && y < 150 && speckle(x, y, stars) == 0 {
			return inks['w']
		}
		const bands = 15
		band := ink(min((y+2*((x+y)%2))/cell, bands))
		for shift := 0; shift < 24; shift += 8 {
			c |= (top>>shift&255*(bands-band) + bottom>>shift&255*band) / bands << shift
		}
		return c
	}
}

// ripple goes from -1 to 1 and back, a whole number of times across a backdrop.
func ripple(x, times int, phase float64) float64 {
	return math.Sin(2*math.Pi*float64(x*times)/backdropWidth + phase)
}

func peaks(x, y int) ink {
	ridge := 38 + 20*math.Asin(ripple(x, 2, 0)) + 4*math.Asin(ripple(x, 7, 1))
	switch {
	case float64(y) < ridge:
		return 0
	case float64(y) < 26+3*ripple(x, 24, 0):
		return 0xffffff
	}
	return 0xd0d0d0
}

func woods(x, y int) ink {
	hill := func(x int) int { return int(44 + 12*ripple(x, 1, 2) + 7*ripple(x, 3, 0)) }
	if y >= hill(x) {
		return map[bool]ink{true: 0xffffff, false: 0xe4e4e4}[y < hill(x)+3]
	}
	trunk := x/cell*cell + cell/2
	below := y - hill(trunk) + 14 + speckle(trunk, 1, 10)
	if speckle(trunk, 2, 3) > 0 && below >= 0 && max(x-trunk, trunk-x) <= min(below/4+below%5/2, 7) {
		return 0xc0c0c0
	}
	return 0
}

func clouds(x, y int) ink {
	for _, puff := range [][3]int{{28, 30, 9}, {44, 26, 14}, {62, 30, 9}, {160, 62, 7}, {174, 58, 11}, {190, 61, 9}, {203, 64, 5}} {
		if dx, dy := x-puff[0], y-puff[1]; dx*dx+dy*dy < puff[2]*puff[2] && (y < 34 || x > 128 && y < 66) {
			return 0xffffff
		}
	}
	return 0
}

func stalactites(x, y int) ink {
	if float64(y) < 62+16*ripple(x, 3, 1)+14*math.Asin(ripple(x, 11, 0))+8*math.Asin(ripple(x, 17, 2)) {
		return 0xe4e4e4
	}
	return 0
}

// platformerMusic is a tune over a bass, whose notes are twice as long.
func platformerMusic() []byte {
	const beat, header = 2200.5 / rate, 44
	lead := tune(beat, 659, 784, 1047, 784, 880, 784, 659, 523, 587, 698, 880, 698, 784, 698, 587, 494,
		523, 659, 880, 659, 698, 880, 1047, 880, 784, 659, 587, 784, 523, 659, 523, 0)
	bass := tune(2*beat, 131, 196, 131, 196, 147, 220, 98, 196, 110, 165, 175, 131, 196, 98, 131, 196)
	for i := header; i < len(lead); i++ {
		lead[i] = byte((int(lead[i]) + int(bass[i])) / 2)
	}
	return lead
}

func platformer() map[string][]byte {
	return map[string][]byte{
		"platformer/icon.png":            foxFrames()[0].png(cell, cell),
		"platformer/art/sprites.png":     platformerSprites(),
		"platformer/art/tiles.png":       platformerTiles(),
		"platformer/art/raft.png":        pixels(raft).png(3*cell, cell/2),
		"platformer/art/day.png":         sky(0x58aef0, 0xdaf4ff, 0).png(backdropWidth, backdropHeight),
		"platformer/art/dusk.png":        sky(0x241c58, 0xff9a6a, 700).png(backdropWidth, backdropHeight),
		"platformer/art/peaks.png":       pixels(peaks).png(backdropWidth, backdropHeight),
		"platformer/art/woods.png":       pixels(woods).png(backdropWidth, backdropHeight),
		"platformer/art/clouds.png":      pixels(clouds).png(backdropWidth, 80),
		"platformer/art/stalactites.png": pixels(stalactites).png(backdropWidth, 120),
		"platformer/sound/jump.wav":      synthesise(note{280, 620, 0.12, 0}),
		"platformer/sound/gem.wav":       tune(0.06, 988, 1319, 1976),
		"platformer/sound/stomp.wav":     synthesise(note{320, 90, 0.12, 0.4}),
		"platformer/sound/spring.wav":    synthesise(note{150, 900, 0.25, 0}),
		"platformer/sound/hurt.wav":      synthesise(note{500, 80, 0.45, 0.15}),
		"platformer/sound/lantern.wav":   tune(0.09, 523, 784, 1047),
		"platformer/sound/home.wav":      tune(0.11, 523, 659, 784, 1047, 784, 1047, 1319),
		"platformer/sound/music.wav":     platformerMusic(),
	}
}
