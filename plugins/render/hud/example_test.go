package hud_test

import (
	"fmt"
	"image"
	"image/color"

	"github.com/tnxrun/tnx/plugins/render/hud"
)

// A window that has two real pixels to each virtual one draws a HUD as sprites.
func ExamplePainter() {
	list := hud.List{
		hud.Item{Width: 40, Height: 10, Color: color.NRGBA{R: 255, A: 255}}.At(50, 25, hud.Anchor{X: 0.5, Y: 0.5}),
		hud.Text("Go on", 12, color.NRGBA{A: 255}).At(0, 0, hud.Anchor{}),
	}
	var painter hud.Painter
	var sprites []hud.Sprite
	painter.Paint(list, image.Rect(0, 0, 200, 100), 2, func(s hud.Sprite) { sprites = append(sprites, s) })
	fmt.Println("a bar over", sprites[0].To, "and", len(sprites)-1, "glyphs")
	// Output: a bar over (60,40)-(140,60) and 4 glyphs
}
