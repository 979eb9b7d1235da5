package ui

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/render/hud"
)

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
