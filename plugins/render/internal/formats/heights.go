package formats

import (
	"bytes"
	"image/color"
	"image/png"
	"math"
	"strings"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// maxDrawnCells bounds each side of a height map's mesh. A finer map is drawn from fewer of its heights.
const maxDrawnCells = 1024

// A Grid is the heights of a height map, from 0 to 1, row by row.
type Grid struct {
	Columns, Rows int
	Heights       []float32
}

// IsHeightMap reports whether a mesh's name is that of a height map. Any other image there is a mistake.
func IsHeightMap(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".height.png") }

// HeightMeshes draws height maps.
var HeightMeshes = asset.Format[*scene.Mesh]{
	Noun: "height map", Extensions: []string{".png"},
	Decode: func(data []byte) (*scene.Mesh, int, error) {
		grid, err := ReadHeights(data)
		if err != nil {
			return nil, 0, err
		}
		m := grid.mesh()
		return m, meshBytes(m), nil
	},
}

// ReadHeights reads a PNG's brightness at its full depth, whatever its alpha.
func ReadHeights(data []byte) (*Grid, error) {
	if err := refuseLFSPointer(data); err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(data, []byte(pngMagic)) {
		return nil, diag.Errorf(diag.Pos{}, "it is not a PNG file").WithHint("export it as a grey PNG, of 16 bits if you can")
	}
	img, err := decodeWithinLimit(data, png.DecodeConfig, png.Decode)
	if err != nil {
		return nil, err
	}
	g := &Grid{Columns: img.Bounds().Dx(), Rows: img.Bounds().Dy()}
	if g.Columns < 2 || g.Rows < 2 {
		return nil, diag.Errorf(diag.Pos{}, "it is %d × %d pixels, and needs at least 2 × 2", g.Columns, g.Rows).WithHint("each pixel is a corner of the grid")
	}
	g.Heights = make([]float32, g.Columns*g.Rows)
	for i := range g.Heights {
		c := img.At(i%g.Columns, i/g.Columns)
		switch tinted := c.(type) {
		case color.NRGBA:
			c = color.RGBA{tinted.R, tinted.G, tinted.B, math.MaxUint8}
		case color.NRGBA64:
			c = color.RGBA64{tinted.R, tinted.G, tinted.B, math.MaxUint16}
		}
		red, green, blue, _ := c.RGBA()
		g.Heights[i] = float32(float64(red+green+blue) / (3 * math.MaxUint16))
	}
	return g, nil
}

func (g *Grid) mesh() *scene.Mesh {
	at := func(column, row int) geom.Vec {
		column, row = max(0, min(column, g.Columns-1)), max(0, min(row, g.Rows-1))
		return geom.Vec{X: float64(column)/float64(g.Columns-1) - 0.5, Y: float64(g.Heights[row*g.Columns+column]), Z: float64(row)/float64(g.Rows-1) - 0.5}
	}
	m := &scene.Mesh{Bounds: geom.Bounds{Lo: at(0, 0), Hi: at(0, 0)}}
	addGrid(m, min(g.Columns-1, maxDrawnCells), min(g.Rows-1, maxDrawnCells), func(u, v float64) (position, normal geom.Vec) {
		column, row := int(math.Round(u*float64(g.Columns-1))), int(math.Round(v*float64(g.Rows-1)))
		position = at(column, row)
		m.Bounds = geom.Bounds{Lo: m.Bounds.Lo.Min(position), Hi: m.Bounds.Hi.Max(position)}
		return position, at(column, row+1).Sub(at(column, row-1)).Cross(at(column+1, row).Sub(at(column-1, row))).Unit()
	})
	m.SingleLayer = false
	return m
}
