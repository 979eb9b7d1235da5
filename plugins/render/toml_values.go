package render

import (
	"image/color"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/systems/geom"
)

// TOMLColor reads a colour from a plugin's TOML, written as [window] has its background. It is white if the key is absent or wrong.
func TOMLColor(n framework.Node) color.NRGBA {
	if c, ok := tomlColor(n.Value()); ok {
		return c
	}
	if n.Value() != nil {
		n.Report(diag.Errorf(diag.Pos{}, "%s must be a colour", n.Key()).WithHint(`write "#ff8000" or "#ff800080", or red, green and blue from 0 to 1: [1, 0.5, 0]`))
	}
	return color.NRGBA{0xff, 0xff, 0xff, 0xff}
}

// TOMLVector reads [x, y] or [x, y, z] from a plugin's TOML. It is the fallback if the key is absent or wrong.
func TOMLVector(n framework.Node, fallback geom.Vec) geom.Vec {
	if n.Value() == nil {
		return fallback
	}
	if list, _ := n.Value().([]any); len(list) != 2 && len(list) != 3 {
		n.Report(diag.Errorf(diag.Pos{}, "%s must be [x, y] or [x, y, z]", n.Key()).WithHint("for example: " + n.Key() + " = [0, 1]"))
		return fallback
	}
	var parts [3]float64
	for i, item := range n.Array() {
		var ok bool
		parts[i], ok = item.Number(-farthest, farthest)
		if !ok {
			return fallback
		}
	}
	return geom.Vec{X: parts[0], Y: parts[1], Z: parts[2]}
}
