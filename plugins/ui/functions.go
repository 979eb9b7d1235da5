package ui

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/render"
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
