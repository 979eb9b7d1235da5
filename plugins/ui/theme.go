package ui

import (
	"image/color"
	"math"

	"github.com/tnxrun/tnx/plugins/render/hud"
)

// A Theme is a look. Every length follows from Size.
type Theme struct {
	// Font is nil for the built-in one. Size is its size, or 0 for a thirtieth of the screen's height.
	Font *hud.Font
	Size float64
	// Rounding is the radius of a widget's corners, in font sizes.
	Rounding float64
	// Accent marks the focus and the values, and Shade covers the game behind a menu.
	Text, Panel, Widget, Accent, Shade color.NRGBA
	// A skin that has an image takes the place of a colour.
	PanelSkin, WidgetSkin hud.Skin
}

// DefaultTheme returns a dark one.
func DefaultTheme() Theme {
	return Theme{
		Rounding: 0.3, Text: color.NRGBA{0xee, 0xf1, 0xf7, 0xff}, Panel: color.NRGBA{0x1b, 0x20, 0x2c, 0xff},
		Widget: color.NRGBA{0x2e, 0x36, 0x49, 0xff}, Accent: color.NRGBA{0x5b, 0xa2, 0xff, 0xff}, Shade: color.NRGBA{0x05, 0x07, 0x0c, 0x90},
	}
}

func (t Theme) sized(screenHeight float64) Theme {
	const least = 8
	if t.Size <= 0 {
		t.Size = max(math.Round(screenHeight/30), least)
	}
	return t
}

func (t *Theme) row() float64    { return 1.8 * t.Size }
func (t *Theme) gap() float64    { return t.Size / 3 }
func (t *Theme) radius() float64 { return t.Rounding * t.Size }

func (t *Theme) style(wrap float64) hud.TextStyle {
	return hud.TextStyle{Font: t.Font, Size: t.Size, Wrap: wrap}
}

// inset returns the part of a widget's box that its text may take.
func (t *Theme) inset(b hud.Box) hud.Box {
	margin := min(t.Size/2, b.Width/8)
	return hud.Box{X: b.X + margin, Y: b.Y, Width: b.Width - 2*margin, Height: b.Height}
}

// mix goes part of the way from one colour to another.
func mix(from, to color.NRGBA, part float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*part + 0.5) }
	return color.NRGBA{channel(from.R, to.R), channel(from.G, to.G), channel(from.B, to.B), channel(from.A, to.A)}
}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A) * opacity)
	return c
}
