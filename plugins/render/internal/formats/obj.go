package formats

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

const (
	// maxTriangles also bounds each list of a file.
	maxTriangles = 500_000
	// maxLibraries bounds the mtllib statements that are followed.
	maxLibraries = 64
)

// The lists that a face's corners index.
const (
	positions = iota
	coordinates
	normals
)

var listNames = [...]string{"position", "texture coordinate", "normal"}

// A corner has an index into each list, from 1, or 0 for none.
type corner [3]int32

type face struct {
	corners []corner
	// triangles has three indices into corners for each.
	triangles []int32
	normal    geom.Vec
	// material is an index into objFile.materials. group numbers the smoothing groups, and is 0 for none.
	material, group int32
	// twinned is set if the file has the same face the other way round, too.
	twinned bool
}

// An objFile is what a Wavefront OBJ file says, before the files that it names are read.
type objFile struct {
	lists [3][]scene.Float3
	// colors has one for each position, up to the last that has a colour.
	colors []rgba
	faces  []face
	// libraries has each mtllib, and materials the usemtl of each name that a face has.
	libraries, materials []statement
	// objects has the o statements, and groups the g.
	objects, groups []objectStart
	// mapped has the materials of the faces that have texture coordinates.
	mapped map[int32]bool
	// warnings has the first of each kind.
	warnings diag.List
}

type objReader struct {
	objFile
	clipper
	words     []string
	triangles int
	// use is the last usemtl, and group the smoothing group, which hold for the faces that follow.
	use   statement
	group int32
	// painted counts the positions that ZBrush's comments have coloured.
	painted int
	// lastUse is the line of the usemtl that the last face had.
	lastUse int
	// materialIDs and groupIDs number the names.
	materialIDs, groupIDs map[string]int32
	warned                map[string]bool
}

func readOBJ(name string, data []byte) (*objFile, error) {
	all, err := statements(name, data)
	if err != nil {
		return nil, err
	}
	r := &objReader{materialIDs: map[string]int32{}, groupIDs: map[string]int32{"off": 0, "0": 0, "": 0}, warned: map[string]bool{}}
	r.mapped = map[int32]bool{}
	for s := range all {
		if err := r.read(&s); err != nil {
			return nil, diag.Errorf(s.pos, "%v", err)
		}
	}
	if len(r.faces) == 0 {
		return nil, errors.New("it has no faces")
	}
	scaleColors(r.colors)
	return &r.objFile, nil
}

func (r *objReader) read(s *statement) error {
	r.words = s.appendWords(r.words[:0], maxTriangles+3)
	switch s.keyword {
	case "v":
		r.readColor(s)
		return r.readVector(s, positions, 3)
	case "vt":
		return r.readVector(s, coordinates, 1)
	case "vn":
		return r.readVector(s, normals, 3)
	case "f":
		return r.readFace(s)
	case "s":
		name := strings.ToLower(withoutComment(s.rest))
		if _, known := r.groupIDs[name]; !known && len(r.groupIDs) < maxTriangles {
			r.groupIDs[name] = int32(len(r.groupIDs))
		}
		r.group = r.groupIDs[name]
	case "o":
		r.objects = started(r.objects, s.rest, len(r.faces))
	case "g":
		r.groups = started(r.groups, s.rest, len(r.faces))
	case "usemtl":
		r.use = *s
	case "mtllib":
		r.readLibrary(s)
	case polypaintKeyword:
		r.readPolypaint(s)
	case "l", "p", "curv", "curv2", "surf":
		r.warnOnce(s, "only faces are drawn, and not lines, points or curves")
	default:
		if !slices.Contains(invisible, s.keyword) {
			r.warnOnce(s, "%.40q is not a statement that is read, so such lines are left out", s.keyword)
		}
	}
	return nil
}

// invisible has the statements that draw nothing themselves: the details of curves and hints for other renderers.
var invisible = strings.Fields("mg vp cstype deg bmat step parm trim hole scrv sp end con ctech stech bevel c_interp d_interp lod maplib shadow_obj trace_obj")

func (r *objReader) warnOnce(s *statement, format string, args ...any) {
	if !r.warned[format] {
		r.warned[format], r.warnings = true, append(r.warnings, diag.Warnf(s.pos, format, args...))
	}
}

func (r *objReader) readLibrary(s *statement) {
	switch {
	case len(r.words) == 0, slices.ContainsFunc(r.libraries, func(known statement) bool { return known.rest == s.rest }):
	case len(r.libraries) == maxLibraries:
		r.warnOnce(s, "only the first %d mtllib lines are read", maxLibraries)
	default:
		r.libraries = append(r.libraries, *s)
	}
}

// notFinite matches the ways in which C libraries print such a number: nan, -nan(ind), inf, -1.#IND00 and 1.#QNAN.
var notFinite = regexp.MustCompile(`(?i)(^|\s)[-+]?(nan|inf|1\.#(ind|inf|qnan|snan))`)

func (r *objReader) readVector(s *statement, list, least int) error {
	if len(r.lists[list]) == 3*maxTriangles {
		return fmt.Errorf("it has more than %d of these", 3*maxTriangles)
	}
	var v scene.Float3
	err := readNumbers(v[:], r.words)
	if len(r.words) < least {
		err = fmt.Errorf("a %s needs %d numbers, and has %d", listNames[list], least, len(r.words))
	}
	switch {
	case err == nil:
	case !notFinite.MatchString(s.rest):
		return err
	case list == positions:
		return errors.New("this position is not a finite number")
	default: // Exporters write these for a face with no area.
		v = scene.Float3{}
		r.warnOnce(s, "this %s is not a finite number, so it is left out", listNames[list])
	}
	r.lists[list] = append(r.lists[list], v)
	return nil
}

func (r *objReader) readCorner(s *statement, word string) (c corner, err error) {
	for list, part := range strings.SplitN(word, "/", len(c)) {
		if (part == "" || part == "0") && list != positions {
			continue
		}
		count := len(r.lists[list])
		index, err := strconv.Atoi(part)
		if err != nil {
			return c, fmt.Errorf("%.40q is not a corner, such as 1, 1/2 or 1/2/3", word)
		}
		if count == 0 && list != positions {
			r.warnOnce(s, "this face names a %s, and there are none above it, so it is drawn without", listNames[list])
			continue
		}
		if index < 0 {
			index += count + 1
		}
		if index < 1 || index > count {
			return c, fmt.Errorf("there is no %s %.40s: there are %d so far, numbered from 1", listNames[list], part, count)
		}
		c[list] = int32(index)
	}
	return c, nil
}

func (r *objReader) readFace(s *statement) (err error) {
	if len(r.words) < 3 {
		r.warnOnce(s, "a face needs 3 corners, and this has %d, so it is left out", len(r.words))
		return nil
	}
	r.triangles += len(r.words) - 2
	if r.triangles > maxTriangles {
		return fmt.Errorf("it has more than %d triangles", maxTriangles)
	}
	f, outline := face{corners: make([]corner, len(r.words)), material: r.material(), group: r.group}, make([]geom.Vec, len(r.words))
	for i, word := range r.words {
		f.corners[i], err = r.readCorner(s, word)
		if err != nil {
			return err
		}
		outline[i] = r.at(f.corners[i], positions)
	}
	if slices.ContainsFunc(f.corners, func(c corner) bool { return c[coordinates] > 0 }) {
		r.mapped[f.material] = true
	}
	f.normal = normalOf(outline)
	f.triangles, err = r.triangulate(outline, f.normal)
	r.faces = append(r.faces, f)
	return err
}

// material numbers the name of the last usemtl.
func (r *objReader) material() int32 {
	if n := len(r.faces); n > 0 && r.use.pos.Line == r.lastUse {
		return r.faces[n-1].material
	}
	r.lastUse = r.use.pos.Line
	id, known := r.materialIDs[r.use.rest]
	if !known {
		id = int32(len(r.materials))
		r.materialIDs[r.use.rest], r.materials = id, append(r.materials, r.use)
	}
	return id
}

// at returns what a corner has in a list, or the zero vector.
func (o *objFile) at(c corner, list int) geom.Vec {
	if c[list] == 0 {
		return geom.Vec{}
	}
	return o.lists[list][c[list]-1].Vec()
}
