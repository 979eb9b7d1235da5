package render

import (
	"image"
	"image/color"
	"math"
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

var white = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}

var alignments = map[string]float64{"left": 0, "center": 0.5, "right": 1}

var textOptions = []string{"anchor", "color", "size", "font", "wrap", "align"}

// add places an item at a call's x and y, which are the arguments from first on.
func (p *Plugin) add(c *framework.Call, o *args.Options, first int, item *hud.Item) (state.Value, error) {
	item.Color = ReadColor(o, "color", white)
	anchor := ReadAnchor(o, hud.Anchor{})
	return p.push(c, o, item.At(o.Finite("x", c.Arg(first)), o.Finite("y", c.Arg(first+1)), anchor))
}

// push adds an item that is in its place.
func (p *Plugin) push(c *framework.Call, o *args.Options, item hud.Item) (state.Value, error) {
	if len(p.list) == maxItems {
		o.Report(diag.Errorf(diag.Pos{}, "a HUD may have at most %d items", maxItems).WithHint("draw many things as entities"))
	}
	if stack := p.clips.of(c); len(stack) > 0 {
		item.Clip = stack[len(stack)-1]
	}
	if o.Err() == nil {
		p.list = append(p.list, item)
	}
	return state.Value{}, o.Err()
}

// label returns the first argument as an item. Only one with a font or a width is shaped.
func (p *Plugin) label(c *framework.Call, o *args.Options) hud.Item {
	text := ReadText(o, c.Arg(0))
	p.textBytes += len(text)
	if p.textBytes > maxTextBytes {
		o.Report(diag.Errorf(diag.Pos{}, "a HUD may draw and measure at most %d bytes of text", maxTextBytes))
		return hud.Item{}
	}
	style := hud.TextStyle{Size: o.Number("size", defaultSize, 0, maxSide), Font: p.ReadFont(c, o, nil), Wrap: o.Number("wrap", 0, 0, maxPixels)}
	if style.Font == nil && style.Wrap == 0 {
		return hud.Text(text, style.Size, color.NRGBA{})
	}
	c.Charge(len(text))
	return style.Text(text, color.NRGBA{})
}

// numberText writes a number as Lua does. Most are whole, which is much less work.
func numberText(n float64) string {
	if math.Abs(n) < 1e14 && n == math.Trunc(n) {
		return strconv.FormatInt(int64(n), 10)
	}
	return strconv.FormatFloat(n, 'g', 14, 64)
}

func (p *Plugin) text(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(3), `tnx.hud.text("Score", 20, 20, { size = 32, anchor = "top_left" })`, textOptions...)
	item, given := p.label(&c, o), o.Get("align")
	if given.Kind() == state.KindNil {
		return p.add(&c, o, 1, &item)
	}
	align, ok := alignments[given.Text()]
	if !ok {
		o.Fail(`align must be "left", "center" or "right", not %s`, args.Describe(given))
	}
	if _, err := p.add(&c, o, 1, &item); err != nil {
		return state.Value{}, err
	}
	p.list[len(p.list)-1].Align = align
	return state.Value{}, nil
}

func (p *Plugin) measure(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(1), `local width, height = tnx.hud.measure("Score", { size = 32 })`, textOptions...)
	item := p.label(&c, o)
	return c.Results(state.Number(item.Width), state.Number(item.Height)), o.Err()
}

func (p *Plugin) rect(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(4), `tnx.hud.rect(20, 20, 200, 10, { color = "#ff4040" })`, "anchor", "color", "radius", "thickness")
	box := size(&c, o, 2)
	item := hud.Item{Width: box.Width, Height: box.Height}
	if radius, edge := o.Number("radius", 0, 0, maxPixels), thickness(o, 0); radius > 0 || edge > 0 {
		p.spendBox(o, box.Width, box.Height)
		item = hud.Rounded(box, radius, edge, white)
	}
	return p.add(&c, o, 0, &item)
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
