package tiled

import (
	"image/color"
	"math"

	"github.com/tnxrun/tnx/framework/diag"
)

// A LayerKind says what a layer holds.
type LayerKind string

// The kinds of layer.
const (
	TileLayer   LayerKind = "tiles"
	ObjectLayer LayerKind = "objects"
	ImageLayer  LayerKind = "image"
	Group       LayerKind = "group"
)

var layerKinds = map[string]LayerKind{"layer": TileLayer, "objectgroup": ObjectLayer, "imagelayer": ImageLayer, "group": Group}

// A Layer is one of any kind. Its Visible, Tint, Offset and Parallax include those of its groups.
type Layer struct {
	Pos diag.Pos
	// ID is 0 in a file from before Tiled 1.2.
	ID          int
	Name, Class string
	Kind        LayerKind
	Properties  Properties
	// Parent is its group, or nil.
	Parent  *Layer
	Visible bool
	// Tint is red, green, blue and alpha from 0 to 1, with the opacity in the last.
	Tint             [4]float64
	Offset, Parallax Vector

	// Each of the Cells is 0, or has a tile.
	Cells Grid

	Objects []*Object
	// ByIndex draws them in their order, and not from the top of the map down.
	ByIndex bool

	// Image may be nil.
	Image            *Image
	RepeatX, RepeatY bool
}

func (r *reading) readLayers(owner *element, parent *Layer) {
	for _, e := range owner.children {
		if layerKinds[e.name] == "" {
			continue
		}
		if len(r.m.Layers) == maxLayers {
			e.fail("merge some of them", "the map has more than %d layers", maxLayers)
			return
		}
		l := r.readLayer(e, parent)
		r.m.Layers = append(r.m.Layers, l)
		switch l.Kind {
		case Group:
			r.readLayers(e, l)
		case TileLayer:
			r.undecoded = append(r.undecoded, layerData{l, e, e.child("data")})
		case ImageLayer:
			l.Image, l.RepeatX, l.RepeatY = r.readImage(e.child("image")), e.flag("repeatx", false), e.flag("repeaty", false)
			l.Offset = l.Offset.Add(e.vector("x", "y", Vector{})) // Before Tiled 0.15 it had no other offset.
		case ObjectLayer:
			l.ByIndex = e.string("draworder", "") == "index"
			for _, object := range e.named("object") {
				if e.doc.fault == nil && r.fault == nil {
					l.Objects = append(l.Objects, r.readObject(object))
				}
			}
		}
	}
}

func (r *reading) readLayer(e *element, parent *Layer) *Layer {
	l := &Layer{
		Pos: e.pos(), ID: e.whole("id", 0, 0, math.MaxInt32), Name: e.string("name", ""), Class: e.string("class", ""),
		Kind: layerKinds[e.name], Properties: readProperties(e), Visible: e.flag("visible", true) && parent.Visible,
		Offset:   e.vector("offsetx", "offsety", Vector{}).Add(parent.Offset),
		Parallax: e.vector("parallaxx", "parallaxy", Vector{1, 1}).Times(parent.Parallax),
	}
	if parent.Kind == Group {
		l.Parent = parent
	}
	if max(math.Abs(l.Parallax.X), math.Abs(l.Parallax.Y)) > maxNumber {
		e.fail("lower it, or that of its groups", "the layer's parallax factor is more than %g", maxNumber)
	}
	tint := e.color("tintcolor", color.NRGBA{R: 255, G: 255, B: 255, A: 255})
	for i, channel := range [...]uint8{tint.R, tint.G, tint.B, tint.A} {
		l.Tint[i] = parent.Tint[i] * float64(channel) / 255
	}
	l.Tint[3] *= min(max(e.number("opacity", 1), 0), 1)
	if mode := e.string("mode", "normal"); mode != "normal" {
		r.warn(e, "set its Blend Mode to Normal", "the layer %.80q has the blend mode %.40s, and is drawn without it", l.Name, mode)
	}
	return l
}
