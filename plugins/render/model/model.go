// Package model gives the simulation the geometry of the files that render draws.
//
// It reads them with the renderer's own readers, so what collides is what is seen. It leaves out
// materials and textures, needs no render.Plugin, and gives the same bits on every CPU.
package model

import (
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render/internal/formats"
	"github.com/tnxrun/tnx/systems/geom"
)

// A Model is the triangles of a file, where an entity with no scale would draw them. It must not be changed.
type Model struct {
	Origin
	Positions []geom.Vec
	Objects   []Object
}

// An Object is a part of a Model that its file names. Several may have one name, which may be empty.
type Object struct {
	Name string
	// Triangles index the Model's Positions.
	Triangles [][3]int32
}

// An Origin is the files that something was read from, for framework.Registry.SimulationFile.
type Origin struct {
	Mod   *schema.Mod
	Paths []string
}

// Models reads the files that MeshRef.Mesh can name.
var Models = asset.Format[*Model]{
	Noun: "model", Extensions: formats.GeometryExtensions,
	DecodeSource: func(src *asset.Source) (*Model, int, error) {
		g, err := formats.ReadGeometry(src)
		if err != nil {
			return nil, 0, err
		}
		m := &Model{Origin: Origin{src.Mod, append([]string{src.Path}, g.Others...)}, Positions: g.Positions}
		size := 24 * len(m.Positions)
		for _, o := range g.Objects {
			m.Objects, size = append(m.Objects, Object(o)), size+12*len(o.Triangles)
		}
		return m, size, nil
	},
}

// A HeightMap is a grid of heights from 0 to 1, over a unit square that is centred on the origin. Columns
// run along +X and rows along +Z. A cell is cut into triangles from its corner at +X to that at +Z.
// It must not be changed.
type HeightMap struct {
	Origin
	Columns, Rows int
	// Heights is row by row.
	Heights []float32
}

// HeightMaps reads PNG files, of 8 or 16 bits, in which black is 0 and white is 1.
var HeightMaps = asset.Format[*HeightMap]{
	Noun: "height map", Extensions: []string{".png"},
	DecodeSource: func(src *asset.Source) (*HeightMap, int, error) {
		grid, err := formats.ReadHeights(src.Data)
		if err != nil {
			return nil, 0, err
		}
		return &HeightMap{Origin{src.Mod, []string{src.Path}}, grid.Columns, grid.Rows, grid.Heights}, 4 * len(grid.Heights), nil
	},
}
