package formats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// areas returns the sum of a mesh's triangles' areas, and of their volumes under the origin.
func areas(m *scene.Mesh) (area, volume float64) {
	for k := m.Indices; len(k) > 0; k = k[3:] {
		a, b, c := m.Vertices[k[0]].Position.Vec(), m.Vertices[k[1]].Position.Vec(), m.Vertices[k[2]].Position.Vec()
		area, volume = area+b.Sub(a).Cross(c.Sub(a)).Len()/2, volume+a.Dot(b.Cross(c))/6
	}
	return area, volume
}

func TestBuiltInMeshesAreOneUnitAcrossAndFaceOut(t *testing.T) {
	for name, want := range map[string][2]float64{"cube": {6, 1}, "sphere": {math.Pi, math.Pi / 6}, "quad": {1, 0}} {
		if area, volume := areas(builtin[name]); math.Abs(area-want[0]) > 0.06 || math.Abs(volume-want[1]) > 0.02 {
			t.Errorf("the %s has an area of %v and a volume of %v, want %v", name, area, volume, want)
		}
	}
}

// decodeOBJ reads a mesh as if it had no materials.
func decodeOBJ(data []byte) (*scene.Mesh, error) {
	obj, err := readOBJ("model.obj", data)
	if err != nil {
		return nil, err
	}
	mesh, _ := obj.build(slices.Repeat([]material{plain}, len(obj.materials)))
	return mesh, nil
}

const square = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n"

func TestOrdinaryExportsLoad(t *testing.T) {
	for name, text := range map[string]string{
		"a quad":           square + "f 1 2 3 4",
		"negative indices": square + "f -4 -3 -2 -1\n",
		"UTF-16":           "\xff\xfe" + strings.Join(strings.Split(square+"f 1 2 3\nf 1 3 4\n", ""), "\x00") + "\x00",
		"CRLF and a BOM":   "\uFEFF" + strings.ReplaceAll(square+"f 1 2 3\nf 1 3 4\n", "\n", "\r\n"),
		"all the lists":    "mtllib a.mtl\no Plane # one\n" + square + "vt 0 0 0\nvn 0 0 9\nusemtl x\ns off\nf 1/1/1 2/1/1 3//1 4/1\nl 1 2\n",
		"colours and tabs": "v\t0 0 0 1 0 0\nv 2e0 0 0 1\nv +2. 2 0\nv 0 2 0\nf 1 2 \\\n 3 4\n",
		"an end mark":      square + "f 1 2 3 4\r\n\x1a\x00",
		"a last backslash": square + "f 1 2 3\nf 1 3 4 \\",
		"a folder's name":  square + "g C:\\art2\\\nf 1 2\\\n3 4",
		"zero for none":    square + "vt 0 0\nf 1/0/0 2/0/0 3/0/0 4/0/0",
		"a concave face":   "v 3 0 0\nv 3 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6",
	} {
		m, err := decodeOBJ([]byte(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if area, _ := areas(m); area != 4 || m.Vertices[0].Normal.Vec() != (geom.Vec{Z: 1}) || m.Bounds.Hi.Y != 2 {
			t.Errorf("%s: the area is %v, of %+v", name, area, m)
		}
	}
}

func TestAFlawThatLeavesTheShapeWholeIsAWarning(t *testing.T) {
	for text, want := range map[string]string{
		"vn nan -nan(ind) inf\nf 1//1 2//1 3//1 4//1":         "normal is not a finite",
		"vn -1.#IND00 1.#QNAN0 1.#INF\nf 1//1 2//1 3//1 4//1": "normal is not a finite",
		"vt 0.5 NaN\nf 1/1 2/1 3/1 4/1":                       "coordinate is not a finite",
		"f 1/1 2/2 3/3 4/4":                                   "there are none above it",
		"f 1 2\nf 1 2 3 4":                                    "needs 3 corners",
		"vc 1 0 0\nf 1 2 3 4\ng a\no b":                       `"vc" is not a statement`,
		"#MRGB ff00\nf 1 2 3 4":                               "eight hexadecimal digits",
	} {
		obj, err := readOBJ("model.obj", []byte(square+text))
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		m, _ := obj.build([]material{plain})
		if area, _ := areas(m); area != 4 || m.Vertices[0].Normal.Vec() != (geom.Vec{Z: 1}) {
			t.Errorf("%q gives %+v", text, m)
		}
		if w := obj.warnings; len(w) != 1 || w[0].Line != 5 || !strings.Contains(w[0].Message, want) {
			t.Errorf("%q warns %v, want %q on line 5", text, w, want)
		}
	}
}

func TestZBrushColoursAreRead(t *testing.T) {
	obj, err := readOBJ("model.obj", []byte(square+"#MRGB ffff00000000ff00\n#MRGB ff0000ff\nf 1 2 3 4"))
	if err != nil || !slices.Equal(obj.colors, []rgba{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}}) {
		t.Errorf("got %+v and %v", obj, err)
	}
}

func TestAGearKeepsItsTeethOrIsRefused(t *testing.T) {
	for _, corners := range []int{6, 40, 1000, 100_000} {
		var points, face strings.Builder
		step := 2 * math.Pi / float64(corners)
		for i := range corners {
			radius := float64(1 + 2*(i%2))
			fmt.Fprintln(&points, "v", radius*math.Cos(step*float64(i)), radius*math.Sin(step*float64(i)), 0)
			fmt.Fprint(&face, " ", i+1)
		}
		m, err := decodeOBJ([]byte(points.String() + "f" + face.String()))
		if (err != nil) != (corners > 1000) || err != nil && !strings.Contains(err.Error(), "triangulated") {
			t.Fatalf("%d corners give %v", corners, err)
		}
		if want := float64(corners) * 1.5 * math.Sin(step); err == nil {
			if area, _ := areas(m); math.Abs(area-want) > 1e-3 {
				t.Errorf("%d corners have an area of %v, want %v", corners, area, want)
			}
		}
	}
}

func TestBadMeshesNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"f 1 2 5": "no position 5: there are 4", "f 1 2 0": "no position 0", "f 1 2 -5": "no position -5", "v 0 -1.#IND 0": "not a finite",
		"f a b c": "not a corner", "v 0,5 1 1": "decimal comma", "v 1 1e99 1": "not a finite", "vn 1": "needs 3 numbers",
	} {
		if _, err := decodeOBJ([]byte(square + text)); err == nil || !strings.Contains(err.Error(), want) || diag.From(err).Line != 5 {
			t.Errorf("%q gives %v, want %q on line 5", text, err, want)
		}
	}
}

func TestDamagedMeshesAreRefusedOrWhole(t *testing.T) {
	const alphabet = "vftn 0123456789-/\\\n.#e"
	r, loaded := rand.New(rand.NewPCG(3, 3)), 0
	for range 5000 {
		text := []byte(square + "vt 0 1\nvn 0 0 1\nf 1/1/1 2/1/1 3//1 -1\nf 1 2 3 4 1 2\n")
		for range 1 + r.IntN(3) {
			text[r.IntN(len(text))] = alphabet[r.IntN(len(alphabet))]
		}
		if m, err := decodeOBJ(text); err == nil {
			areas(m) // It indexes every vertex.
			loaded++
		}
	}
	if loaded < 100 || loaded > 4500 {
		t.Errorf("%d of 5,000 loaded", loaded)
	}
}
