package main

import "slices"

// A soil is the inks of one kind of ground.
type soil struct{ shine, turf, shade, earth, pebble ink }

// ground paints a tile of a shape. The shape goes on beyond the tile, as its neighbours would.
func (s soil) ground(solid func(x, y int) bool) pixels {
	return func(x, y int) ink {
		depth := 0
		for depth < 8 && solid(x, y-depth) {
			depth++
		}
		switch fringe := 4 + speckle(x/2, 0, 2); {
		case depth == 0:
			return 0
		case depth == 1 || !solid(x, y+1) || !solid(x-1, y) && !solid(x-1, y+2) || !solid(x+1, y) && !solid(x+1, y+2):
			return outlineInk
		case depth == 2:
			return s.shine
		case depth <= fringe:
			return s.turf
		case depth == fringe+1 || !solid(x+2, y) || !solid(x, y+2) || speckle(x/2, y, 61) == 0:
			return s.shade
		case speckle(x/2, y/2, 27) == 0:
			return s.pebble
		}
		return s.earth
	}
}

// tiles are a block with each set of open sides (top 1, right 2, bottom 4, left 8); a steep slope and the
// tile under it; and the halves of a gentle slope and the tile under the first.
func (s soil) tiles() []pixels {
	var list []pixels
	for open := range 16 {
		list = append(list, s.ground(func(x, y int) bool {
			return (open&1 == 0 || y >= 0) && (open&2 == 0 || x < cell) && (open&4 == 0 || y < cell) && (open&8 == 0 || x >= 0)
		}))
	}
	slope := func(start, run int) pixels {
		return s.ground(func(x, y int) bool { return (y+1-start)*run+x >= 0 })
	}
	return append(list, slope(cell, 1), slope(0, 1), slope(cell, 2), slope(cell/2, 2), slope(0, 2))
}

func crateTile(face, rim byte, mark pixels) pixels {
	return mark.over(func(x, y int) ink {
		switch min(x, y, cell-1-x, cell-1-y) {
		case 0:
			return outlineInk
		case 1:
			return inks[rim]
		}
		return inks[face]
	})
}

// water is a frame of the surface, or with a negative top the depths.
func water(top, frame int) pixels {
	return func(x, y int) ink {
		switch surface := top + []int{0, 0, 1, 2, 2, 2, 1, 0}[(x/2+2*frame)%8]; {
		case y < surface:
			return 0
		case y == surface:
			return inks['w']
		case y < surface+3 || speckle(x/4, y, 23) == 0:
			return 0x55bfe0
		}
		return 0x2f86c4
	}
}

// platformerTiles has three rows of meadow that end with a plank and two crates, three of rock that end with
// spikes and a crystal (2), and then water (4 and the depths), a flower (2), grass, a bush and a fence.
func platformerTiles() []byte {
	flower := func(sway int) pixels {
		return stencil(6+sway, 8, `.p. pyp .p.`).over(stencil(5, 11, `..g.. l.g.. .lg.l ..gl. ..g..`))
	}
	crystal := stencil(3, 6, `....m..... ...mwv.... ...mmv..m. m..mmv.mv. mv.mmv.mv. mv.mmvmmv. .mvmmvmv.. .mvmmvmv.. .mvmmvmv.. .mvmmvmv..`).outlined()
	spike := stencil(1, 8, `..w... ..wf.. ..wf.. .wffe. .wffe. .wffe. wfffee wfffee`)
	return cellSheet(slices.Concat(
		soil{0xb4e866, 0x62b848, 0x6b4030, 0x96603c, 0xb57c4c}.tiles(),
		[]pixels{
			stencil(0, 0, `kkkkkkkkkkkkkkkk tttttttttttttttb tbtttttttttttbtb bbbbbbbbbbbbbbbb kkkkkkkkkkkkkkkk ......kbbk...... .......kk.......`),
			crateTile('y', 'o', stencil(5, 5, `.bbbb. bwccsb bccssb .bcsb. ..bb..`)), crateTile('t', 'b', stencil(3, 3, `b........b . . . . . . . . b........b`)),
		},
		soil{0x9fe3d8, 0x5aa6b0, 0x363a5c, 0x4d537c, 0x656c99}.tiles(),
		[]pixels{
			spike.over(spike.moved(8, 0)).outlined(), crystal, stencil(7, 4, `.w. www .w.`).over(crystal),
			water(4, 0), water(4, 1), water(4, 2), water(4, 3), water(-cell, 0), flower(0), flower(1),
			stencil(2, 12, `..l.......l. l.g..l..l.g. g.gl.g..g.gl gggg.gl.gggg`),
			stencil(1, 8, `....llll...... ..llllgll.ll.. .llgllllglllg. .lggrggggglgg. lgggggglggggrg ggglgggggrgggg gggggrgggggggg gggggggggggggg`).outlined(),
			stencil(0, 7, `...tt......tt... ...tb......tb... tttttttttttttttt bbbbbbbbbbbbbbbb ...tb......tb... tttttttttttttttt bbbbbbbbbbbbbbbb ...tb......tb... ...tb......tb...`),
		},
	))
}
