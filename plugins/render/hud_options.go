package render

import (
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/render/hud"
)

// These read what scripts give to tnx.hud, and let another plugin's functions take the same.

// AnchorType describes the option anchor to editors.
const AnchorType = `"top_left"|"top"|"top_right"|"left"|"center"|"right"|"bottom_left"|"bottom"|"bottom_right"`

var fontFormat = asset.Format[*hud.Font]{Noun: "font", Extensions: []string{".ttf", ".otf", ".ttc"}, Decode: hud.ParseFont}

// ReadAnchor returns the option anchor.
func ReadAnchor(o *args.Options, fallback hud.Anchor) hud.Anchor {
	v := o.Get("anchor")
	if v.Kind() == state.KindNil {
		return fallback
	}
	anchor, ok := anchors[v.Text()]
	if !ok {
		o.Report(diag.Errorf(diag.Pos{}, "there is no anchor %s", args.Describe(v)).WithHint(diag.Suggest(v.Text(), slices.Sorted(maps.Keys(anchors)))))
	}
	return anchor
}

// ReadColor returns an option that is a colour.
func ReadColor(o *args.Options, key string, fallback color.NRGBA) color.NRGBA {
	v := o.Get(key)
	if v.Kind() == state.KindNil {
		return fallback
	}
	c, ok := scriptColor(v)
	if !ok {
		o.Fail(`%s must be "#rrggbb", "#rrggbbaa" or { r, g, b [, a] } from 0 to 1, not %s`, key, args.Describe(v))
	}
	return c
}

// ReadText returns a string, or a number as Lua writes it.
func ReadText(o *args.Options, v state.Value) string {
	switch v.Kind() {
	case state.KindString:
	case state.KindNumber:
		return numberText(v.Number())
	default:
		o.Fail("the text must be a string or a number, not %s", args.Describe(v))
	}
	return v.Text()
}

// ReadFont returns the font whose path is the option font. An empty path gives nil, which is the built-in one.
func (p *Plugin) ReadFont(c *framework.Call, o *args.Options, fallback *hud.Font) *hud.Font {
	switch v := o.Get("font"); {
	case v.Kind() == state.KindNil:
		return fallback
	case v.Kind() != state.KindString:
		o.Fail("font must be the path of a TTF or OTF file, not %s", args.Describe(v))
	case v.Text() != "":
		font, err := p.fonts.Find(c.Mod, v.Text())
		if err != nil {
			o.Report(diag.From(err))
		} else if p.usedFonts[font] == "" {
			p.usedFonts[font] = v.Text()
		}
		return font
	}
	return nil
}

// logFontFaults tells of what has gone wrong with fonts since they were loaded.
func (p *Plugin) logFontFaults() {
	for font, path := range p.usedFonts {
		if err := font.Fault(); err != nil {
			p.app.Log().Warn().Str("font", path).Msg(err.Error())
		}
	}
}

// ReadSkin returns the image at a path, cut in nine by the options border and scale.
func (p *Plugin) ReadSkin(c *framework.Call, o *args.Options, path state.Value) hud.Skin {
	if path.Kind() != state.KindString {
		o.Fail("the path must be a string, not %s", args.Describe(path))
		return hud.Skin{}
	}
	img, err := p.images.Find(c.Mod, path.Text())
	if err != nil {
		o.Report(diag.From(err))
		return hud.Skin{}
	}
	p.logAssetWarnings()
	size, given := img.Rect.Size(), o.Get("border")
	skin := hud.Skin{Image: img.RGBA, Border: [4]int{size.X / 3, size.Y / 3, size.X / 3, size.Y / 3}, Scale: o.Number("scale", 1, 0, maxSide)}
	for i := 0; i < len(skin.Border) && given.Kind() != state.KindNil; i++ {
		v := given
		if t := given.Table(); t != nil && t.Size() == len(skin.Border) {
			v = t.Get(state.Number(float64(i + 1)))
		}
		if n := v.Number(); v.Kind() == state.KindNumber && n >= 0 && n <= maxPixels && n == math.Floor(n) {
			skin.Border[i] = int(n)
		} else {
			o.Fail("border must be a whole number of the image's pixels, or a list of four: left, top, right and bottom")
		}
	}
	if b := skin.Border; b[0]+b[2] >= size.X || b[1]+b[3] >= size.Y {
		o.Report(diag.Errorf(diag.Pos{}, "the borders leave no middle to stretch, in an image of %d × %d pixels", size.X, size.Y).
			WithHint("border is in the image's own pixels: make it larger on the screen with scale"))
	}
	return skin
}
