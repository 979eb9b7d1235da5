package formats

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render/scene"
)

const squareCorners = "1,0 1,1 0,0 1,1 0,1 0,0"

func TestGLTFLayoutsGiveOneSquare(t *testing.T) {
	d := newDraft()
	list := d.accessor(`"bufferView":%d,"componentType":5125,"type":"SCALAR","count":6.0`, view[uint32](d, 0, 1, 2, 0, 2, 3, 0))
	for name, positions := range map[string]int{
		"floats": 0,
		"strided": d.accessor(`"bufferView":%d,"byteOffset":4,"componentType":5126,"type":"VEC3","count":4`,
			view[float32](d, 16, 9, 0, 0, 0, 9, 1, 0, 0, 9, 1, 1, 0, 9, 0, 1, 0)),
		"quantised": d.accessor(`"bufferView":%d,"componentType":5123,"type":"VEC3","count":4`, view[uint16](d, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0)),
		"normalised": d.accessor(`"bufferView":%d,"componentType":5120,"normalized":true,"type":"VEC3","count":4`,
			view[int8](d, 4, 0, 0, -128, 0, 127, 0, -127, 0, 127, 127, -128, 0, 0, 127, -127)),
		"sparse": d.accessor(`"componentType":5122,"normalized":true,"type":"VEC3","count":4,
			"sparse":{"count":3,"indices":{"bufferView":%d,"componentType":5121},"values":{"bufferView":%d}}`,
			view[uint8](d, 0, 1, 2, 3), view[int16](d, 0, 32767, 0, 0, 32767, 32767, 0, 0, 32767, 0)),
	} {
		m := mustLoadGLTF(t, d.text(`"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"indices":%d,"attributes":{"POSITION":%d}}]}]`, list, positions))
		if got := flat(posed(m, scene.Animation{})); got != squareCorners || m.Vertices[0].Normal != (scene.Normal{0, 0, math.MaxInt16}) {
			t.Errorf("%s: %s, facing %v", name, got, m.Vertices[0].Normal)
		}
	}
}

func TestGLTFNodesPlaceTheirMeshes(t *testing.T) {
	d := newDraft()
	strip, shift := d.floats("SCALAR", 0, 1, 3, 2, 2), d.floats("VEC3", 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0)
	for text, want := range map[string]string{
		`"nodes":[{"children":[1],"translation":[5,0,0],"rotation":[0,0,1,1]},{"mesh":0,"scale":[2,1,1]}],` + squareMesh:                                                 "5,2 4,2 5,0 4,2 4,0 5,0",
		`"nodes":[{"mesh":0,"matrix":[-1,0,0,0,0,1,0,0,0,0,1,0,0,3,0,1]}],` + squareMesh:                                                                                 "-1,3 0,3 -1,4 -1,4 0,3 0,4",
		`"scenes":[{"nodes":[1]}],"nodes":[{"mesh":0,"translation":[9,9,9]},{"mesh":0}],` + squareMesh:                                                                   squareCorners,
		fmt.Sprintf(`"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"mode":5,"indices":%d,"attributes":{"POSITION":0}}]}]`, strip):                                       "0,0 1,0 0,1 1,0 1,1 0,1",
		fmt.Sprintf(`"nodes":[{"mesh":0}],"meshes":[{"weights":[0.5],"primitives":[{"mode":6,"attributes":{"POSITION":0},"targets":[{"POSITION":%d}]}]}]`, shift):        "1,0 2,1 0,0 2,1 0,1 0,0",
		fmt.Sprintf(`"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":%d}}}}],`, d.floats("VEC3", 0, 0, 0, 2, 0, 0)) + squareMesh: squareCorners + " 3,0 3,1 2,0 3,1 2,1 2,0",
	} {
		m := mustLoadGLTF(t, d.text("%s", text))
		if got := flat(posed(m, scene.Animation{})); got != want || m.Vertices[0].Normal[2] != math.MaxInt16 {
			t.Errorf("%s\ngives %s, facing %v; want %s", text, got, m.Vertices[0].Normal, want)
		}
	}
}

func TestGLTFContainersAgree(t *testing.T) {
	d, rest := newDraft(), `"nodes":[{"mesh":0,"name":"Floor"}],`+squareMesh
	external := d.json(`"uri":"Data\\my%20mesh.BIN"`, rest)
	for name, data := range map[string][]byte{
		"glb": glb(d.json("", rest), d.blob), "external": external, "BOM": append([]byte("\xef\xbb\xbf"), d.text("%s", rest)...),
	} {
		files := fstest.MapFS{"data/my mesh.bin": {Data: d.blob}}
		m, _, err := loadGLTF(t, data, files)
		if err != nil || flat(posed(m, scene.Animation{})) != squareCorners {
			t.Fatal(name, err)
		}
		mod := &schema.Mod{Name: "game", Files: files}
		g, err := asset.NewLibrary(&schema.Game{}, asset.Format[*Geometry]{Extensions: GeometryExtensions, DecodeSource: func(src *asset.Source) (*Geometry, int, error) {
			g, err := ReadGeometry(src)
			return g, 0, err
		}}).Find(mod, "m.gltf")
		if err != nil || fmt.Sprint(g.Objects) != "[{Floor [[0 1 2] [1 3 2]]}]" || slices.Equal(g.Others, []string{"data/my mesh.bin"}) != (name == "external") {
			t.Errorf("%s: %+v, %v", name, g, err)
		}
	}
}

func TestGLTFMaterials(t *testing.T) {
	d := newDraft()
	colors, second := d.floats("VEC4", slices.Repeat([]float32{1, 0.5, 1, 0.5}, 4)...), d.floats("VEC2", slices.Repeat([]float32{1, 0}, 4)...)
	load := func(material string) (scene.Vertex, scene.Surface) {
		m := mustLoadGLTF(t, d.text(`"nodes":[{"mesh":0}],"images":[{%s}],"samplers":[{"magFilter":9728,"wrapS":33648}],"textures":[{"source":0,"sampler":0}],
			"meshes":[{"primitives":[{"mode":6,"material":0,"attributes":{"POSITION":0,"COLOR_0":%d,"TEXCOORD_1":%d}}]}],"materials":[{%s}]`,
			dataURI(clearRed()), colors, second, material))
		return m.Vertices[0], m.Parts[0].Surface
	}
	// Linear 0.5 is 188 in sRGB, and 0.25 is 137.
	v, s := load(`"emissiveFactor":[0.25,0,0],"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":2}},"pbrMetallicRoughness":{"baseColorFactor":[0.5,0.5,0,0.5],
		"baseColorTexture":{"index":0,"texCoord":1,"extensions":{"KHR_texture_transform":{"scale":[2,2],"offset":[3,0],"rotation":1.5707963267948966}}}}`)
	if v.Color != 0xff_00_89_bc || !v.OneSided || v.U != 3 || v.V != -2 || math.Round(float64(s.Emissive[0])*255) != 188 {
		t.Errorf("an opaque material gives %+v and %+v", v, s)
	}
	if s.Alpha != scene.AlphaOpaque || s.Clear || !s.Nearest || s.Wrap != [2]scene.Wrap{scene.Mirror, scene.Repeat} || !slices.Equal(s.Texture.Pix, []uint8{255, 0, 0, 255}) {
		t.Errorf("an opaque texture gives %+v, with %v", s, s.Texture.Pix)
	}
	v, s = load(`"alphaMode":"BLEND","doubleSided":true,"pbrMetallicRoughness":{"baseColorTexture":{"index":0,"texCoord":1}}`)
	if v.Color != 0x80_ff_bc_ff || v.OneSided || s.Alpha != scene.AlphaBlend || !s.Clear || s.Texture.Pix[3] != 0 {
		t.Errorf("a blended material gives %+v and %+v", v, s)
	}
	_, s = load(`"alphaMode":"MASK","alphaCutoff":0.25,"emissiveFactor":[1,1,1],"emissiveTexture":{"index":0,"texCoord":1}`)
	if s.Alpha != scene.AlphaMask || s.MaskCutoff != 0.25 || s.Texture != nil || s.Emission.Texture.Pix[0] != 255 {
		t.Errorf("a masked material gives %+v", s)
	}
}

func TestGLTFEmissionHasItsOwnCoordinates(t *testing.T) {
	d := newDraft()
	first, second := d.floats("VEC2", make([]float32, 8)...), d.floats("VEC2", slices.Repeat([]float32{1, 0}, 4)...)
	m := mustLoadGLTF(t, d.text(`"nodes":[{"mesh":0}],"images":[{%s}],"textures":[{"source":0}],"meshes":[{"primitives":[
		{"mode":6,"attributes":{"POSITION":0}},{"mode":6,"material":0,"attributes":{"POSITION":0,"TEXCOORD_0":%d,"TEXCOORD_1":%d}}]}],
		"materials":[{"emissiveFactor":[1,1,1],"emissiveTexture":{"index":0,"texCoord":1},"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}]`,
		dataURI(clearRed()), first, second))
	if last := len(m.Vertices) - 1; len(m.EmissionUV) != last+1 || m.EmissionUV[last] != [2]float32{1, 0} || m.Vertices[last].U != 0 {
		t.Errorf("the vertices %v have %v", m.Vertices, m.EmissionUV)
	}
}

// arm is a square whose top follows a bone at its centre line. A second square is rigid, and grows from nothing.
func arm() (d *draft, rest string) {
	d = newDraft()
	joints := d.accessor(`"bufferView":%d,"componentType":5121,"type":"VEC4","count":4`, view(d, 0, slices.Repeat([]uint8{0, 1, 0, 0}, 4)...))
	weights := d.floats("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0.5, 0.5, 0, 0)
	binds := d.floats("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1)
	times, moves := d.floats("SCALAR", 1, 3), d.floats("VEC3", 0, 1, 0, 4, 1, 0)
	clip := func(name string, node int, path, interpolation string, values int) string {
		return fmt.Sprintf(`{"name":%q,"channels":[{"sampler":0,"target":{"node":%d,"path":%q}}],"samplers":[{"input":%d,"output":%d,"interpolation":%q}]}`,
			name, node, path, times, values, interpolation)
	}
	return d, fmt.Sprintf(`"nodes":[{"mesh":0,"skin":0,"translation":[7,7,7]},{"children":[2]},{"translation":[0,1,0]},{"mesh":0,"scale":[0,0,0]}],
		"skins":[{"joints":[1,2],"inverseBindMatrices":%d}],"meshes":[{"primitives":[{"mode":6,"attributes":{"POSITION":0,"JOINTS_0":%d,"WEIGHTS_0":%d}}]}],"animations":[%s]`,
		binds, joints, weights, strings.Join([]string{
			clip("slide", 2, "translation", "LINEAR", moves), clip("slide", 2, "translation", "STEP", moves),
			clip("", 2, "translation", "CUBICSPLINE", d.floats("VEC3", 9, 9, 9, 0, 1, 0, 4, 0, 0, 0, 0, 0, 4, 1, 0, 9, 9, 9)),
			clip("turn", 2, "rotation", "LINEAR", d.floats("VEC4", 0, 0, 0, -1, 0, 0, float32(math.Sqrt(0.75)), 0.5)),
			clip("grow", 3, "scale", "LINEAR", d.floats("VEC3", 0, 0, 0, 4, 4, 4)),
		}, ","))
}

func TestGLTFClipsBendASkin(t *testing.T) {
	d, rest := arm()
	m := mustLoadGLTF(t, d.text("%s", rest))
	if got := fmt.Sprint(m.Skin.Clips, m.Skin.Lengths, m.Bounds.Hi); got != "[ slide slide.2 3 turn grow] [0 3 3 3 3 3] {1 1 0}" {
		t.Error(got)
	}
	at := func(clip int, seconds float64) scene.Animation {
		return scene.Animation{Moment: scene.Moment{Clip: clip, Seconds: seconds}}
	}
	for a, want := range map[scene.Animation]string{
		at(0, 0): "1,1 0,1 0,0", at(1, 0.5): "1,1 0,1 0,0", at(1, 1.5): "2,1 0.5,1 0,0", at(1, 9): "5,1 2,1 0,0",
		at(2, 2.9): "1,1 0,1 0,0", at(2, 3): "5,1 2,1 0,0", at(3, 2): "4,1 1.5,1 0,0", at(3, 3): "5,1 2,1 0,0",
		at(4, 1.5): "0.866,1.5 0,1 0,0", at(5, 2): "1,1 0,1 2,2",
		{Moment: at(1, 3).Moment, From: at(4, 3).Moment, Fading: 0.25}: "3.866,1.5 1.5,1 0,0",
	} {
		corners := posed(m, a)
		if got := flat(append(corners[3:5], corners[7])); got != want {
			t.Errorf("%+v gives %s, want %s", a, got, want)
		}
	}
}

func TestGLTFFaults(t *testing.T) {
	d, shown := newDraft(), `"nodes":[{"mesh":0}],`
	positions := func(accessor int) []byte {
		return d.text(shown+`"meshes":[{"primitives":[{"attributes":{"POSITION":%d}}]}]`, accessor)
	}
	whole := glb(d.json("", shown+squareMesh), d.blob)
	for want, data := range map[string][]byte{
		"requires the extension KHR_draco_mesh_compression":                d.text(`"extensionsRequired":["KHR_draco_mesh_compression"]`),
		"m.gltf:2: error: cannot read the mesh m.gltf: its JSON is broken": d.text(`"nodes":[{]`),
		"version 1.0":              []byte(`{"asset":{"version":"1.0"},"nodes":{}}`),
		"not a glTF file":          []byte("Kaydara FBX"),
		"cut short":                whole[:len(whole)-1],
		"nodes[0] names meshes[1]": d.text(`"nodes":[{"mesh":1}],` + squareMesh),
		"m.gltf:2: error: cannot read the mesh m.gltf: nodes[1].mesh must be a whole number": d.text(`"nodes":[{"translation":[-1,0,0]},{"mesh":-1}]`),
		"meshes[0].primitives[1].attributes.NORMAL must be":                                  glb(d.json("", `"meshes":[{"primitives":[{},{"attributes":{"POSITION":0,"NORMAL":"0"}}]}]`), nil),
		"nodes[0].scale must be 3 numbers, and is [2]":                                       d.text(`"nodes":[{"translation":null,"scale":[2]}]`),
		"nodes[0].matrix must be 16 numbers":                                                 d.text(`"nodes":[{"matrix":[%s1]}]`, strings.Repeat("1,", 16)),
		"nodes[2].name cannot be this number":                                                d.text(`"nodes":[{},{"children":[]},{"name":5}]`),
		"nodes[0].children cannot be this object":                                            d.text(`"nodes":[{"children":{"a":1}}]`),
		"nodes[1] is its own ancestor":                                                       d.text(`"nodes":[{},{"children":[1,0]}]`),
		"EXT_a, which is not supported, nor is EXT_b":                                        d.text(`"extensionsRequired":["EXT_a","KHR_materials_unlit","EXT_b"]`),
		"the unknown mode 7":                                                                 d.text(`%s"meshes":[{"primitives":[{"mode":7}]}]`, shown),
		"the data URI of buffers[0]":                                                         d.json(`"uri":"data:;base64,@"`, shown+squareMesh),
		"a byteStride of only 4":                                                             positions(d.accessor(`"bufferView":%d,"componentType":5126,"type":"VEC3","count":1`, view[float32](d, 4, 0, 0, 0))),
		"no triangles":                                                                       d.text(`"nodes":[{}]`),
		`"a.bin" is missing`:                                                                 d.json(`"uri":"a.bin"`, shown+squareMesh),
		`"../../a.bin" is missing`:                                                           d.json(`"uri":"../../a.bin"`, shown+squareMesh),
		"further than":                                                                       d.text(`"nodes":[{"mesh":0,"scale":[1e300,1,1]}],` + squareMesh),
		"its buffer view has only 48":                                                        positions(d.accessor(`"bufferView":0,"componentType":5126,"type":"VEC3","count":5`)),
		"at most 16777216 elements":                                                          positions(d.accessor(`"componentType":5126,"type":"VEC3","count":2000000000`)),
		`is "VEC2" where VEC3`:                                                               positions(d.floats("VEC2", 0, 0)),
		"the index 4, and there are only 4":                                                  d.text(shown+`"meshes":[{"primitives":[{"indices":%d,"attributes":{"POSITION":0}}]}]`, d.floats("SCALAR", 0, 1, 4)),
	} {
		if _, _, err := loadGLTF(t, data, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	_, warnings, err := loadGLTF(t, d.text(`"extensionsUsed":["KHR_materials_sheen"],"nodes":[{"mesh":0,"camera":0}],"images":[{"uri":"gone.png"}],"textures":[{"source":0}],
		"materials":[{"normalTexture":{"index":0},"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
		"meshes":[{"primitives":[{"mode":1,"attributes":{"POSITION":0}},{"mode":6,"material":0,"attributes":{"POSITION":0}}]}]`), nil)
	if err != nil || !strings.Contains(warnings, "not drawn: KHR_materials_sheen; cameras; normal maps; points and lines") || !strings.Contains(warnings, `"gone.png" is missing`) {
		t.Errorf("got %v, and the warnings %s", err, warnings)
	}
}

func TestGLTFDataMayBePercentEncoded(t *testing.T) {
	d := newDraft()
	if m := mustLoadGLTF(t, d.json(strings.ReplaceAll(dataURI(d.blob), "A", "%41"), `"nodes":[{"mesh":0}],`+squareMesh)); m.Bounds.Hi.Y != 1 {
		t.Error(m.Bounds)
	}
}

func FuzzGLTF(f *testing.F) {
	d, rest := arm()
	f.Add(d.json("", rest), d.blob)
	d = newDraft()
	sparse := d.accessor(`"bufferView":0,"componentType":5122,"normalized":true,"type":"VEC2","count":4,
		"sparse":{"count":2,"indices":{"bufferView":%d,"componentType":5121},"values":{"bufferView":0}}`, view[uint8](d, 0, 1, 2))
	f.Add(d.json("", fmt.Sprintf(`"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"children":[1],"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,3,0,1]},{"mesh":0,"weights":[1]}],
		"images":[{"bufferView":%d}],"samplers":[{}],"textures":[{"source":0,"sampler":0}],
		"materials":[{"emissiveFactor":[1,1,1],"emissiveTexture":{"index":0,"texCoord":1},"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
		"meshes":[{"primitives":[{"mode":5,"material":0,"indices":%d,"attributes":{"POSITION":0,"NORMAL":0,"COLOR_0":0,"TEXCOORD_0":%d},"targets":[{"POSITION":0}]}]}]`,
		view(d, 0, clearRed()...), d.floats("SCALAR", 0, 1, 3, 2), sparse)), d.blob)
	f.Fuzz(func(t *testing.T, text, blob []byte) {
		_, _, _ = loadGLTF(t, glb(text, blob), nil)
		_, _, _ = loadGLTF(t, glb(text, blob)[:len(blob)], nil)
	})
}
