package render_test

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

var (
	yellow, black = color.RGBA{255, 255, 0, 255}, color.RGBA{A: 255}
	untinted      = color.NRGBA{255, 255, 255, 255}
)

func imageOf(width int, pixels ...color.RGBA) *scene.Image {
	img := image.NewRGBA(image.Rect(0, 0, width, len(pixels)/width))
	for i, c := range pixels {
		img.SetRGBA(i%width, i/width, c)
	}
	return &scene.Image{RGBA: img}
}

// The tiles of testTiles.
const (
	redTile scene.Cell = iota + 1
	greenTile
	fourColors
	wideYellow
	blinking
	wideBlack
)

func testTiles() *scene.Tileset {
	sheet, unit := imageOf(2, red, green, yellow, black), [2]float64{1, 1}
	return scene.NewTileset([]scene.Tile{
		redTile:    {Image: sheet, Rect: image.Rect(0, 0, 1, 1), Size: unit},
		greenTile:  {Image: imageOf(1, green), Rect: image.Rect(0, 0, 1, 1), Size: unit},
		fourColors: {Image: sheet, Rect: sheet.Rect, Size: unit},
		wideYellow: {Image: sheet, Rect: image.Rect(0, 1, 1, 2), Size: [2]float64{3, 2}, Offset: [2]float64{-1, 0}},
		blinking:   {Frames: []scene.TileFrame{{Tile: int(redTile), Seconds: 0.25}, {Tile: int(greenTile), Seconds: 0.5}}},
		wideBlack:  {Image: imageOf(1, black), Rect: image.Rect(0, 0, 1, 1), Size: [2]float64{3, 2}, Offset: [2]float64{-1, 0}},
	})
}

func tileLayer(z float64) scene.Layer {
	return scene.Layer{Grid: &scene.Grid{}, Tiles: testTiles(), Tint: untinted, Position: geom.Vec{Z: z}}
}

// startLayers starts a game that shows some layers, which the caller may go on changing.
func startLayers(t *testing.T, settings, script string, layers []scene.Layer) game {
	g := start(t, settings, "on_start = function() "+script+" end")
	g.Scene().AddLayers(func() []scene.Layer { return layers })
	return g
}

// wantPixels steps the game, and looks at points of the world as the fixture's camera sees them.
func (g game) wantPixels(t *testing.T, want map[[2]float64]color.RGBA) {
	t.Helper()
	must(t, g.Step())
	img := g.picture(t)
	for at, c := range want {
		if got := img.RGBAAt(int(50+10*at[0]), int(40-10*at[1])); got != c {
			t.Errorf("at %v is %v, want %v", at, got, c)
		}
	}
}

func TestLayersShowTheirCellsAsTheyWerePosted(t *testing.T) {
	layers := []scene.Layer{tileLayer(0)}
	g := startLayers(t, "", `tnx.spawn("Eye")`, layers)
	colors, model := []color.RGBA{background, red, green}, map[image.Point]scene.Cell{}
	edit := func(t *rapid.T, model map[image.Point]scene.Cell) {
		x, y := rapid.IntRange(-40, 5).Draw(t, "x"), rapid.IntRange(-5, 5).Draw(t, "y")
		cells := rapid.SliceOfN(rapid.SampledFrom([]scene.Cell{0, redTile, greenTile}), 0, 80).Draw(t, "cells")
		layers[0].Grid.Set(x, y, cells...)
		for i, c := range cells {
			model[image.Pt(x+i, y)] = c
		}
	}
	rapid.Check(t, func(rt *rapid.T) {
		edit(rt, model)
		must(t, g.Step())
		later := map[image.Point]scene.Cell{}
		edit(rt, later)
		img := g.picture(t)
		for i := range 80 {
			cell := image.Pt(i%10-5, i/10-4)
			if got := img.RGBAAt(55+10*cell.X, 45+10*cell.Y); got != colors[model[cell]] {
				rt.Fatalf("cell %v is %v, want tile %d", cell, got, model[cell])
			}
		}
		for at, c := range later {
			model[at] = c
		}
	})
}

func TestTilesAreFlippedAsTiledFlipsThem(t *testing.T) {
	for flips, want := range map[scene.Cell][4]color.RGBA{
		0:                                {red, green, yellow, black},
		scene.FlipX:                      {green, red, black, yellow},
		scene.FlipY:                      {yellow, black, red, green},
		scene.FlipDiagonal:               {red, yellow, green, black},
		scene.FlipDiagonal | scene.FlipX: {yellow, red, black, green}, // a quarter turn clockwise
	} {
		l := tileLayer(0)
		l.Grid.Set(0, 0, fourColors|flips)
		startLayers(t, "", `tnx.spawn("Eye")`, []scene.Layer{l}).wantPixels(t, map[[2]float64]color.RGBA{
			{0.2, -0.2}: want[0], {0.8, -0.2}: want[1], {0.2, -0.8}: want[2], {0.8, -0.8}: want[3],
		})
	}
}

func TestLargeTilesOverlapRowByRowAcrossPatches(t *testing.T) {
	layers := []scene.Layer{tileLayer(0)}
	layers[0].Grid.Set(0, -2, wideBlack)
	layers[0].Grid.Set(-1, -1, wideYellow)
	layers[0].Grid.Set(-1, 3, wideYellow, wideBlack)
	layers[0].Grid.Set(5, 4, wideYellow) // Its cell is out of view.
	g := startLayers(t, "", `tnx.spawn("Eye")`, layers)
	g.wantPixels(t, map[[2]float64]color.RGBA{{0.5, 1.5}: yellow, {1.5, 2.5}: black, {0.5, -3}: black, {4.5, -3.5}: yellow})
	layers[0].FromBottom, layers[0].FromRight = true, true
	g.wantPixels(t, map[[2]float64]color.RGBA{{0.5, 1.5}: black, {0.5, -3}: yellow})
}

func TestLayersLieAmongSprites(t *testing.T) {
	layers := []scene.Layer{tileLayer(0.01), tileLayer(0), tileLayer(0)}
	layers[0].Grid.Set(2, 0, greenTile, greenTile)
	layers[0].Tint.A = 128
	layers[1].Grid.Set(-1, 0, greenTile)
	layers[2].Grid.Set(-1, 0, redTile, redTile, redTile, redTile, redTile)
	startLayers(t, "", `tnx.spawn("Eye")
    for x = 0, 3 do
      tnx.spawn("Thing", { Transform = { PosX = x + 0.5, PosY = -0.5 }, MeshRef = { Mesh = "quad" }, Color = { R = 0, G = 0, A = 1 - x % 2 / 2 } })
    end`, layers).wantPixels(t, map[[2]float64]color.RGBA{
		{-0.5, -0.5}: red, {0.5, -0.5}: background, {1.5, -0.5}: {127, 0, 128, 255}, {2.5, -0.5}: {0, 128, 127, 255}, {3.5, -0.5}: {63, 128, 64, 255},
	})
}

func TestTilesAnimateByTheGamesClock(t *testing.T) {
	l := tileLayer(0)
	l.Grid.Set(0, 0, blinking)
	g := startLayers(t, "engine.tick_rate=8", `tnx.spawn("Eye")`, []scene.Layer{l})
	for _, c := range []color.RGBA{red, green, green, green, green, red, red, green} {
		g.wantPixels(t, map[[2]float64]color.RGBA{{0.5, -0.5}: c})
	}
}

func TestAnImageRepeatsAndFollowsTheCamera(t *testing.T) {
	sky := scene.Layer{Image: imageOf(2, red, green), Size: [2]float64{4, 1}, Repeat: [2]bool{true}, Follow: [2]float64{0.5}, Tint: untinted}
	// The camera is at 1,002 and the image at 501, so a repeat starts 1 to the left of the middle.
	startLayers(t, "", `tnx.spawn("Eye", { Transform = { PosX = 1002 } })`, []scene.Layer{sky}).wantPixels(t, map[[2]float64]color.RGBA{
		{-4.5, -0.5}: red, {-1.5, -0.5}: green, {-0.5, -0.5}: red, {1.5, -0.5}: green, {4.5, -0.5}: red, {0, 0.5}: background, {0, -1.5}: background,
	})
}

func TestTilesHaveNoSeamsAtAnyZoom(t *testing.T) {
	l := tileLayer(0)
	l.Tint.A = 128 // A pixel that is drawn twice shows too.
	for i := range 200 * 200 {
		l.Grid.Set(i%200-100, i/200-100, redTile)
	}
	for i, size := range []float64{0.37, 8, 13.1, 40, 101.7} {
		script := fmt.Sprintf(`tnx.spawn("Eye", { Transform = { PosX = 0.05, PosY = 0.25 }, CameraLayer = { Size = %v } }):set_rotation(0, 0, %d / 2)`, size, i%2)
		toml := strings.Replace(manifest, "smooth = false", fmt.Sprint("smooth = ", i < 3), 1)
		g := startWith(t, map[string]string{"mod.toml": toml}, "", "on_start = function() "+script+" end")
		g.Scene().AddLayers(func() []scene.Layer { return []scene.Layer{l} })
		must(t, g.Step())
		img := g.picture(t)
		for p := range 100 * 80 {
			if got := img.RGBAAt(p%100, p/100); got != (color.RGBA{128, 0, 127, 255}) {
				t.Fatalf("at a size of %v, pixel %d, %d is %v", size, p%100, p/100, got)
			}
		}
	}
}

func TestOnlyWhatIsSeenAndChangedIsMeshed(t *testing.T) {
	l := tileLayer(0)
	for i := range 256 * 256 {
		l.Grid.Set(i%256-128, i/256-128, redTile)
	}
	g, seen := startLayers(t, "", `tnx.spawn("Eye")`, []scene.Layer{l}), map[*scene.Quads]bool{}
	for _, want := range []int{4, 5, 5} {
		must(t, g.Step())
		g.Scene().Sync()
		for _, run := range g.Scene().Batches[0].Plane.Runs {
			seen[run.Quads] = true
		}
		if len(seen) != want {
			t.Errorf("%d patches have been meshed, want %d", len(seen), want)
		}
		l.Grid.Set(1, 1, greenTile)
	}
}

func TestTheDefaultCameraFramesAMap(t *testing.T) {
	l := tileLayer(0)
	l.Grid.Set(100, 7, redTile)
	l.Grid.Set(149, 16, redTile)
	g := startLayers(t, "", "", []scene.Layer{l})
	must(t, g.Step())
	if got, want := covered(g.picture(t)), image.Rect(4, 31, 96, 49); got != want {
		t.Errorf("the map covers %v, want %v", got, want)
	}
}
