package tilemap

import (
	"image"
	"image/color"
	"slices"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
	"github.com/tnxrun/tnx/systems/geom"
)

// images has the pixels of those that maps name. One that cannot be read is nil.
type images map[*tiled.Image]*scene.Image

// maxCopiedBytes bounds the images that the render plugin's own limit does not: those that are embedded, or have a clear colour.
const maxCopiedBytes = 384 << 20

type imageLoader struct {
	drawing *render.Plugin
	loaded  images
	keyed   map[keyedImage]*scene.Image
	seen    map[*tiled.Tileset]bool
	bytes   int
	faults  diag.List
}

type keyedImage struct {
	*scene.Image
	clear color.NRGBA
}

// draw reads the maps' images, whose faults are warnings, and shows the current map if anyone watches.
func (p *Plugin) draw(drawing *render.Plugin) diag.List {
	l := &imageLoader{drawing: drawing, loaded: images{}, keyed: map[keyedImage]*scene.Image{}, seen: map[*tiled.Tileset]bool{}}
	for _, m := range p.maps {
		l.loadMap(m)
	}
	drawing.Scene().AddLayers(func() []scene.Layer {
		m := p.current()
		if m == nil {
			return nil
		}
		if m.picture == nil {
			m.picture = newPicture(m, l.loaded)
		}
		return m.picture.layers
	})
	drawing.SetMapBounds(func() (geom.Bounds, bool) {
		m := p.current()
		if m == nil {
			return geom.Bounds{}, false
		}
		b := m.Bounds()
		return geom.Bounds{Lo: geom.Vec{X: float64(b.Min.X), Y: float64(-b.Max.Y)}, Hi: geom.Vec{X: float64(b.Max.X), Y: float64(-b.Min.Y)}}, true
	})
	return l.faults
}

func (l *imageLoader) loadMap(m *Map) {
	for _, set := range m.file.Tilesets {
		l.loadTileset(m.mod, set.Tileset)
	}
	for _, layer := range m.file.Layers {
		l.load(m.mod, layer.Image)
	}
}

func (l *imageLoader) loadTileset(mod *schema.Mod, set *tiled.Tileset) {
	if l.seen[set] {
		return
	}
	l.seen[set] = true
	l.load(mod, set.Image)
	for _, id := range set.IDs {
		l.load(mod, set.Described[id].Image)
	}
}

func (l *imageLoader) load(mod *schema.Mod, named *tiled.Image) {
	if named == nil || named.Path == "" && named.Data == nil { // The reader has warned of a missing one.
		return
	}
	pixels, err := l.read(mod, named)
	l.loaded[named] = pixels
	const maxWarnings = 50
	if err != nil && len(l.faults) < maxWarnings {
		d := asset.Place(err, named.Pos)
		d.Severity = diag.Warning
		l.faults = append(l.faults, d)
	}
}

func (l *imageLoader) read(mod *schema.Mod, named *tiled.Image) (pixels *scene.Image, err error) {
	switch {
	case l.bytes > maxCopiedBytes && (named.Path == "" || named.Clear.A > 0):
		return nil, fault("give the images an alpha channel, and files of their own",
			"images that are embedded or have a transparent colour may take %d MB in all", maxCopiedBytes>>20)
	case named.Path == "":
		pixels, err = render.DecodeImage(named.Data)
		if err != nil {
			return nil, fault(diag.From(err).Hint, "cannot read the embedded image: %s", diag.From(err).Message)
		}
		l.bytes += len(pixels.Pix)
	default:
		pixels, err = l.drawing.Image(mod, named.Path)
	}
	if err != nil || named.Clear.A == 0 {
		return pixels, err
	}
	key := keyedImage{pixels, named.Clear}
	if l.keyed[key] == nil {
		l.keyed[key], l.bytes = key.cleared(), l.bytes+len(pixels.Pix)
	}
	return l.keyed[key], nil
}

func (k keyedImage) cleared() *scene.Image {
	pixels, key := *k.RGBA, [4]uint8{k.clear.R, k.clear.G, k.clear.B, 255}
	pixels.Pix = slices.Clone(pixels.Pix)
	for pixel := range slices.Chunk(pixels.Pix, 4) {
		if [4]uint8(pixel) == key {
			clear(pixel)
		}
	}
	return &scene.Image{RGBA: &pixels, Translucent: k.Translucent}
}

// ofTile returns a tile's pixels. A sheet is cut by its true size, as Tiled cuts it.
func (all images) ofTile(t *tiled.Tile, id int) (*scene.Image, image.Rectangle) {
	if own := all[t.Image]; own != nil {
		if t.Part.Empty() {
			return own, own.Rect
		}
		return own, t.Part
	}
	set, sheet := t.Set, all[t.Set.Image]
	if sheet == nil {
		return nil, image.Rectangle{}
	}
	columns, rows := set.Fit(sheet.Rect.Size())
	if id >= columns*rows {
		return nil, image.Rectangle{}
	}
	corner := image.Pt(set.Margin+id%columns*(set.TileSize.X+set.Spacing), set.Margin+id/columns*(set.TileSize.Y+set.Spacing))
	return sheet, image.Rectangle{Min: corner, Max: corner.Add(set.TileSize)}
}
