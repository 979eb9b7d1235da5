package render

import (
	"image/color"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
)

func (l *lights) functions() []framework.Function {
	const cost = 4 * hudCost
	return []framework.Function{{
		Name: "lighting.set", Run: l.set, Cost: cost, Params: []framework.Param{{Name: "settings", Type: lightingType("?", "string|table")}},
		Doc: "Changes the keys of [lighting] that it is given. A client script's changes are for its own peer.",
	}, {
		Name: "lighting.get", Run: l.get, Cost: cost, Returns: lightingType("", "{ r: number, g: number, b: number }"), Doc: "Returns all the keys of [lighting], as they now are.",
	}, {
		Name: "lighting.reset", Cost: cost, Doc: "Undoes what this kind of code has set: the simulation, cosmetic code or the client script.",
		Run: func(c framework.Call) (state.Value, error) {
			return state.Value{}, l.write(c, func(lightKey) (state.Value, bool) { return state.Value{}, true })
		},
	}}
}

// lightingType describes a table of the settings to editors.
func lightingType(optional, colorType string) string {
	var fields []string
	for _, k := range lightKeys {
		fields = append(fields, k.name+optional+": "+[...]string{numberKind: "number", wholeKind: "integer", switchKind: "boolean", colorKind: colorType}[k.kind])
	}
	return "{ " + strings.Join(fields, ", ") + " }"
}

func layerOf(c framework.Call) lightLayer {
	switch {
	case c.Client:
		return clientLayer
	case c.Cosmetic || c.ReadOnly:
		return cosmeticLayer
	}
	return simulationLayer
}

func (l *lights) set(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(0), `tnx.lighting.set{ sun_elevation = 10, sun_color = "#ffb070" }`, lightKeyNames()...)
	var values lightValues
	for i, k := range lightKeys {
		switch given := o.Get(k.name); {
		case given.Kind() == state.KindNil:
		case k.kind == switchKind:
			values[i] = fromSwitch(o.Bool(k.name, false))
		case k.kind == wholeKind:
			values[i] = o.Whole(k.name, 0, k.lowest, k.highest)
		case k.kind == numberKind:
			values[i] = o.Number(k.name, 0, k.lowest, k.highest)
		default:
			values[i] = fromColor(ReadColor(o, k.name, color.NRGBA{}))
		}
	}
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	return state.Value{}, l.write(c, func(key lightKey) (state.Value, bool) {
		return state.Number(values[key]), o.Get(lightKeys[key].name).Kind() != state.KindNil
	})
}

// write changes the caller's layer, in each key for which there is a change.
func (l *lights) write(c framework.Call, change func(lightKey) (state.Value, bool)) error {
	if c.ReadOnly {
		return diag.Errorf(diag.Pos{}, "the lighting cannot be changed from draw").WithHint("do it in update")
	}
	for key := range lightKeyCount {
		if value, ok := change(key); ok {
			l.layers[layerOf(c)].Set(state.String(lightKeys[key].name), value)
		}
	}
	return nil
}

func (l *lights) get(c framework.Call) (state.Value, error) {
	values, t := l.values(layerOf(c)), c.Scratch.NewTable()
	for key := range lightKeyCount {
		value := state.Number(values[key])
		switch lightKeys[key].kind {
		case switchKind:
			value = state.Bool(values[key] != 0)
		case colorKind:
			channels := c.Scratch.NewTable()
			for i, name := range [...]string{"r", "g", "b"} {
				channels.Set(state.String(name), state.Number(values.color(key).At(i)))
			}
			value = channels.Value()
		case numberKind, wholeKind:
		}
		t.Set(state.String(lightKeys[key].name), value)
	}
	return t.Value(), nil
}
