package main

import "slices"

// foxFrames are idle (2), run (4), jump and fall.
func foxFrames() []pixels {
	body := stencil(5, 1, `
		b....b...
		oo..oo...
		opoooop..
		oooooooo.
		oookooko.
		oookookoo
		owwwwwwwk
		.wwwwww..
		.ssssss..
		ssooww...
		.oooww...
		.oooww...`)
	tail := stencil(1, 8, `ww... woo.. .ooo. ..ooo ...oo`)
	stand, stride := stencil(6, 13, `oo.oo bb.bb`), stencil(4, 13, `.oo...oo. bb.....bb`)
	pass, tuck := stencil(6, 13, `.ooo .bb.`), stencil(5, 13, `bb...bb`)
	pose := func(legs pixels, crouch, wag int) pixels {
		return body.moved(0, crouch).over(tail.moved(0, wag)).over(legs).outlined()
	}
	return []pixels{
		pose(stand, 0, 0), pose(stand, 1, 1),
		pose(stride, 0, -1), pose(stand, 1, 0), pose(pass, 0, 1), pose(stand, 1, 0),
		pose(tuck, 0, 1), pose(stride, 0, -2),
	}
}

// creatureFrames are a beetle walking (2) and flat, a bat (3), and the fox hurt and cheering.
func creatureFrames() []pixels {
	beetle := stencil(1, 3, `
		....vvvv......
		..vvmmmvvv..y.
		.vmmvvvvvvv.y.
		.vmvvvyvvvbbb.
		vvvyvvvvvvbwkb
		vvvvvvvyvvbwkb
		vvvvvvvvvvbbbb
		.mmmmmmmmm.bb.`)
	bat := stencil(5, 4, `e....e ee..ee eeeeee eyeeye eeeeee .ewwe. ..ee..`)
	flap := func(top int, wing string) pixels {
		left := stencil(1, top, wing)
		return bat.over(left).over(func(x, y int) ink { return left(cell-1-x, y) }).outlined()
	}
	fox := foxFrames()
	return []pixels{
		beetle.over(stencil(2, 11, `.b..b..b. b..b..b..`)).outlined(),
		beetle.over(stencil(2, 11, `.b..b..b. ..b..b..b`)).outlined(),
		stencil(1, 10, `..vvmmmvvv.... vvvyvvvyvvbwbb mmmmmmmmmmbbbb`).outlined(),
		flap(2, `r... rr.. rrr. rrrr .rrr ...r`), flap(6, `.rrr rrrr r.rr`), flap(7, `..rr .rrr rrrr rr.. r...`),
		stencil(7, 5, `kk.kk ooooo`).over(fox[7]),
		stencil(7, 5, `.k..k koko. ..... ..rr.`).over(fox[6]),
	}
}

// thingFrames are a gem (4), a mushroom at rest and pressed, a lantern out and lit (2), a sign, and a den.
func thingFrames() []pixels {
	gem := stencil(4, 4, `..cccc.. .cwwccs. cwccccss cccccsss .ccccss. ..ccss.. ...cs...`).outlined()
	stalk := stencil(6, 11, `wwwf wwwf wwwf wwwf`)
	top := stencil(1, 6, `....rrrrrr.... ..rrwwrrrrrr.. .rrrwwrrrwwrr. rwrrrrrrrwwrrr rrrrrwrrrrrrrr`)
	lantern := func(glass string) pixels {
		return stencil(6, 3, glass).over(stencil(5, 1, `..bb.. bbbbbb b....b b....b b....b b....b bbbbbb ..bt.. ..bt.. ..bt.. ..bt.. ..bt.. ..bt.. .bbtt.`)).outlined()
	}
	return []pixels{
		gem, gem.moved(0, -1), stencil(8, 1, `..w.. ..w.. wwwww ..w.. ..w..`).over(gem.moved(0, -1)), gem.moved(0, 1),
		top.over(stalk).outlined(), top.moved(0, 3).over(stalk).outlined(),
		lantern(`eeee efee eeee eeee`), lantern(`yyyy ywwy ywwy oyyo`), lantern(`oyyo yywy ywyy oooo`),
		stencil(2, 3, `tttttttttttt tbbbtbbbbbtt tttttttttttt tbbbbbtbbttt tttttttttttt bbbbbbbbbbbb .....bt..... .....bt..... .....bt..... .....bt..... .....bt..... .....bt.....`).outlined(),
		stencil(1, 1, `
			....gllllg....
			..gllggggllg..
			.glgttttttglg.
			.lgttbbbbttgl.
			ggttbrrrrbttgg
			gttbrryyrrbttg
			.ttbrryyrrbtt.
			.ttbrrrrrrbtt.
			.ttbrrrrrrbtt.
			.ttbrrrrwrbtt.
			.ttbrrrrrrbtt.
			.ttbrrrrrrbtt.
			.ttbrrrrrrbtt.
			fffeffffffefff`).outlined(),
	}
}

func platformerSprites() []byte {
	return cellSheet(slices.Concat(foxFrames(), creatureFrames(), thingFrames()))
}

// raft is three cells wide and half a cell high.
func raft(x, y int) ink {
	switch {
	case x == 0 || x == 3*cell-1 || y == 0 || y == cell/2-1:
		return outlineInk
	case x%36 == 5 || x%36 == 6:
		return inks['y']
	case y > 4 || speckle(x/4, y, 7) == 0:
		return inks['b']
	}
	return inks['t']
}
