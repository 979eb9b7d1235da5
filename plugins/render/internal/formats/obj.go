package formats

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unsafe"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/textfile"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// maxTriangles also bounds each list of a file.
const maxTriangles = 500_000

// Meshes reads Wavefront OBJ: its faces, and no materials, lines or curves.
var Meshes = asset.Format[*scene.Mesh]{Noun: "mesh", Extensions: []string{".obj"}, Builtin: builtin, Decode: decodeOBJ}

// The lists that a face's corners index.
const (
	positions = iota
	coordinates
	normals
)

var listNames = [...]string{"position", "texture coordinate", "normal"}

// A corner has an index into each list, from 1, or 0 for none.
type corner [3]int

type objReader struct {
	scene.Mesh
	lists [3][]geom.Vec
	known map[corner]uint32
	clipper
}

func decodeOBJ(data []byte) (*scene.Mesh, int, error) {
	data = textfile.Decode(data)
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, 0, diag.Errorf(diag.Pos{}, "it is not UTF-8 text").WithHint("export it as Wavefront OBJ, or save it as UTF-8")
	}
	r := &objReader{known: map[corner]uint32{}}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	number, words := 0, []string(nil)
	for line := range strings.Lines(text) {
		number++
		content, _, _ := strings.Cut(line, "#")
		content, continues := strings.CutSuffix(strings.TrimSpace(content), `\`)
		for word := range strings.FieldsSeq(content) {
			if len(words) <= maxTriangles+3 {
				words = append(words, word)
			}
		}
		if continues || len(words) == 0 {
			continue
		}
		if err := r.read(words[0], words[1:]); err != nil {
			return nil, 0, diag.Errorf(diag.Pos{Line: number, Source: strings.TrimSpace(line[:min(len(line), 200)])}, "%v", err)
		}
		words = words[:0]
	}
	if len(r.Indices) == 0 {
		return nil, 0, errors.New("it has no faces")
	}
	mesh := r.Mesh
	return &mesh, len(r.Vertices)*int(unsafe.Sizeof(scene.Vertex{})) + 4*len(r.Indices), nil
}

func (r *objReader) read(keyword string, words []string) error {
	switch keyword {
	case "v":
		return r.readVector(positions, words, 3)
	case "vt":
		return r.readVector(coordinates, words, 1)
	case "vn":
		return r.readVector(normals, words, 3)
	case "f":
		return r.readFace(words)
	}
	return nil
}

func (r *objReader) readVector(list int, words []string, least int) error {
	if len(words) < least {
		return fmt.Errorf("a %s needs %d numbers, and has %d", listNames[list], least, len(words))
	}
	if len(r.lists[list]) == 3*maxTriangles {
		return fmt.Errorf("it has more than %d of these", 3*maxTriangles)
	}
	var parts [3]float64
	for i, word := range words[:min(len(words), 3)] {
		v, err := strconv.ParseFloat(word, 32)
		switch {
		case strings.Contains(word, ","):
			return fmt.Errorf("%.40q has a decimal comma, where a point is needed", word)
		case err != nil || math.IsNaN(v) || math.IsInf(v, 0):
			return fmt.Errorf("%.40q is not a finite number", word)
		}
		parts[i] = v
	}
	r.lists[list] = append(r.lists[list], geom.Vec{X: parts[0], Y: parts[1], Z: parts[2]})
	return nil
}

func (r *objReader) readCorner(word string) (c corner, err error) {
	for list, part := range strings.SplitN(word, "/", len(c)) {
		if part == "" && list != positions {
			continue
		}
		count := len(r.lists[list])
		c[list], err = strconv.Atoi(part)
		if err != nil {
			return c, fmt.Errorf("%.40q is not a corner, such as 1, 1/2 or 1/2/3", word)
		}
		if c[list] < 0 {
			c[list] += count + 1
		}
		if c[list] < 1 || c[list] > count {
			return c, fmt.Errorf("there is no %s %s: there are %d so far, numbered from 1", listNames[list], part, count)
		}
	}
	return c, nil
}

func (r *objReader) readFace(words []string) (err error) {
	if len(words) < 3 {
		return fmt.Errorf("a face needs 3 corners, and has %d", len(words))
	}
	if len(r.Indices)/3+len(words)-2 > maxTriangles {
		return fmt.Errorf("it has more than %d triangles", maxTriangles)
	}
	corners, outline := make([]corner, len(words)), make([]geom.Vec, len(words))
	for i, word := range words {
		corners[i], err = r.readCorner(word)
		if err != nil {
			return err
		}
		outline[i] = r.lists[positions][corners[i][positions]-1]
	}
	facing, vertices := normalOf(outline), make([]uint32, len(words))
	for i, c := range corners {
		vertices[i] = r.vertex(c, facing)
	}
	triangles, err := r.triangulate(outline, facing)
	for _, i := range triangles {
		r.Indices = append(r.Indices, vertices[i])
	}
	return err
}

// vertex shares a corner that has a normal. One without takes its face's, and is shaded flat.
func (r *objReader) vertex(c corner, facing geom.Vec) uint32 {
	if index, ok := r.known[c]; ok {
		return index
	}
	index, position := uint32(len(r.Vertices)), r.lists[positions][c[positions]-1]
	v := scene.Vertex{Position: narrow(position), Normal: narrow(facing)}
	if c[normals] > 0 {
		v.Normal, r.known[c] = narrow(r.lists[normals][c[normals]-1].Unit()), index
	}
	if c[coordinates] > 0 {
		uv := r.lists[coordinates][c[coordinates]-1]
		v.U, v.V = float32(uv.X), float32(1-uv.Y)
		r.Tiled = r.Tiled || max(math.Abs(uv.X-0.5), math.Abs(uv.Y-0.5)) > 0.501
	}
	point := geom.Bounds{Lo: position, Hi: position}
	if index == 0 {
		r.Bounds = point
	}
	r.Vertices, r.Bounds = append(r.Vertices, v), r.Bounds.Union(&point)
	return index
}
