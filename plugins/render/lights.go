package render

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/render/scene"
)

const pointLight = `
# A light that shines all round from its entity's position, and fades to nothing at its range. It casts no shadows.
[component.CPointLight]
tier = "volatile"
group = "render"
[component.CPointLight.fields]
R = { type = "f32", default = 1 }
G = { type = "f32", default = 1 }
B = { type = "f32", default = 1 }
Intensity = { type = "f32", default = 1 }
Range = { type = "f32", default = 10 }
`

// A lightLayer is one source of settings. Each overrides those before it, and is hidden from the code that writes them.
type lightLayer int

const (
	tomlLayer lightLayer = iota
	simulationLayer
	cosmeticLayer
	clientLayer
)

// lights is the lighting of a game that has [lighting].
type lights struct {
	// layers has what each has set, by name. The simulation's and the cosmetic one are the App's state, and so are
	// rolled back and saved as their writers are. The other two are not.
	layers [clientLayer + 1]lightTable
	// background stands in for the colour of the fog.
	background float64
}

// A lightTable is a *state.Table or a localTable.
type lightTable interface {
	Get(key state.Value) state.Value
	Set(key, value state.Value)
}

type localTable map[string]state.Value

func (t localTable) Get(key state.Value) state.Value { return t[key.Text()] }
func (t localTable) Set(key, value state.Value)      { t[key.Text()] = value }

// offerLighting adds [lighting], and with it CPointLight and tnx.lighting.
func (p *Plugin) offerLighting(r *framework.Registry) {
	r.Feature(framework.Feature{
		Table: "lighting", Schema: lightingSchema(), Definitions: pointLight, Names: []string{"CPointLight", "tnx.lighting"},
		Read: func(_ *schema.Mod, table framework.Node) { p.lights.read(table) },
		Enable: func() {
			p.lights = &lights{}
			p.lights.layers[tomlLayer], p.lights.layers[clientLayer] = localTable{}, localTable{}
			for _, f := range p.lights.functions() {
				r.Function(f)
			}
			r.OnLoad(checkLamps)
		},
	})
}

// checkLamps warns of a light that has nowhere to shine from.
func checkLamps(app *framework.App) error {
	var faults diag.List
	for _, e := range app.Game().Entities {
		if !e.Abstract && !e.Broken && app.Rows(e, "PointLight.") != nil && !hasPosition(app, e) {
			faults = append(faults, diag.Warnf(e.Pos, "%s has a PointLight and no position, so it lights nothing", e.Name).
				WithHint(`add "CTransform" or "CVisualTransform" to its components`))
		}
	}
	if faults == nil {
		return nil
	}
	return faults
}

// load returns the scene's source of lighting, which is nil without [lighting].
func (l *lights) load(app *framework.App, window *Settings) func() scene.Lighting {
	if l == nil {
		return nil
	}
	l.layers[simulationLayer], l.layers[cosmeticLayer] = app.State("render.lighting", false), app.State("render.cosmetic_lighting", true)
	l.background = fromColor(window.Background)
	return func() scene.Lighting { return new(l.values(clientLayer)).lighting() }
}

func (l *lights) read(table framework.Node) {
	nodes := table.Fields("[lighting]", lightKeyNames()...)
	for _, k := range lightKeys {
		n := nodes[k.name]
		var value float64
		var ok bool
		switch k.kind {
		case switchKind:
			var on bool
			on, ok = n.Bool()
			value = fromSwitch(on)
		case colorKind:
			value, ok = fromColor(TOMLColor(n)), n.Value() != nil
		case wholeKind:
			var whole int
			whole, ok = n.Whole(int(k.lowest), int(k.highest))
			value = float64(whole)
		case numberKind:
			value, ok = n.Number(k.lowest, k.highest)
		}
		if ok {
			l.layers[tomlLayer].Set(state.String(k.name), state.Number(value))
		}
	}
	if v := l.values(tomlLayer); v[fogEnd] <= v[fogStart] && v[fogStart] != 0 && nodes["fog_start"].Value() != nil {
		nodes["fog_start"].Report(diag.Warnf(diag.Pos{}, "fog_end is not beyond fog_start").WithHint("set fog_end to the distance at which the fog hides everything"))
	}
}

// values returns the settings as they are up to a layer. It passes over what a damaged save has put out of range.
func (l *lights) values(upTo lightLayer) (values lightValues) {
	for i, k := range lightKeys {
		values[i] = k.fallback
		if lightKey(i) == fogColor {
			values[i] = l.background
		}
		for _, layer := range l.layers[:upTo+1] {
			if v := layer.Get(state.String(k.name)); v.Kind() == state.KindNumber && v.Number() >= k.lowest && v.Number() <= k.highest {
				values[i] = v.Number()
			}
		}
	}
	return values
}

func lightingSchema() map[string]any {
	properties := map[string]any{}
	for _, k := range lightKeys {
		kind := [...]any{numberKind: "number", wholeKind: "integer", switchKind: "boolean", colorKind: []string{"string", "array"}}[k.kind]
		properties[k.name] = map[string]any{"type": kind, "description": k.doc}
	}
	return map[string]any{"type": "object", "description": "the sun and its shadows, ambient light, fog and anti-aliasing", "additionalProperties": false, "properties": properties}
}
