package scene

import (
	"image"
	"math"
	"slices"
)

// A Tile is what a Cell shows. The zero Tile shows nothing.
type Tile struct {
	Image *Image
	// Rect is its pixels. It takes no colour from outside them, at any size.
	Rect image.Rectangle
	// Size is its width and height in units, and Offset is how far right and up its bottom left corner is from its cell's.
	Size, Offset [2]float64
	// Sideways is its Size when it is flipped diagonally. If it is zero, the width and the height change places.
	Sideways [2]float64
	// Frames, if it has any, are shown in its place, over and over, by the game's clock.
	Frames []TileFrame
}

// A TileFrame is one picture of an animated tile.
type TileFrame struct {
	// Tile is an index into the Tileset. Its own Frames do not count.
	Tile    int
	Seconds float64
}

// A Tileset is all the tiles that a Layer's cells can name, from any number of images. It never changes.
type Tileset struct {
	tiles []Tile
	// overhang is the furthest that any tile can reach outside its cell.
	overhang float64
}

// NewTileset keeps the tiles, which the caller must not change afterwards. The first is never shown.
// A cell or a frame that names none of them is empty, and a Rect is cut to its image.
func NewTileset(tiles []Tile) *Tileset {
	set := &Tileset{tiles: slices.Clone(tiles)}
	for i := range set.tiles {
		t := &set.tiles[i]
		if t.Image != nil {
			t.Rect = t.Rect.Intersect(t.Image.Rect)
		}
		if i == 0 || t.Image == nil || t.Rect.Empty() || !(t.Size[0] > 0 && t.Size[1] > 0) {
			*t = Tile{Frames: t.Frames}
		}
		if t.Sideways == [2]float64{} {
			t.Sideways = [2]float64{t.Size[1], t.Size[0]}
		}
		set.overhang = max(set.overhang, t.overhang())
	}
	return set
}

// overhang returns how far the tile can reach outside its cell, however it is flipped.
func (t *Tile) overhang() float64 {
	return max(0, -min(t.Offset[0], t.Offset[1]), max(t.Size[0], t.Size[1], t.Sideways[0], t.Sideways[1])+max(t.Offset[0], t.Offset[1])-1)
}

// at returns the tile that an index shows at a time, or nil, and the times between which it does.
func (set *Tileset) at(index int, now float64) (_ *Tile, during period) {
	during = always
	if index > 0 && index < len(set.tiles) && len(set.tiles[index].Frames) > 0 {
		index, during = frameAt(set.tiles[index].Frames, now)
	}
	if index <= 0 || index >= len(set.tiles) || set.tiles[index].Image == nil {
		return nil, during
	}
	return &set.tiles[index], during
}

// A period is the seconds of game time from one up to another.
type period struct{ from, until float64 }

var always = period{math.Inf(-1), math.Inf(1)}

func (p period) has(now float64) bool { return p.from <= now && now < p.until }

func (p period) within(q period) period { return period{max(p.from, q.from), min(p.until, q.until)} }

func frameAt(frames []TileFrame, now float64) (tile int, during period) {
	length := 0.0
	for _, f := range frames {
		length += max(f.Seconds, 0)
	}
	during.until = now - math.Mod(now, length)
	for _, f := range frames {
		during = period{during.until, during.until + max(f.Seconds, 0)}
		if now < during.until {
			return f.Tile, during
		}
	}
	if length > 0 { // Rounding has put now at the very end.
		return frames[0].Tile, period{}
	}
	return frames[0].Tile, always
}
