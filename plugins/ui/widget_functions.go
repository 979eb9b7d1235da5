package ui

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/render/hud"
)

// text reads a text that is to be shown, and charges for it.
func (p *Plugin) text(c *framework.Call, o *args.Options, v state.Value) string {
	text := render.ReadText(o, v)
	p.spendText(c, o, len(text))
	return text
}

func (p *Plugin) spendText(c *framework.Call, o *args.Options, bytes int) {
	c.Charge(bytes)
	p.used.textBytes += bytes
	if p.used.textBytes > maxTextBytes {
		o.Report(diag.Errorf(diag.Pos{}, "an update's widgets may have at most %d bytes of text", maxTextBytes))
	}
}

// readWidget reads a widget's options and its text, and sets whether it is disabled.
func (p *Plugin) readWidget(c *framework.Call, at int, example string, keys ...string) (*args.Options, string) {
	o := args.ReadOptions(c.Arg(at), example, append(keys, "disabled")...)
	p.ui.Disabled = o.Bool("disabled", false)
	return o, p.text(c, o, c.Arg(0))
}

// value returns the argument that is a widget's value, which may be nil.
func value(c *framework.Call, o *args.Options, kind state.Kind) state.Value {
	v := c.Arg(1)
	if v.Kind() != kind && v.Kind() != state.KindNil {
		o.Fail("the value must be a %s, not %s", kind, args.Describe(v))
	}
	return v
}

// place reads a title and options, or options alone.
func (p *Plugin) place(c *framework.Call, anchor hud.Anchor, example string) (title string, place Place, err error) {
	name, options := c.Arg(0), c.Arg(1)
	if name.Table() != nil && options.Kind() == state.KindNil {
		name, options = options, name
	}
	o := args.ReadOptions(options, example, "anchor", "x", "y", "width")
	if name.Kind() != state.KindNil {
		title = p.text(c, o, name)
	}
	place = Place{Anchor: new(render.ReadAnchor(o, anchor)), Width: o.Number("width", 0, 0, maxPixels)}
	if o.Get("x").Kind() != state.KindNil || o.Get("y").Kind() != state.KindNil {
		o.Require("x", "y")
		place.At = &hud.Point{X: o.Coordinate("x"), Y: o.Coordinate("y")}
	}
	if o.Err() == nil {
		p.used.owner = c.Mod
	}
	return title, place, o.Err()
}

func (p *Plugin) menu(c *framework.Call) (state.Value, error) {
	title, place, err := p.place(c, hud.Anchor{X: 0.5, Y: 0.5}, `self.open = tnx.ui.menu("Paused", { width = 400 })`)
	return state.Bool(err == nil && p.ui.Menu(title, place)), err
}

func (p *Plugin) panel(c *framework.Call) (state.Value, error) {
	title, place, err := p.place(c, hud.Anchor{}, `tnx.ui.panel("Build", { anchor = "bottom_left" })`)
	if err == nil {
		p.ui.Panel(title, place)
	}
	return state.Value{}, err
}

func (p *Plugin) row(c *framework.Call) (state.Value, error) {
	o := args.ReadOptions(state.Value{}, "tnx.ui.row(2)")
	if n := c.Arg(0).Number(); n >= 1 && n <= maxWidgets && n == float64(int(n)) {
		p.ui.Row(int(n))
	} else {
		o.Fail("the columns must be a whole number from 1 to %d, not %s", maxWidgets, args.Describe(c.Arg(0)))
	}
	return state.Value{}, o.Err()
}

func (p *Plugin) label(c *framework.Call) (state.Value, error) {
	o, text := p.readWidget(c, 1, `tnx.ui.label("Choose a level")`)
	if o.Err() == nil {
		p.ui.Label(text)
	}
	return state.Value{}, o.Err()
}

func (p *Plugin) button(c *framework.Call) (state.Value, error) {
	o, text := p.readWidget(c, 1, `if tnx.ui.button("Resume") then self.open = false end`)
	return state.Bool(o.Err() == nil && p.ui.Button(text)), o.Err()
}

func (p *Plugin) toggle(c *framework.Call) (state.Value, error) {
	o, text := p.readWidget(c, 2, `self.hints = tnx.ui.toggle("Hints", self.hints)`)
	on := value(c, o, state.KindBool).Bool()
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	changed := p.ui.Toggle(text, &on)
	return c.Results(state.Bool(on), state.Bool(changed)), nil
}

func (p *Plugin) slider(c *framework.Call) (state.Value, error) {
	const most = 1e15
	o, text := p.readWidget(c, 2, `self.speed = tnx.ui.slider("Speed", self.speed, { min = 1, max = 5, step = 1 })`, "min", "max", "step")
	r := Range{o.Number("min", 0, -most, most), o.Number("max", 1, -most, most), o.Number("step", 0, 0, most)}
	number := r.Min
	if c.Arg(1).Kind() != state.KindNil {
		number = o.Finite("the value", c.Arg(1))
	}
	if r.Min > r.Max {
		o.Fail("min must not be above max, and %v is above %v", r.Min, r.Max)
	}
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	changed := p.ui.Slider(text, &number, r)
	return c.Results(state.Number(number), state.Bool(changed)), nil
}

func (p *Plugin) list(c *framework.Call) (state.Value, error) {
	const mostRows = 100
	o := args.ReadOptions(c.Arg(2), `self.level, chosen = tnx.ui.list({ "Meadow", "Caves" }, self.level, { rows = 5 })`, "rows", "disabled")
	p.ui.Disabled = o.Bool("disabled", false)
	var items []string
	switch t := c.Arg(0).Table(); {
	case t == nil:
		o.Fail("the items must be a list, not %s", args.Describe(c.Arg(0)))
	case t.Size() > maxItems:
		o.Fail("a list may have at most %d items", maxItems)
	default:
		items = readItems(o, t)
	}
	index := -1
	if n := value(c, o, state.KindNumber).Number(); n >= 1 && n <= maxItems {
		index = int(n) - 1
	}
	rows := int(o.Whole("rows", float64(min(max(len(items), 1), 6)), 1, mostRows))
	p.spendText(c, o, mostShown(items, rows))
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	c.Charge(len(items) + rows*widgetCost)
	chosen := p.ui.List(items, &index, rows)
	return c.Results(state.Number(float64(index+1)), state.Bool(chosen)), nil
}

func readItems(o *args.Options, list *state.Table) (items []string) {
	const longest = 1000
	for i := 1; i <= list.Size() && o.Err() == nil; i++ {
		switch item := list.Get(state.Number(float64(i))); {
		case item.Kind() == state.KindNil:
			o.Fail("the items must be a list with no gaps or other keys, and item %d is nil", i)
		case item.Kind() != state.KindString && item.Kind() != state.KindNumber:
			o.Fail("item %d must be a string or a number, not %s", i, args.Describe(item))
		case len(item.Text()) > longest:
			o.Fail("item %d has more than %d bytes", i, longest)
		default:
			items = append(items, render.ReadText(o, item))
		}
	}
	return items
}

// mostShown bounds the bytes of text that a list draws, wherever it is scrolled to. An empty row counts as one.
func mostShown(items []string, rows int) int {
	total, longest := 0, 0
	for _, item := range items {
		total, longest = total+max(len(item), 1), max(longest, len(item), 1)
	}
	return min(total, rows*longest)
}

func (p *Plugin) field(c *framework.Call) (state.Value, error) {
	const usual, most = 100, 10_000
	o, text := p.readWidget(c, 2, `self.name, entered = tnx.ui.field("Name", self.name, { max = 16 })`, "max")
	typed, longest := "", int(o.Whole("max", usual, 1, most))
	if v := value(c, o, state.KindString); v.Kind() == state.KindString {
		typed = p.text(c, o, v)
	}
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	entered := p.ui.Field(text, &typed, longest)
	return c.Results(state.String(typed), state.Bool(entered)), nil
}
