package render

import (
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/render/hud"
)

const (
	maxItems, maxTextBytes = 10_000, 100_000
	defaultSize            = 24
	maxPixels              = 1 << 20
)

var anchors = map[string]hud.Anchor{
	"top_left": {}, "top": {X: 0.5}, "top_right": {X: 1},
	"left": {Y: 0.5}, "center": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
	"bottom_left": {Y: 1}, "bottom": {X: 0.5, Y: 1}, "bottom_right": {X: 1, Y: 1},
}

// style returns the options that every item has.
func style(o *args.Options) (anchor hud.Anchor, c color.NRGBA) {
	var ok bool
	c = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
	if v := o.Get("color"); v.Kind() != state.KindNil {
		c, ok = scriptColor(v)
		if !ok {
			o.Fail(`color must be "#rrggbb", "#rrggbbaa" or { r, g, b [, a] } from 0 to 1, not %s`, args.Describe(v))
		}
	}
	if v := o.Get("anchor"); v.Kind() != state.KindNil {
		anchor, ok = anchors[v.Text()]
		if !ok {
			o.Report(diag.Errorf(diag.Pos{}, "there is no anchor %s", args.Describe(v)).WithHint(diag.Suggest(v.Text(), slices.Sorted(maps.Keys(anchors)))))
		}
	}
	return anchor, c
}

// add places an item at a call's x and y, which are the arguments from first on.
func (p *Plugin) add(c *framework.Call, o *args.Options, first int, item *hud.Item) (state.Value, error) {
	var anchor hud.Anchor
	anchor, item.Color = style(o)
	x, y := o.Finite("x", c.Arg(first)), o.Finite("y", c.Arg(first+1))
	if len(p.list) == maxItems {
		o.Report(diag.Errorf(diag.Pos{}, "a HUD may have at most %d items", maxItems).WithHint("draw many things as entities"))
	}
	if o.Err() == nil {
		p.list = append(p.list, item.At(x, y, anchor))
	}
	return state.Value{}, o.Err()
}

// label returns the first argument as an item.
func (p *Plugin) label(c *framework.Call, o *args.Options) hud.Item {
	text := c.Arg(0).Text()
	switch v := c.Arg(0); v.Kind() {
	case state.KindString:
	case state.KindNumber:
		text = numberText(v.Number())
	default:
		o.Fail("the text must be a string or a number, not %s", args.Describe(v))
	}
	p.textBytes += len(text)
	if p.textBytes > maxTextBytes {
		o.Report(diag.Errorf(diag.Pos{}, "a HUD may draw and measure at most %d bytes of text", maxTextBytes))
		return hud.Item{}
	}
	return hud.Text(text, o.Number("size", defaultSize, 0, maxSide), color.NRGBA{})
}

// numberText writes a number as Lua does. Most are whole, which is much less work.
func numberText(n float64) string {
	if math.Abs(n) < 1e14 && n == math.Trunc(n) {
		return strconv.FormatInt(int64(n), 10)
	}
	return strconv.FormatFloat(n, 'g', 14, 64)
}

func (p *Plugin) text(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(3), `tnx.hud.text("Score", 20, 20, { size = 32, anchor = "top_left" })`, "anchor", "color", "size")
	item := p.label(&c, o)
	return p.add(&c, o, 1, &item)
}

func (p *Plugin) measure(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(1), `local width, height = tnx.hud.measure("Score", { size = 32 })`, "anchor", "color", "size")
	item := p.label(&c, o)
	return results(c, item.Width, item.Height), o.Err()
}

func (p *Plugin) rect(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(4), `tnx.hud.rect(20, 20, 200, 10, { color = "#ff4040" })`, "anchor", "color")
	return p.add(&c, o, 0, &hud.Item{Width: max(o.Finite("the width", c.Arg(2)), 0), Height: max(o.Finite("the height", c.Arg(3)), 0)})
}

func (p *Plugin) image(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(3), `tnx.hud.image("heart.png", 20, 20, { size = 32 })`, "anchor", "color", "size", "width", "height", "frame", "columns", "rows")
	if c.Arg(0).Kind() != state.KindString {
		o.Fail("the path must be a string, not %s", args.Describe(c.Arg(0)))
		return state.Value{}, o.Err()
	}
	img, err := p.images.Find(c.Mod, c.Arg(0).Text())
	if err != nil {
		return state.Value{}, err
	}
	p.logAssetWarnings()
	size := img.Rect.Size()
	columns, rows := int(o.Whole("columns", 1, 1, float64(size.X))), int(o.Whole("rows", 1, 1, float64(size.Y)))
	frame := int(o.Whole("frame", 0, -1<<31, 1<<31))%(columns*rows) + columns*rows
	x, y := frame%columns, frame/columns%rows
	item := hud.Item{Image: img.RGBA, Cell: image.Rect(x*size.X/columns, y*size.Y/rows, (x+1)*size.X/columns, (y+1)*size.Y/rows)}
	aspect := float64(item.Cell.Dx()) / float64(item.Cell.Dy())
	item.Height = o.Number("width", float64(item.Cell.Dx()), 0, maxPixels) / aspect
	item.Height = o.Number("height", o.Number("size", item.Height, 0, maxPixels), 0, maxPixels)
	item.Width = o.Number("width", item.Height*aspect, 0, maxPixels)
	return p.add(&c, o, 1, &item)
}
