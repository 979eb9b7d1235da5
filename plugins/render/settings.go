package render

import (
	"image/color"
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// Settings holds the [window] table, in which a later mod's key wins.
type Settings struct {
	Title string
	// Width and Height are the HUD's virtual pixels, and the size at which a window opens.
	Width, Height int
	Fullscreen    bool
	Background    color.NRGBA
	// Smooth blends between the pixels of textures, which pixel art does not want.
	Smooth bool
}

const minSide, maxSide = 16, 4096

var defaultSettings = Settings{Width: 1280, Height: 720, Background: color.NRGBA{R: 0x14, G: 0x17, B: 0x1f, A: 0xff}, Smooth: true}

func (s *Settings) read(table framework.Node) {
	keys := table.Fields("[window]", "title", "width", "height", "fullscreen", "background", "smooth")
	if title, ok := keys["title"].Text(); ok {
		s.Title = title
	}
	for _, side := range []struct {
		framework.Node
		to *int
	}{{keys["width"], &s.Width}, {keys["height"], &s.Height}} {
		if pixels, ok := side.Number(minSide, maxSide); ok && pixels != math.Floor(pixels) {
			side.Report(diag.Errorf(diag.Pos{}, "%s must be a whole number of pixels, not %v", side.Key(), pixels))
		} else if ok {
			*side.to = int(pixels)
		}
	}
	if on, ok := keys["fullscreen"].Bool(); ok {
		s.Fullscreen = on
	}
	if on, ok := keys["smooth"].Bool(); ok {
		s.Smooth = on
	}
	if node := keys["background"]; node.Value() != nil {
		if c, ok := tomlColor(node.Value()); ok {
			s.Background = c
		} else {
			node.Report(diag.Errorf(diag.Pos{}, "background must be a colour").WithHint(`write "#203040", or red, green and blue from 0 to 1: [0.1, 0.2, 0.25]`))
		}
	}
}

// defaultTitle names an untitled game after the first mod that was asked for.
func (s *Settings) defaultTitle(game *schema.Game) {
	for _, m := range game.Mods {
		if s.Title == "" && m.Named {
			s.Title = m.Name
		}
	}
	s.Title = diag.Printable(s.Title[:min(len(s.Title), 256)])
}

func settingsSchema() map[string]any {
	key := func(kind any, description string) map[string]any {
		return map[string]any{"type": kind, "description": description}
	}
	return map[string]any{"type": "object", "description": "how the game is shown", "additionalProperties": false, "properties": map[string]any{
		"title":      key("string", "the window's title"),
		"width":      key("integer", "the HUD's virtual pixels across, and the window's at first"),
		"height":     key("integer", "the HUD's virtual pixels down, and the window's at first"),
		"fullscreen": key("boolean", "whether the window starts full screen"),
		"background": key([]string{"string", "array"}, `"#rrggbb", or red, green and blue from 0 to 1`),
		"smooth":     key("boolean", "whether to blend between the pixels of textures; false for pixel art"),
	}}
}
