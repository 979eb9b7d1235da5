package tiled

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

// maxTiles bounds the global IDs of a map, and maxPixels a side of a tile or an image.
const maxTiles, maxPixels = 1 << 20, 1 << 20

// A Tileset is an image that is cut into tiles, or a collection of tiles that each have one.
type Tileset struct {
	Name       string
	Properties Properties
	// Image is nil for a collection.
	Image           *Image
	TileSize        image.Point
	Margin, Spacing int
	// Offset moves every tile, as it is drawn and as it collides.
	Offset Vector
	// FitGrid scales tiles to the map's cells, and KeepAspect keeps their shape whenever they are scaled.
	FitGrid, KeepAspect bool
	// Described has the tiles that the file says anything of, by ID, and IDs has those in order.
	Described map[int]*Tile
	IDs       []int

	// count is the number of tiles in Image, or -1 if only its pixels can tell.
	count int
	// anchor is the point of a tile object that is its position, in fractions of its size.
	anchor Vector
	// plain stands for all the tiles that are not Described.
	plain Tile
}

// A Tile is what a tileset says of one.
type Tile struct {
	Set        *Tileset
	Class      string
	Properties Properties
	// Image is set in a collection, and then Part is the part of it to use, or empty for all.
	Image *Image
	Part  image.Rectangle
	// Size is in pixels, before any scaling.
	Size Vector
	// Shapes are its collision shapes, from its top left corner.
	Shapes []*Object
	Frames []Frame

	descriptions int
}

// A Frame is a step of an animation.
type Frame struct{ ID, Milliseconds int }

// An Image is a picture that has not been read.
type Image struct {
	Pos diag.Pos
	// Path is relative to the mod. It is empty for a missing file, and for one that is embedded as Data.
	Path string
	Data []byte
	// Clear is a colour that stands for no pixel, if its alpha is not 0.
	Clear color.NRGBA
	// Size is what the file says, and may be zero.
	Size image.Point
}

// Tile returns the tile of an ID, or nil if there is none.
func (s *Tileset) Tile(id int) *Tile {
	if t := s.Described[id]; t != nil {
		return t
	}
	if id >= 0 && (id < s.count || s.count < 0) {
		return &s.plain
	}
	return nil
}

// Fit returns how many tiles an image of a size has, across and down.
func (s *Tileset) Fit(size image.Point) (columns, rows int) {
	along := func(length, tile int) int { return max(length-s.Margin+s.Spacing, 0) / (tile + s.Spacing) }
	return along(size.X, s.TileSize.X), along(size.Y, s.TileSize.Y)
}

// Stretch returns the corners of a tile of a size that is drawn in a box, all in pixels.
func (s *Tileset) Stretch(size, corner, box Vector) (low, high Vector) {
	scale := box.Over(Vector{max(size.X, 1), max(size.Y, 1)})
	if s.KeepAspect {
		scale = Vector{min(scale.X, scale.Y), min(scale.X, scale.Y)}
	}
	drawn := size.Times(scale)
	low = corner.Add(s.Offset.Times(scale)).Add(Vector{box.X - drawn.X, box.Y - drawn.Y}.Times(Vector{0.5, 0.5}))
	return low, low.Add(drawn)
}

// tileset reads one that is embedded in a map, or follows its source. It returns nil after a fault.
func (r *reading) tileset(e *element) *Tileset {
	if source := e.string("source", ""); source != "" {
		return external(r, r.tilesets, e, "tileset", source, r.readTileset)
	}
	return r.readTileset(e)
}

func (r *reading) readTileset(e *element) *Tileset {
	if e.string("source", "") != "" {
		e.fail(resaveHint, "a tileset's file cannot name another tileset, or itself")
	}
	s := &Tileset{
		Name: e.string("name", ""), Properties: readProperties(e), Image: r.readImage(e.child("image")),
		Margin: e.whole("margin", 0, 0, maxPixels), Spacing: e.whole("spacing", 0, 0, maxPixels),
		Offset:  e.child("tileoffset").vector("x", "y", Vector{}),
		FitGrid: e.string("tilerendersize", "") == "grid", KeepAspect: e.string("fillmode", "") == "preserve-aspect-fit",
		Described: map[int]*Tile{}, anchor: readAnchor(e.string("objectalignment", "unspecified")),
	}
	if s.Image == nil {
		s.TileSize = image.Pt(e.whole("tilewidth", 0, 0, maxPixels), e.whole("tileheight", 0, 0, maxPixels))
	} else {
		s.TileSize = image.Pt(e.required("tilewidth", 1, maxPixels), e.required("tileheight", 1, maxPixels))
		columns, rows := s.Fit(s.Image.Size)
		s.count = cmp.Or(max(e.whole("tilecount", 0, 0, maxTiles), columns*rows), -1)
	}
	s.plain = Tile{Set: s, Size: vectorOf(s.TileSize)}
	for _, tile := range e.named("tile") {
		r.readTile(s, tile)
	}
	s.IDs = slices.Sorted(maps.Keys(s.Described))
	return s
}

func readAnchor(alignment string) Vector {
	if alignment == "unspecified" {
		alignment = "bottomleft"
	}
	along := func(low, high string) float64 {
		switch {
		case strings.Contains(alignment, low):
			return 0
		case strings.Contains(alignment, high):
			return 1
		}
		return 0.5
	}
	return Vector{along("left", "right"), along("top", "bottom")}
}

// readTile adds to what is known of a tile, since old JSON describes one in two places.
func (r *reading) readTile(s *Tileset, e *element) {
	id := e.required("id", 0, maxTiles-1)
	t := cmp.Or(s.Described[id], new(s.plain))
	s.Described[id] = t
	t.descriptions++
	if t.descriptions > 2 {
		e.fail(resaveHint, "the tile %d has been described already", id)
		return
	}
	t.Class, t.Properties = e.class(t.Class), readProperties(e).Over(t.Properties)
	if picture := r.readImage(e.child("image")); picture != nil {
		corner := image.Pt(e.whole("x", 0, 0, maxPixels), e.whole("y", 0, 0, maxPixels))
		size := image.Pt(e.whole("width", picture.Size.X, 0, maxPixels), e.whole("height", picture.Size.Y, 0, maxPixels))
		t.Image, t.Size = picture, vectorOf(cmp.Or(size, s.TileSize))
		if size != picture.Size || corner != (image.Point{}) {
			t.Part = image.Rectangle{Min: corner, Max: corner.Add(size)}
		}
	}
	for _, shape := range e.child("objectgroup").named("object") {
		o := &Object{Visible: true, Opacity: 1}
		o.read(shape)
		t.Shapes = append(t.Shapes, o)
	}
	for _, frame := range e.child("animation").named("frame") {
		t.Frames = append(t.Frames, Frame{frame.required("tileid", 0, maxTiles-1), frame.whole("duration", 0, 0, maxNumber)})
	}
}

// readImage returns nil if there is none. A missing file is only a warning, since the game can run without it.
func (r *reading) readImage(e *element) *Image {
	source, data := e.string("source", ""), e.child("data")
	if source == "" && data == nil {
		return nil
	}
	picture := &Image{
		Pos: e.pos(), Clear: e.color("trans", color.NRGBA{}),
		Size: image.Pt(e.whole("width", 0, 0, maxPixels), e.whole("height", 0, 0, maxPixels)),
	}
	var err error
	found := true
	switch _, encoded, isURL := strings.Cut(source, ";base64,"); {
	case data != nil:
		picture.Data, err = decodeBase64(data.text)
	case isURL:
		picture.Data, err = decodeBase64([]byte(encoded))
	default:
		picture.Path, found = r.source.Locate(e.folder(), source)
	}
	if err != nil {
		e.fail(resaveHint, "cannot read the embedded image: %v", err)
	}
	if !found {
		r.source.Warn(*r.missing(e, "image", source))
	}
	return picture
}
