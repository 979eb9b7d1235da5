package main

import (
	"encoding/binary"
	"encoding/json"
	"math"

	"github.com/tnxrun/tnx/systems/geom"
	"github.com/tnxrun/tnx/systems/portable"
)

// A bone is a joint of a skeleton at rest, in the model's space. The first is the root.
type bone struct {
	name   string
	parent uint8
	at     geom.Vec
}

// A clip gives the pose at each phase from 0 to 1: how far the root has risen, and each bone's turn in degrees about X, Y and Z.
type clip struct {
	name    string
	seconds float64
	pose    func(phase float64) (rise float64, turns map[uint8]geom.Vec)
}

// A document is the JSON of a glTF file, and the buffer that goes with it.
type document struct {
	Asset          map[string]string  `json:"asset"`
	ExtensionsUsed []string           `json:"extensionsUsed,omitempty"`
	Scenes         []map[string][]int `json:"scenes"`
	Nodes          []node             `json:"nodes"`
	Meshes         []mesh             `json:"meshes"`
	Materials      []json.RawMessage  `json:"materials"`
	Skins          []skin             `json:"skins,omitempty"`
	Animations     []animation        `json:"animations,omitempty"`
	Accessors      []accessor         `json:"accessors"`
	BufferViews    []map[string]int   `json:"bufferViews"`
	Buffers        []map[string]int   `json:"buffers"`
	buffer         []byte
}

type (
	node struct {
		Name        string     `json:"name"`
		Mesh        *int       `json:"mesh,omitempty"`
		Skin        *int       `json:"skin,omitempty"`
		Translation [3]float32 `json:"translation,omitzero"`
		Children    []int      `json:"children,omitempty"`
	}
	mesh struct {
		Primitives [1]primitive `json:"primitives"`
	}
	primitive struct {
		Attributes map[string]int `json:"attributes"`
		Indices    int            `json:"indices"`
		Material   int            `json:"material"`
	}
	skin struct {
		Joints              []int `json:"joints"`
		InverseBindMatrices int   `json:"inverseBindMatrices"`
	}
	animation struct {
		Name     string           `json:"name"`
		Channels []channel        `json:"channels"`
		Samplers []map[string]int `json:"samplers"`
	}
	channel struct {
		Sampler int      `json:"sampler"`
		Target  property `json:"target"`
	}
	property struct {
		Node int    `json:"node"`
		Path string `json:"path"`
	}
	accessor struct {
		BufferView    int       `json:"bufferView"`
		ComponentType int       `json:"componentType"`
		Normalized    bool      `json:"normalized,omitempty"`
		Count         int       `json:"count"`
		Type          string    `json:"type"`
		Min           []float32 `json:"min,omitempty"`
		Max           []float32 `json:"max,omitempty"`
	}
)

// These are glTF's component types.
const bytes8, shorts, floats = 5121, 5123, 5126

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func pad(data []byte, with byte) []byte {
	for len(data)%4 != 0 {
		data = append(data, with)
	}
	return data
}

// store appends elements to the buffer, and returns the index of their accessor.
func store[T any](d *document, a accessor, elements []T) int {
	data := must(binary.Append(nil, binary.LittleEndian, elements))
	a.BufferView, a.Count = len(d.BufferViews), len(elements)
	d.BufferViews = append(d.BufferViews, map[string]int{"buffer": 0, "byteOffset": len(d.buffer), "byteLength": len(data)})
	d.buffer, d.Accessors = pad(append(d.buffer, data...), 0), append(d.Accessors, a)
	return len(d.Accessors) - 1
}

func (c rgb) linear() [4]uint8 {
	channel := func(shift int) uint8 {
		return uint8(math.Round(255 * portable.Pow((float64(c>>shift&0xff)/255+0.055)/1.055, 2.4)))
	}
	return [4]uint8{channel(16), channel(8), channel(0), 0xff}
}

func (d *document) addSolid(s *solid) {
	var positions [][3]float32
	var colors, joints, weights [][4]uint8
	low, high := s.vertices[0].at, s.vertices[0].at
	for _, v := range s.vertices {
		positions, colors = append(positions, v.at), append(colors, v.color.linear())
		joints, weights = append(joints, [4]uint8{v.first, v.second}), append(weights, [4]uint8{255 - v.share, v.share})
		for i, n := range v.at {
			low[i], high[i] = min(low[i], n), max(high[i], n)
		}
	}
	fractions := accessor{ComponentType: bytes8, Normalized: true, Type: "VEC4"}
	p := primitive{Indices: store(d, accessor{ComponentType: shorts, Type: "SCALAR"}, s.indices), Material: len(d.Materials), Attributes: map[string]int{
		"POSITION": store(d, accessor{ComponentType: floats, Type: "VEC3", Min: low[:], Max: high[:]}, positions),
		"COLOR_0":  store(d, fractions, colors),
	}}
	n := node{Name: s.name, Mesh: new(len(d.Meshes))}
	if d.Skins != nil {
		n.Skin = new(0)
		p.Attributes["JOINTS_0"] = store(d, accessor{ComponentType: bytes8, Type: "VEC4"}, joints)
		p.Attributes["WEIGHTS_0"] = store(d, fractions, weights)
	}
	material := `{"pbrMetallicRoughness":{"metallicFactor":0}}`
	if s.glows {
		material, d.ExtensionsUsed = `{"extensions":{"KHR_materials_unlit":{}}}`, []string{"KHR_materials_unlit"}
	}
	d.Scenes[0]["nodes"] = append(d.Scenes[0]["nodes"], len(d.Nodes))
	d.Nodes, d.Meshes, d.Materials = append(d.Nodes, n), append(d.Meshes, mesh{[1]primitive{p}}), append(d.Materials, json.RawMessage(material))
}

// addSkeleton comes first, so that a bone's index is its node's.
func (d *document) addSkeleton(bones []bone) {
	var joints []int
	var inverses [][16]float32
	for i, b := range bones {
		offset, back := b.at, snap(b.at.Neg())
		if i > 0 {
			offset = offset.Sub(bones[b.parent].at)
			d.Nodes[b.parent].Children = append(d.Nodes[b.parent].Children, i)
		}
		d.Nodes, joints = append(d.Nodes, node{Name: b.name, Translation: snap(offset)}), append(joints, i)
		inverses = append(inverses, [16]float32{0: 1, 5: 1, 10: 1, 12: back[0], back[1], back[2], 1})
	}
	d.Scenes[0]["nodes"] = []int{0}
	d.Skins = []skin{{joints, store(d, accessor{ComponentType: floats, Type: "MAT4"}, inverses)}}
}

func quaternion(degrees geom.Vec) [4]float32 {
	q := geom.Quat{W: 1}
	for _, axis := range []int{aboutZ, aboutX, aboutY} {
		sin, cos := sincos(math.Round(degrees.At(axis)*16) / 32)
		q = q.Then(geom.Quat{V: geom.Axis(axis).Scale(sin), W: cos})
	}
	return [4]float32{float32(q.V.X), float32(q.V.Y), float32(q.V.Z), float32(q.W)}
}

func (d *document) addClip(c clip, bones []bone) {
	const spans = 12
	var times []float32
	var places [][3]float32
	rotations := make([][][4]float32, len(bones))
	for key := range spans + 1 {
		phase := float64(key) / spans
		rise, turns := c.pose(phase)
		times, places = append(times, float32(phase*c.seconds)), append(places, snap(bones[0].at.Add(vec(0, rise, 0))))
		for i := range bones {
			rotations[i] = append(rotations[i], quaternion(turns[uint8(i)]))
		}
	}
	a, input := animation{Name: c.name}, store(d, accessor{ComponentType: floats, Type: "SCALAR", Min: times[:1], Max: times[spans:]}, times)
	drive := func(t property, output int) {
		a.Channels, a.Samplers = append(a.Channels, channel{len(a.Samplers), t}), append(a.Samplers, map[string]int{"input": input, "output": output})
	}
	drive(property{0, "translation"}, store(d, accessor{ComponentType: floats, Type: "VEC3"}, places))
	for i, keys := range rotations {
		drive(property{i, "rotation"}, store(d, accessor{ComponentType: floats, Type: "VEC4"}, keys))
	}
	d.Animations = append(d.Animations, a)
}

// glb returns a binary glTF file with an object for each pen's solid.
func glb(pens ...pen) []byte { return riggedGLB(nil, nil, pens...) }

func riggedGLB(bones []bone, clips []clip, pens ...pen) []byte {
	d := &document{Asset: map[string]string{"version": "2.0"}, Scenes: []map[string][]int{{}}}
	if bones != nil {
		d.addSkeleton(bones)
	}
	for _, p := range pens {
		d.addSolid(p.solid)
	}
	for _, c := range clips {
		d.addClip(c, bones)
	}
	d.Buffers = []map[string]int{{"byteLength": len(d.buffer)}}
	text := pad(must(json.Marshal(d)), ' ')
	length := func(file []byte, n int) []byte { return binary.LittleEndian.AppendUint32(file, uint32(n)) }
	file := length([]byte("glTF\x02\x00\x00\x00"), 28+len(text)+len(d.buffer))
	file = append(append(length(file, len(text)), "JSON"...), text...)
	return append(append(length(file, len(d.buffer)), "BIN\x00"...), d.buffer...)
}
