package ui

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/render/hud"
)

const (
	// The limits on what one update adds.
	maxPanels, maxWidgets, maxTextBytes, maxItems = 100, 1000, 100_000, 10_000
	maxPixels                                     = 1 << 20
	// widgetCost prices a call in instructions, besides one for each byte of its text.
	widgetCost = 100
)

// usage is what the scripts have added in this update.
type usage struct {
	// owner is the mod that began the last panel.
	owner     *schema.Mod
	textBytes int
}

func (p *Plugin) functions() []framework.Function {
	text, title := framework.Param{Name: "text", Type: "string|number"}, framework.Param{Name: "title", Type: "string", Optional: true}
	value := func(of string) framework.Param { return framework.Param{Name: "value", Type: of + "?"} }
	options := func(more string) framework.Param {
		return framework.Param{Name: "opts", Type: "{ disabled?: boolean" + more + " }", Optional: true}
	}
	place := framework.Param{Name: "opts", Type: "{ anchor?: " + render.AnchorType + ", x?: number, y?: number, width?: number }", Optional: true}
	const color = "?: string|table, "
	return []framework.Function{
		p.adder("menu", p.menu, "boolean", "Begins a menu, which takes the mouse and the keys that work it. Returns false when the player asks to go back.", title, place),
		p.adder("panel", p.panel, "", "Begins a panel, which takes only the clicks that land on it.", title, place),
		p.adder("row", p.row, "", "Puts the next widgets side by side.", framework.Param{Name: "columns", Type: "integer"}),
		p.adder("label", p.label, "", "Adds text, which wraps.", text, options("")),
		p.adder("button", p.button, "boolean", "Adds a button, and reports whether it has been pressed.", text, options("")),
		p.adder("toggle", p.toggle, "boolean, boolean", "Adds a switch. Returns its value, and whether the player has changed it.", text, value("boolean"), options("")),
		p.adder("slider", p.slider, "number, boolean", "Adds a slider. Returns its value, and whether the player has moved it.",
			text, value("number"), options(", min?: number, max?: number, step?: number")),
		p.adder("list", p.list, "integer, boolean", "Adds a list that scrolls. Returns the selected index, or 0, and whether the player has chosen it.",
			framework.Param{Name: "items", Type: "(string|number)[]"}, value("integer"), options(", rows?: integer")),
		p.adder("field", p.field, "string, boolean", "Adds a line of text to type in. Returns it, and whether the player has pressed Enter.",
			text, value("string"), options(", max?: integer")),
		{
			Name: "ui.hovered", Returns: "boolean", Doc: "Reports whether a click would now go to a menu or a panel, and not to the game.",
			Run: func(framework.Call) (state.Value, error) { return state.Bool(p.ui.HasPointer()), nil },
		}, {
			Name: "ui.theme", Run: p.theme, Cost: widgetCost, Doc: "Changes the look of the menus and panels that follow. What is left out stays as it was.",
			Params: []framework.Param{{Name: "theme", Optional: true, Type: "{ font?: string, size?: number, rounding?: number, text" + color + "panel" + color + "widget" + color +
				"accent" + color + "shade" + color + "panel_image?: string, widget_image?: string, border?: number|number[], scale?: number }"}},
		},
	}
}

// adder returns a function that adds to the update. Its errors come before it has added anything.
func (p *Plugin) adder(name string, run func(*framework.Call) (state.Value, error), returns, doc string, params ...framework.Param) framework.Function {
	begins := name == "menu" || name == "panel"
	return framework.Function{
		Name: "ui." + name, Doc: doc, Params: params, Returns: returns, Cost: widgetCost,
		Unpack: name == "toggle" || name == "slider" || name == "list" || name == "field",
		Run: func(c framework.Call) (state.Value, error) {
			switch {
			case c.ReadOnly || !p.updating:
				return state.Value{}, diag.Errorf(diag.Pos{}, "tnx.ui.%s can only be called from the client script's update", name).
					WithHint("call it in every update for as long as it is to show: it draws itself")
			case !begins && p.used.owner != c.Mod:
				return state.Value{}, diag.Errorf(diag.Pos{}, "tnx.ui.%s needs a menu or a panel to go in", name).WithHint(`call tnx.ui.menu("Title") or tnx.ui.panel() first`)
			case begins && len(p.ui.next.panels) == maxPanels || len(p.ui.next.widgets) == maxWidgets:
				return state.Value{}, diag.Errorf(diag.Pos{}, "an update may add at most %d menus and panels, and %d widgets", maxPanels, maxWidgets).WithHint("show many things with tnx.ui.list")
			}
			return run(&c)
		},
	}
}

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

// open reads a widget's options and its text, and sets whether it is disabled.
func (p *Plugin) open(c *framework.Call, at int, example string, keys ...string) (*args.Options, string) {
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
	o, text := p.open(c, 1, `tnx.ui.label("Choose a level")`)
	if o.Err() == nil {
		p.ui.Label(text)
	}
	return state.Value{}, o.Err()
}

func (p *Plugin) button(c *framework.Call) (state.Value, error) {
	o, text := p.open(c, 1, `if tnx.ui.button("Resume") then self.open = false end`)
	return state.Bool(o.Err() == nil && p.ui.Button(text)), o.Err()
}

func (p *Plugin) toggle(c *framework.Call) (state.Value, error) {
	o, text := p.open(c, 2, `self.hints = tnx.ui.toggle("Hints", self.hints)`)
	on := value(c, o, state.KindBool).Bool()
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	changed := p.ui.Toggle(text, &on)
	return c.Results(state.Bool(on), state.Bool(changed)), nil
}

func (p *Plugin) slider(c *framework.Call) (state.Value, error) {
	const most = 1e15
	o, text := p.open(c, 2, `self.speed = tnx.ui.slider("Speed", self.speed, { min = 1, max = 5, step = 1 })`, "min", "max", "step")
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
	o, text := p.open(c, 2, `self.name, entered = tnx.ui.field("Name", self.name, { max = 16 })`, "max")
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

func (p *Plugin) theme(c framework.Call) (state.Value, error) {
	const largest = 1000
	o := args.ReadOptions(c.Arg(0), `tnx.ui.theme{ font = "fonts/title.ttf", accent = "#ffb030" }`,
		"font", "size", "rounding", "text", "panel", "widget", "accent", "shade", "panel_image", "widget_image", "border", "scale")
	t := p.ui.Theme
	if c.Arg(0).Kind() == state.KindNil {
		t = DefaultTheme()
	}
	t.Font, t.Size, t.Rounding = p.render.ReadFont(&c, o, t.Font), o.Number("size", t.Size, 1, largest), o.Number("rounding", t.Rounding, 0, 1)
	t.Text, t.Panel, t.Widget = render.ReadColor(o, "text", t.Text), render.ReadColor(o, "panel", t.Panel), render.ReadColor(o, "widget", t.Widget)
	t.Accent, t.Shade = render.ReadColor(o, "accent", t.Accent), render.ReadColor(o, "shade", t.Shade)
	t.PanelSkin, t.WidgetSkin = p.readSkin(&c, o, "panel_image", t.PanelSkin), p.readSkin(&c, o, "widget_image", t.WidgetSkin)
	has := func(key string) bool { return o.Get(key).Kind() != state.KindNil }
	if (has("border") || has("scale")) && !has("panel_image") && !has("widget_image") {
		o.Report(diag.Errorf(diag.Pos{}, "border and scale need a panel_image or a widget_image in the same call").WithHint("to make the widgets larger, set size"))
	}
	if o.Err() == nil {
		p.ui.Theme = t
	}
	return state.Value{}, o.Err()
}

// readSkin returns the image of an option. An empty path gives none, and so brings the colour back.
func (p *Plugin) readSkin(c *framework.Call, o *args.Options, key string, fallback hud.Skin) hud.Skin {
	switch path := o.Get(key); path {
	case state.Value{}:
		return fallback
	case state.String(""):
		return hud.Skin{}
	default:
		return p.render.ReadSkin(c, o, path)
	}
}
