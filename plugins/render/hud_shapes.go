package render

import (
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/render/hud"
)

const (
	// A shape costs by the length of its outline, so maxOutline bounds that for a HUD, in virtual pixels.
	maxOutline   = 2_000_000
	maxClipDepth = 64
)

// clips is the stack of tnx.hud.clip. It ends with the script that made it.
type clips struct {
	stack  []*hud.Box
	mod    *schema.Mod
	client bool
}

func (s *clips) of(c *framework.Call) []*hud.Box {
	if s.mod != c.Mod || s.client != c.Client {
		*s = clips{mod: c.Mod, client: c.Client}
	}
	return s.stack
}

// shapeFunctions returns those that came with api 2.
func (p *Plugin) shapeFunctions() []framework.Function {
	options := func(more string) framework.Param {
		return framework.Param{Name: "opts", Type: "{ color?: string|table" + more + " }", Optional: true}
	}
	stroke, points := options(", thickness?: number"), framework.Param{Name: "points", Type: "number[]"}
	optional := numberParams("x", "y", "width", "height")
	for i := range optional {
		optional[i].Optional = true
	}
	functions := []framework.Function{{
		Name: "hud.line", Run: p.line, Doc: "Draws a line.", Params: append(numberParams("x1", "y1", "x2", "y2"), stroke),
	}, {
		Name: "hud.circle", Run: p.circle, Doc: "Fills a circle, or with a thickness draws a ring.", Params: append(numberParams("x", "y", "radius"), stroke),
	}, {
		Name: "hud.polygon", Run: p.polygon, Doc: "Fills the polygon { x1, y1, x2, y2, … }, or with a thickness draws its edges.",
		Params: []framework.Param{points, options(", thickness?: number, open?: boolean")},
	}, {
		Name: "hud.panel", Run: p.panel, Doc: "Stretches an image over a rectangle, and keeps the shape of its corners.",
		Params: append([]framework.Param{{Name: "path", Type: "string"}},
			append(numberParams("x", "y", "width", "height"), options(", anchor?: "+AnchorType+", border?: number|number[], scale?: number"))...),
	}, {
		Name: "hud.clip", Run: p.clip, Doc: "Keeps what follows inside a rectangle, until a call with no arguments.", Params: optional,
	}, {
		Name: "hud.unproject", Run: p.toWorld, Unpack: true, Doc: "Returns the point of a plane that is seen at a virtual pixel, or nil. The plane is { z = 0 } by default.",
		Params: append(numberParams("x", "y"), framework.Param{Name: "plane", Type: "{ x?: number, y?: number, z?: number }", Optional: true}), Returns: "number?, number, number",
	}}
	for i := range functions {
		functions[i].Purity = framework.Pure
	}
	return onlyInDraw(functions)
}

func thickness(o *args.Options, fallback float64) float64 {
	return o.Number("thickness", fallback, 0, maxSide)
}

// spend counts a side of a shape. No more than about a screen of it can be seen.
func (p *Plugin) spend(o *args.Options, length float64) {
	p.outline += min(length, float64(p.settings.Width+p.settings.Height)) + 1
	if p.outline > maxOutline {
		o.Report(diag.Errorf(diag.Pos{}, "the outlines of a HUD's shapes may be at most %d pixels long together", maxOutline).WithHint("draw many things as entities"))
	}
}

// spendPath counts the sides between points. A stroke has two edges for each, and goes round its ends.
func (p *Plugin) spendPath(o *args.Options, points []hud.Point, thickness float64) {
	for i, to := range points {
		from := points[(i+len(points)-1)%len(points)]
		p.spend(o, math.Hypot(to.X-from.X, to.Y-from.Y))
		if thickness > 0 {
			p.spend(o, 2*thickness)
		}
	}
}

// spendBox counts a circle or a rounded rectangle.
func (p *Plugin) spendBox(o *args.Options, width, height float64) {
	p.spend(o, 2*width)
	p.spend(o, 2*height)
}

func (p *Plugin) line(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(4), "tnx.hud.line(20, 20, 200, 80, { thickness = 3 })", "color", "thickness")
	points := []hud.Point{{X: o.Finite("x1", c.Arg(0)), Y: o.Finite("y1", c.Arg(1))}, {X: o.Finite("x2", c.Arg(2)), Y: o.Finite("y2", c.Arg(3))}}
	p.spendPath(o, points, thickness(o, 1))
	return p.push(&c, o, hud.Line(points, thickness(o, 1), ReadColor(o, "color", white)))
}

func (p *Plugin) circle(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(3), "tnx.hud.circle(100, 100, 40, { thickness = 3 })", "color", "thickness")
	center, radius := hud.Point{X: o.Finite("x", c.Arg(0)), Y: o.Finite("y", c.Arg(1))}, max(o.Finite("the radius", c.Arg(2)), 0)
	p.spendBox(o, 2*radius, 2*radius)
	return p.push(&c, o, hud.Circle(center, radius, thickness(o, 0), ReadColor(o, "color", white)))
}

func (p *Plugin) polygon(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(1), `tnx.hud.polygon({ 0, 0, 40, 0, 20, 30 }, { color = "#ffd040" })`, "color", "thickness", "open")
	list := c.Arg(0).Table()
	if list == nil || list.Size()%2 != 0 {
		o.Fail("the points must be a list that has an x and then a y for each")
		return state.Value{}, o.Err()
	}
	c.Charge(2 * list.Size())
	points := make([]hud.Point, list.Size()/2)
	for i := range points {
		points[i] = hud.Point{X: o.Finite("each x", list.Get(state.Number(float64(2*i+1)))), Y: o.Finite("each y", list.Get(state.Number(float64(2*i+2))))}
	}
	shape, width := hud.Polygon, thickness(o, 0)
	if o.Bool("open", false) {
		shape, width = hud.Line, thickness(o, 1)
	}
	p.spendPath(o, points, width)
	return p.push(&c, o, shape(points, width, ReadColor(o, "color", white)))
}

// size reads a width and a height, which are the arguments from first on.
func size(c *framework.Call, o *args.Options, first int) hud.Box {
	return hud.Box{Width: max(o.Finite("the width", c.Arg(first)), 0), Height: max(o.Finite("the height", c.Arg(first+1)), 0)}
}

func (p *Plugin) panel(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(5), `tnx.hud.panel("frame.png", 20, 20, 300, 120, { border = 8 })`, "anchor", "color", "border", "scale")
	return p.add(&c, o, 1, new(p.ReadSkin(&c, o, c.Arg(0)).Over(size(&c, o, 3), white)))
}

func (p *Plugin) clip(c framework.Call) (state.Value, error) {
	o, stack := args.ReadOptions(state.Value{}, "tnx.hud.clip(20, 20, 200, 100), and later tnx.hud.clip()"), p.clips.of(&c)
	if len(c.Args) == 0 {
		if len(stack) == 0 {
			o.Fail("there is no clip to end")
		}
		p.clips.stack = stack[:max(len(stack)-1, 0)]
		return state.Value{}, o.Err()
	}
	x, y := o.Finite("x", c.Arg(0)), o.Finite("y", c.Arg(1))
	box := size(&c, o, 2)
	box.X, box.Y = x, y
	if len(stack) == maxClipDepth {
		o.Fail("clips may be nested at most %d deep", maxClipDepth)
	} else if len(stack) > 0 {
		box = box.Intersect(*stack[len(stack)-1])
	}
	if o.Err() == nil {
		p.clips.stack = append(p.clips.stack, &box)
	}
	return state.Value{}, o.Err()
}
