package tiled

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/systems/portable"
)

// A Vector is a point or a size.
type Vector struct{ X, Y float64 }

func vectorOf(p image.Point) Vector { return Vector{float64(p.X), float64(p.Y)} }

// Add returns the sum.
func (v Vector) Add(w Vector) Vector { return Vector{v.X + w.X, v.Y + w.Y} }

// Times returns the product of each part.
func (v Vector) Times(w Vector) Vector { return Vector{float64(v.X * w.X), float64(v.Y * w.Y)} }

// Over returns the quotient of each part.
func (v Vector) Over(w Vector) Vector { return Vector{v.X / w.X, v.Y / w.Y} }

// A Shape is the sort of an object.
type Shape string

// The shapes.
const (
	Rectangle Shape = "rectangle"
	Ellipse   Shape = "ellipse"
	Capsule   Shape = "capsule"
	Point     Shape = "point"
	Polygon   Shape = "polygon"
	Polyline  Shape = "polyline"
	Label     Shape = "text"
	Sprite    Shape = "tile"
)

// An Object is a thing on an object layer, or a tile's collision shape. It has what it inherits from its
// template and its tile.
type Object struct {
	Pos         diag.Pos
	ID          int
	Name, Class string
	Properties  Properties
	Shape       Shape
	// At is what it turns about, by Rotation degrees clockwise. Its layer's offset is not in it.
	At, Size Vector
	Rotation float64
	// Points are a polygon's or a polyline's, from At and before turning.
	Points  []Vector
	Text    string
	Visible bool
	Opacity float64
	// A Sprite shows the tile TileID of Tile.Set.
	Tile   *Tile
	TileID int
	Flips  Cell
}

// Box returns the corners of the object, from At and before turning.
func (o *Object) Box() (low, high Vector) {
	if o.Tile != nil {
		low = o.Size.Times(o.Tile.Set.anchor).Times(Vector{-1, -1})
	}
	if len(o.Points) == 0 {
		return low, low.Add(o.Size)
	}
	low, high = o.Points[0], o.Points[0]
	for _, p := range o.Points {
		low, high = Vector{min(low.X, p.X), min(low.Y, p.Y)}, Vector{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return low, high
}

// Centre returns the middle of the Box, in place.
func (o *Object) Centre() Vector {
	low, high := o.Box()
	return o.Place(low.Add(high).Times(Vector{0.5, 0.5}))
}

// Place turns a point of the object, and moves it to where the object is.
func (o *Object) Place(p Vector) Vector {
	sin, cos := SinCos(o.Rotation)
	return o.At.Add(Vector{float64(p.X*cos) - float64(p.Y*sin), float64(p.X*sin) + float64(p.Y*cos)})
}

// SinCos takes degrees. It is exact at right angles, and the same on every CPU.
func SinCos(degrees float64) (sin, cos float64) {
	radians := degrees * (math.Pi / 180)
	sin, cos = portable.Sin(radians), portable.Cos(radians)
	if math.Mod(degrees, 90) == 0 {
		return math.Round(sin), math.Round(cos)
	}
	return sin, cos
}

// read sets what an element says of the object, over what its template has said.
func (o *Object) read(e *element) {
	o.Pos, o.ID = e.pos(), e.whole("id", 0, 0, math.MaxInt32)
	o.Name, o.Class = e.string("name", o.Name), e.class(o.Class)
	o.Properties = readProperties(e).Over(o.Properties)
	o.At, o.Size = e.vector("x", "y", Vector{}), e.vector("width", "height", o.Size)
	o.Rotation, o.Visible, o.Opacity = e.number("rotation", o.Rotation), e.flag("visible", o.Visible), e.number("opacity", o.Opacity)
	o.Shape = cmp.Or(o.Shape, Rectangle)
	for _, c := range e.children {
		switch shape := Shape(c.name); shape {
		case Polygon, Polyline:
			o.Shape, o.Points = shape, readPoints(c)
		case Label:
			o.Shape, o.Points, o.Text = shape, nil, string(c.text)
		case Ellipse, Capsule, Point:
			o.Shape, o.Points = shape, nil
		}
	}
}

func readPoints(e *element) (points []Vector) {
	for pair := range strings.FieldsSeq(e.string("points", "")) {
		first, second, _ := strings.Cut(pair, ",")
		x, hasX := parseNumber(first)
		y, hasY := parseNumber(second)
		if !hasX || !hasY || max(math.Abs(x), math.Abs(y)) > maxNumber {
			e.fail(resaveHint, "a point of this %s must be two numbers, not %.40q", e.name, pair)
			return nil
		}
		points = append(points, Vector{x, y})
	}
	return points
}

// A template is an object to start from. Its tile may be of a tileset that the map does not list.
type template struct {
	Object
	// tileset is the path of that tileset's file, or "".
	tileset string
}

func (r *reading) readTemplate(root *element) *template {
	t, e := &template{Object: Object{Visible: true, Opacity: 1}}, root.child("object")
	if e == nil {
		root.fail(resaveHint, "the template has no object")
		return nil
	}
	if e.string("template", "") != "" {
		e.fail(resaveHint, "a template cannot name another template, or itself")
	}
	t.read(e)
	if named := root.child("tileset"); named != nil {
		set, cell := r.tileset(named), Cell(e.whole("gid", 0, 0, math.MaxUint32))
		if source := named.string("source", ""); source != "" {
			t.tileset, _ = r.source.Locate(named.folder(), source)
		}
		if set != nil && cell != 0 {
			id := cell.GID() - named.whole("firstgid", 1, 1, maxTiles)
			r.show(&t.Object, e, set.Tile(id), id, cell)
		}
	}
	return t
}

func (r *reading) readObject(e *element) *Object {
	o := &Object{Visible: true, Opacity: 1}
	if source := e.string("template", ""); source != "" {
		if t := external(r, r.templates, e, "template", source, r.readTemplate); t != nil {
			*o = t.Object
			r.adopt(e, t)
		}
	}
	o.read(e)
	if cell := Cell(e.whole("gid", 0, 0, math.MaxUint32)); cell != 0 {
		r.show(o, e, r.m.Tile(cell), r.m.LocalID(cell), cell)
	}
	if t := o.Tile; t != nil {
		o.Class, o.Properties = cmp.Or(o.Class, t.Class), o.Properties.Over(t.Properties)
		o.Size = Vector{cmp.Or(o.Size.X, t.Size.X), cmp.Or(o.Size.Y, t.Size.Y)}
	}
	r.spend(e, o.Properties.count()+len(o.Points))
	return o
}

// adopt gives the map the tileset of a template, as Tiled does, if it lacks that.
func (r *reading) adopt(e *element, t *template) {
	set := r.tilesets[file{r.source.Mod, t.tileset}]
	if set != nil && !slices.ContainsFunc(r.m.Tilesets, func(listed Numbered) bool { return listed.Tileset == set }) {
		r.files[t.tileset] = true
		r.m.Tilesets = append(r.m.Tilesets, Numbered{Tileset: set, First: max(len(r.m.tiles), 1)})
		r.number(e, len(r.m.Tilesets)-1)
	}
}

// show makes an object a Sprite. If the tile is unknown, it gets one with no image.
func (r *reading) show(o *Object, e *element, t *Tile, id int, cell Cell) {
	if t == nil {
		r.warn(e, unknownHint, "no tileset has the tile %d of this object, so it is not drawn", cell.GID())
		t = &Tile{Set: &Tileset{anchor: Vector{0, 1}}}
	}
	o.Shape, o.Tile, o.TileID, o.Flips, o.Points = Sprite, t, id, cell.Flips(), nil
}
