package formats

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// A draft is a glTF file that a test is writing. Its first accessor is the corners of a unit square, anticlockwise from the origin.
type draft struct {
	blob             []byte
	views, accessors []string
}

func newDraft() *draft {
	d := &draft{}
	d.floats("VEC3", 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0)
	return d
}

func view[T any](d *draft, stride int, values ...T) int {
	start := len(d.blob)
	d.blob, _ = binary.Append(d.blob, binary.LittleEndian, values)
	d.views = append(d.views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d,"byteStride":%d}`, start, len(d.blob)-start, stride))
	return len(d.views) - 1
}

func (d *draft) accessor(format string, args ...any) int {
	d.accessors = append(d.accessors, "{"+fmt.Sprintf(format, args...)+"}")
	return len(d.accessors) - 1
}

func (d *draft) floats(element string, values ...float32) int {
	width := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[element]
	return d.accessor(`"bufferView":%d,"componentType":5126,"type":%q,"count":%d`, view(d, 0, values...), element, len(values)/width)
}

func (d *draft) json(buffer, rest string) []byte {
	return fmt.Appendf(nil, "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{%s}],\"bufferViews\":[%s],\"accessors\":[%s],\n%s}",
		buffer, strings.Join(d.views, ","), strings.Join(d.accessors, ","), rest)
}

func dataURI(data []byte) string {
	return `"uri":"data:application/octet-stream;base64,` + base64.StdEncoding.EncodeToString(data) + `"`
}

func (d *draft) text(format string, args ...any) []byte {
	return d.json(dataURI(d.blob), fmt.Sprintf(format, args...))
}

func glb(text, blob []byte) []byte {
	data := binary.LittleEndian.AppendUint32([]byte("glTF\x02\x00\x00\x00"), uint32(28+len(text)+len(blob)))
	data = append(append(binary.LittleEndian.AppendUint32(data, uint32(len(text))), "JSON"...), text...)
	return append(append(binary.LittleEndian.AppendUint32(data, uint32(len(blob))), "BIN\x00"...), blob...)
}

// squareMesh is a mesh of the first accessor.
const squareMesh = `"meshes":[{"primitives":[{"mode":6,"attributes":{"POSITION":0}}]}]`

// clearRed is a PNG of one pixel.
func clearRed() []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, &image.NRGBA{Pix: []uint8{255, 0, 0, 0}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
	return file.Bytes()
}

// loadGLTF reads m.gltf, checks that a renderer can trust it, and returns its warnings as one text.
func loadGLTF(t *testing.T, data []byte, others fstest.MapFS) (*scene.Mesh, string, error) {
	t.Helper()
	if others == nil {
		others = fstest.MapFS{}
	}
	others["m.gltf"] = &fstest.MapFile{Data: data}
	mod := &schema.Mod{Name: "game", Files: others}
	library := NewMeshLibrary(&schema.Game{Mods: []*schema.Mod{mod}})
	m, err := library.Find(mod, "m.gltf")
	if err != nil {
		return nil, "", err
	}
	if len(m.Indices)%3 != 0 || m.Parts[len(m.Parts)-1].End != len(m.Indices) {
		t.Fatalf("the parts of %d indices are %+v", len(m.Indices), m.Parts)
	}
	for _, i := range m.Indices {
		if m.Skin == nil {
			checkVertex(t, m, m.Vertices[i])
		}
	}
	for clip := 0; m.Skin != nil && clip < len(m.Skin.Lengths); clip++ {
		for _, at := range posed(m, scene.Animation{Moment: scene.Moment{Clip: clip, Seconds: m.Skin.Lengths[clip] / 3}, Fading: 0.1}) {
			if math.IsNaN(at.Len()) {
				t.Fatalf("clip %d puts a vertex at %v", clip, at)
			}
		}
	}
	return m, library.Warnings().Error(), nil
}

func mustLoadGLTF(t *testing.T, data []byte) *scene.Mesh {
	t.Helper()
	m, warnings, err := loadGLTF(t, data, nil)
	if err != nil || warnings != "" {
		t.Fatal(err, warnings)
	}
	return m
}

// posed returns the corners of a mesh's triangles, as a renderer would place them.
func posed(m *scene.Mesh, a scene.Animation) (corners []geom.Vec) {
	var joints []scene.Joint
	if m.Skin != nil {
		joints = make([]scene.Joint, m.Skin.Joints)
		m.Skin.Rig.Pose(a, joints)
	}
	for _, i := range m.Indices {
		at := m.Vertices[i].Position.Vec()
		if m.Skin != nil {
			var sum geom.Vec
			for k, joint := range m.Skin.Influences[i].Joints {
				sum = sum.Along(joints[joint].Apply(at), float64(m.Skin.Influences[i].Weights[k]))
			}
			at = sum
		}
		corners = append(corners, at)
	}
	return corners
}

// flat prints the X and Y of points.
func flat(points []geom.Vec) string {
	var words []string
	for _, p := range points {
		words = append(words, fmt.Sprintf("%v,%v", math.Round(p.X*1000)/1000+0, math.Round(p.Y*1000)/1000+0))
	}
	return strings.Join(words, " ")
}
