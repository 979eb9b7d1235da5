package physics

import (
	"math"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/systems/geom"
	"github.com/tnxrun/tnx/systems/portable"
)

// A partKind is the key that says what a collider, or a part of one, is.
type partKind string

const (
	kindBox     partKind = "box"
	kindSphere  partKind = "sphere"
	kindCapsule partKind = "capsule"
	kindHull    partKind = "hull"
	kindHulls   partKind = "hulls"
	kindMesh    partKind = "mesh"
	kindHeights partKind = "heights"
	kindParts   partKind = "parts"
)

var (
	solidKinds = []partKind{kindBox, kindSphere, kindCapsule, kindHull, kindHulls}
	allKinds   = slices.Concat(solidKinds, []partKind{kindMesh, kindHeights, kindParts})
	// modifiers has the keys that may stand beside each kind.
	modifiers = map[partKind][]string{
		kindBox: {"at", "turn"}, kindSphere: {"at"}, kindCapsule: {"at", "turn"}, kindHeights: {"scale"},
		kindHull: modifierKeys, kindHulls: modifierKeys, kindMesh: modifierKeys,
	}
	modifierKeys = []string{"at", "turn", "scale", "only"}
)

// Sizes and places are bounded, so that every product of them is finite.
const leastSize, mostSize = 1e-4, 1e6

// A partSpec is what TOML says of a part, before its file is read.
type partSpec struct {
	kind partKind
	// pos is that of the kind's value.
	pos diag.Pos
	// half is as JoltBody's extents are.
	half geom.Vec
	// A part has a file, or else points or heights that are written out.
	file    string
	points  []geom.Vec
	heights []float32
	columns int

	only      string
	scale, at geom.Vec
	rotation  geom.Quat
}

// A specReader reads one collider, and remembers whether anything was wrong with it.
type specReader struct{ failed bool }

func (r *specReader) fail(n framework.Node, hint, format string, args ...any) {
	n.Report(diag.Errorf(diag.Pos{}, format, args...).WithHint(hint))
	r.failed = true
}

func kindNames(kinds []partKind) (names []string) {
	for _, k := range kinds {
		names = append(names, string(k))
	}
	return names
}

// parts reads a table that must have one of some kinds.
func (r *specReader) parts(n framework.Node, what string, kinds []partKind) []partSpec {
	fields := n.Fields(what, slices.Concat(kindNames(allKinds), modifierKeys)...)
	given := slices.DeleteFunc(slices.Clone(allKinds), func(k partKind) bool { return fields[string(k)].Value() == nil })
	if len(given) != 1 || !slices.Contains(kinds, given[0]) {
		if table, ok := n.Value().(map[string]any); ok && len(table) == len(fields) { // Any other fault has been reported.
			r.fail(n, `for example, hull = "rock.obj", or parts = [{ box = [2, 1, 1] }, { sphere = 0.5, at = [0, 1, 0] }]`,
				"%s must have just one of %s", what, strings.Join(kindNames(kinds), ", "))
		}
		r.failed = true
		return nil
	}
	kind := given[0]
	for _, key := range modifierKeys {
		if fields[key].Value() != nil && !slices.Contains(modifiers[kind], key) {
			r.fail(fields[key], "remove it", "%s does nothing beside %s", key, kind)
		}
	}
	if kind != kindParts {
		return []partSpec{r.part(kind, fields)}
	}
	var parts []partSpec
	list := fields[string(kind)]
	for _, item := range list.Array() {
		parts = append(parts, r.parts(item, "a part", solidKinds)...)
	}
	if items, ok := list.Value().([]any); ok && len(items) == 0 {
		r.fail(list, "for example, parts = [{ box = [2, 1, 1] }]", "parts is empty")
	}
	r.failed = r.failed || parts == nil
	return parts
}

func (r *specReader) part(kind partKind, fields map[string]framework.Node) partSpec {
	n := fields[string(kind)]
	p := partSpec{kind: kind, pos: n.Pos(), scale: geom.Splat(1), rotation: geom.Quat{W: 1}}
	_, written := n.Value().([]any)
	switch {
	case kind == kindBox:
		p.half = r.vector(n, "its whole size, as [x, y, z]", leastSize).Scale(0.5)
	case kind == kindSphere:
		p.half = geom.Splat(r.number(n, leastSize))
	case kind == kindCapsule:
		size := r.numbers(n, 2, "[radius, whole height]", leastSize)
		p.half = geom.Vec{X: size[0], Y: size[1] / 2}
		if p.half.Y < p.half.X && !r.failed {
			r.fail(n, "the height has the round ends in it", "a capsule's height must be at least twice its radius")
		}
	case kind == kindHull && written:
		for _, point := range n.Array() {
			p.points = append(p.points, r.vector(point, "points, each [x, y, z]", -mostSize))
		}
	case kind == kindHeights && written:
		r.grid(n, &p)
	default:
		p.file = r.text(n)
	}
	r.modify(&p, fields)
	return p
}

func (r *specReader) modify(p *partSpec, fields map[string]framework.Node) {
	if n := fields["only"]; n.Value() != nil {
		p.only = r.text(n)
		if p.points != nil {
			r.fail(n, "remove it", "only chooses among the objects of a file")
		}
	}
	if n := fields["at"]; n.Value() != nil {
		p.at = r.vector(n, "[x, y, z]", -mostSize)
	}
	if n := fields["turn"]; n.Value() != nil {
		degrees := r.vector(n, "[yaw, pitch, roll], in degrees", -mostSize)
		p.rotation = about(2, degrees.Z).Then(about(0, degrees.Y)).Then(about(1, degrees.X))
	}
	switch n := fields["scale"]; n.Value().(type) {
	case nil:
	case []any:
		p.scale = r.vector(n, "one number, or [x, y, z]", leastSize)
	default:
		p.scale = geom.Splat(r.number(n, leastSize))
	}
}

func about(axis int, degrees float64) geom.Quat {
	half := float64(degrees * (math.Pi / 360))
	return geom.Quat{V: geom.Axis(axis).Scale(portable.Sin(half)), W: portable.Cos(half)}
}

func (r *specReader) grid(n framework.Node, p *partSpec) {
	const hint = "for example, heights = [[0, 0, 1], [0, 1, 2]]"
	rows := n.Array()
	for i, row := range rows {
		items := row.Array()
		if i == 0 {
			p.columns = len(items)
		}
		if len(items) != p.columns {
			r.fail(row, hint, "this row has %d heights, and the first has %d", len(items), p.columns)
		}
		for _, item := range items {
			p.heights = append(p.heights, float32(r.number(item, -mostSize)))
		}
	}
	if len(rows) < 2 || p.columns < 2 {
		r.fail(n, hint, "heights needs at least 2 rows of 2")
	}
}

func (r *specReader) text(n framework.Node) string {
	text, ok := n.Text()
	if ok && text == "" {
		r.fail(n, "", "%s is empty", n.Key())
	}
	r.failed = r.failed || !ok
	return text
}

func (r *specReader) number(n framework.Node, lowest float64) float64 {
	v, ok := n.Number(lowest, mostSize)
	r.failed = r.failed || !ok
	return v
}

func (r *specReader) numbers(n framework.Node, count int, form string, lowest float64) []float64 {
	values := make([]float64, count)
	if items, _ := n.Value().([]any); len(items) != count {
		r.fail(n, "give "+form, "%s needs a list of %d numbers here", n.Key(), count)
		return values
	}
	for i, item := range n.Array() {
		values[i] = r.number(item, lowest)
	}
	return values
}

func (r *specReader) vector(n framework.Node, form string, lowest float64) geom.Vec {
	return vec([3]float64(r.numbers(n, 3, form, lowest)))
}
