package render

import (
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// hudCost prices a call in instructions.
const hudCost = 50

func numberParams(names ...string) (params []framework.Param) {
	for _, name := range names {
		params = append(params, framework.Param{Name: name, Type: "number"})
	}
	return params
}

func (p *Plugin) functions() []framework.Function {
	const look, lettering = "{ anchor?: " + AnchorType + ", color?: string|table", `, size?: number, font?: string, wrap?: number, align?: "left"|"center"|"right"`
	options := func(more string) framework.Param {
		return framework.Param{Name: "opts", Type: look + more + " }", Optional: true}
	}
	text, at := framework.Param{Name: "text", Type: "string|number"}, numberParams("x", "y")
	functions := []framework.Function{{
		Name: "hud.text", Run: p.text, Purity: framework.Pure, Doc: "Draws text, in virtual pixels from the top left.",
		Params: []framework.Param{text, at[0], at[1], options(lettering)},
	}, {
		Name: "hud.rect", Run: p.rect, Purity: framework.Pure, Doc: "Fills a rectangle.", Params: append(numberParams("x", "y", "width", "height"), options(", radius?: number, thickness?: number")),
	}, {
		Name: "hud.image", Run: p.image, Purity: framework.Pure, Doc: "Draws an image of the mod, or one frame of it.",
		Params: []framework.Param{
			{Name: "path", Type: "string"}, at[0], at[1], options(", size?: number, width?: number, height?: number, frame?: number, columns?: number, rows?: number"),
		},
	}, {
		Name: "hud.measure", Run: p.measure, Purity: framework.Pure, Unpack: true, Doc: "Returns the width and the height that a text would have.",
		Params: []framework.Param{text, options(lettering)}, Returns: "number, number",
	}, {
		Name: "hud.project", Run: p.project, Purity: framework.Pure, Unpack: true, Doc: "Returns where a point of the world is on the HUD, or nil if it is behind the camera.",
		Params: numberParams("x", "y", "z"), Returns: "number?, number",
	}, {
		Name: "hud.size", Unpack: true, Doc: "Returns the HUD's width and height in virtual pixels.", Returns: "number, number",
		Run: func(c framework.Call) (state.Value, error) {
			return c.Results(state.Number(float64(p.settings.Width)), state.Number(float64(p.settings.Height))), nil
		},
	}}
	return onlyInDraw(functions)
}

// onlyInDraw gives the functions of the HUD their cost, and their check of the caller.
func onlyInDraw(functions []framework.Function) []framework.Function {
	for i, f := range functions {
		functions[i].Cost, functions[i].Run = hudCost, func(c framework.Call) (state.Value, error) {
			if !c.ReadOnly && (!c.Client || f.Name != "hud.size") {
				return state.Value{}, diag.Errorf(diag.Pos{}, "tnx.%s can only be called from draw", f.Name).
					WithHint("keep what is to be shown in tnx.state, and draw it in the main script's draw hook")
			}
			return f.Run(c)
		}
	}
	return functions
}

func (p *Plugin) project(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(state.Value{}, "local x, y = tnx.hud.project(p.PosX, p.PosY, p.PosZ)")
	point := geom.Vec{X: o.Finite("x", c.Arg(0)), Y: o.Finite("y", c.Arg(1))}
	if z := c.Arg(2); z.Kind() != state.KindNil {
		point.Z = o.Finite("z", z)
	}
	x, y, seen := p.projection().Project(point)
	if !seen {
		return state.Value{}, o.Err()
	}
	return c.Results(state.Number(x*float64(p.settings.Width)), state.Number(y*float64(p.settings.Height))), o.Err()
}

// projection returns the camera's matrix. A draw hook cannot move the camera, so it is found once for a HUD.
func (p *Plugin) projection() *scene.Projection {
	if p.view != nil {
		return p.view
	}
	view := new(p.scene.CameraNow().Projection())
	if p.drawing {
		p.view = view
	}
	return view
}

// Driver returns the function with which a mod's test reads the HUD.
func (p *Plugin) Driver() []framework.Function {
	return []framework.Function{{
		Name: "camera", Doc: "Returns the view that is in use: x, y, z, its turn and its lens.", Returns: "table", Run: p.getCamera,
	}, {
		Name: "hud", Doc: "Runs the draw hooks, and returns the texts that they drew, a line each.", Returns: "string",
		Run: func(framework.Call) (state.Value, error) {
			list, err := p.HUD()
			var lines []string
			for _, item := range list {
				if item.Text != "" {
					lines = append(lines, item.Text)
				}
			}
			return state.String(strings.Join(lines, "\n")), err
		},
	}}
}
