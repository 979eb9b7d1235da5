package particles

import (
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/systems/geom"
)

// most bounds lengths, speeds and times, so that nothing which follows from them overflows.
const most = 1e6

var effectKeys = []struct{ name, doc string }{
	{"rate", "particles in a second, from a CEmitter"},
	{"count", "particles in a burst"},
	{"lifetime", "seconds, or { min =, max = }"},
	{"speed", "units a second, or { min =, max = }"},
	{"direction", "[x, y, z], the middle of the spread"},
	{"spread", "the whole angle, from 0 to 360 degrees"},
	{"flat", "true spreads them in a fan, for 2D, and false in a cone"},
	{"offset", "[x, y, z], from the emitter to where they start"},
	{"area", "[x, y, z], the size of the box in which they start"},
	{"gravity", "[x, y, z], in units a second squared"},
	{"drag", "the rate, per second, at which speed decays"},
	{"size", "a size, or a list of them over a particle's life"},
	{"color", "a colour, or a list of them over a particle's life"},
	{"mesh", "as MeshRef.Mesh"},
	{"texture", "as MeshRef.Texture"},
	{"columns", "the texture's cells across, which are played over a particle's life"},
	{"rows", "the texture's cells down"},
}

func tableSchema() map[string]any {
	keys := map[string]any{}
	for _, k := range effectKeys {
		keys[k.name] = map[string]any{"description": k.doc}
	}
	return map[string]any{"type": "object", "description": "particle effects, by name", "additionalProperties": map[string]any{
		"type": "object", "additionalProperties": false, "properties": keys,
	}}
}

func (p *Plugin) readTable(m *schema.Mod, table framework.Node) {
	var names []string
	for _, k := range effectKeys {
		names = append(names, k.name)
	}
	for _, n := range table.Entries("particle effect") {
		keys := n.Fields("[particles."+n.Key()+"]", names...)
		e := &effect{
			mod: m, name: n.Key(), rate: number(keys["rate"], 20, 0, most), count: whole(keys["count"], 20, 0, maxParticles),
			lifetime: readSpan(keys["lifetime"], 1, 0.001), speed: readSpan(keys["speed"], 1, -most),
			spread: number(keys["spread"], 360, 0, 360) * math.Pi / 180, flat: true, drag: number(keys["drag"], 0, 0, most),
			direction: render.TOMLVector(keys["direction"], geom.Vec{Y: 1}), offset: render.TOMLVector(keys["offset"], geom.Vec{}),
			area: render.TOMLVector(keys["area"], geom.Vec{}), gravity: render.TOMLVector(keys["gravity"], geom.Vec{}),
			size: readSize(keys["size"]), color: readColor(keys["color"]),
			mesh: readFile(keys["mesh"], "quad"), texture: readFile(keys["texture"], ""),
			columns: whole(keys["columns"], 1, 1, 1<<10), rows: whole(keys["rows"], 1, 1, 1<<10),
		}
		if flat, ok := keys["flat"].Bool(); ok {
			e.flat = flat
		}
		if e.direction.Len() == 0 {
			keys["direction"].Report(diag.Errorf(diag.Pos{}, "direction must have a length").WithHint("for every direction, set spread = 360"))
		}
		p.effects[e.name], p.order = append(p.effects[e.name], e), append(p.order, e)
	}
}

func number(n framework.Node, fallback, lowest, highest float64) float64 {
	if v, ok := n.Number(lowest, highest); ok {
		return v
	}
	return fallback
}

func whole(n framework.Node, fallback, lowest, highest int) int {
	if v, ok := n.Whole(lowest, highest); ok {
		return v
	}
	return fallback
}

func readSpan(n framework.Node, fallback, lowest float64) span {
	switch n.Value().(type) {
	case nil, float64:
		v := number(n, fallback, lowest, most)
		return span{v, v}
	case map[string]any:
		keys := n.Fields(n.Key(), "min", "max")
		if s := (span{number(keys["min"], lowest, lowest, most), number(keys["max"], most, lowest, most)}); len(keys) == 2 && s.low <= s.high {
			return s
		}
	}
	n.Report(diag.Errorf(diag.Pos{}, "%s must be a number, or a range from a min up to a max", n.Key()).
		WithHint("for example: " + n.Key() + " = { min = 1, max = 2 }"))
	return span{fallback, fallback}
}

func readSize(n framework.Node) (c curve) {
	const fallback = 0.2
	if _, isRange := n.Value().(map[string]any); isRange {
		n.Report(diag.Errorf(diag.Pos{}, "size must be a number or a list, not a range").WithHint("for particles that shrink: size = [0.3, 0]"))
		return curve{fallback}
	}
	if list, _ := n.Value().([]any); len(list) == 0 {
		return curve{float32(number(n, fallback, 0, most))}
	}
	for _, item := range n.Array() {
		c = append(c, float32(number(item, fallback, 0, most)))
	}
	return c
}

func readColor(n framework.Node) (channels [4]curve) {
	stops := []framework.Node{n}
	if list, _ := n.Value().([]any); len(list) > 0 {
		if _, isChannel := list[0].(float64); !isChannel {
			stops = n.Array()
		}
	}
	for _, stop := range stops {
		c := render.TOMLColor(stop)
		for i, v := range [...]uint8{c.R, c.G, c.B, c.A} {
			channels[i] = append(channels[i], float32(v)/math.MaxUint8)
		}
	}
	return channels
}

func readFile(n framework.Node, fallback string) file {
	if path, ok := n.Text(); ok {
		return file{path: path, pos: n.Pos()}
	}
	return file{path: fallback}
}
