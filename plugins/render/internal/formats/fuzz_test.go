package formats

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render/scene"
)

const (
	seedOBJ = "mtllib m.mtl b c.mtl\nv 0 0 0 1 0 0\nv 2 0 0 0 255 0 9\nv 2 2 1\nv 0 2 0\nvt 0 3\nvn 0 0 1\ns 1\nusemtl a #1\nf 1/1/1 2/1 3//1 \\\n-1\n" +
		"usemtl b\nf 4 3 2 1\ns off\nf 1 2 3 4 1 2\nl 1 2\n#MRGB ff102030\nvn nan 0 0\n"
	seedMTL = "newmtl a #1\nKd 1 0 0.5\nd -halo 0.5\nmap_Kd -s 2 2 1 -o 0.5 -clamp on -mm 0 1 .\\T.webp\nnewmtl b\nTr 0.2\nmap_d \"C:\\x\\t.webp\"\n"
)

// load reads a mesh with its materials, and checks that a renderer can trust it.
func load(t *testing.T, obj, mtl, texture []byte) error {
	t.Helper()
	mod := &schema.Mod{Name: "game", Files: fstest.MapFS{"m.obj": {Data: obj}, "m.mtl": {Data: mtl}, "t.webp": {Data: texture}}}
	m, err := NewMeshLibrary(&schema.Game{Mods: []*schema.Mod{mod}}).Find(mod, "m.obj")
	if err != nil {
		return err
	}
	end := 0
	for _, part := range m.Parts {
		if part.First != end || part.End <= end || part.End%3 != 0 {
			t.Fatalf("the parts are %+v", m.Parts)
		}
		end = part.End
	}
	if end != len(m.Indices) || end == 0 {
		t.Fatalf("the parts have %d of %d indices", end, len(m.Indices))
	}
	for _, i := range m.Indices {
		checkVertex(t, m, m.Vertices[i])
	}
	return nil
}

func checkVertex(t *testing.T, m *scene.Mesh, v scene.Vertex) {
	t.Helper()
	at, length := v.Position.Vec(), v.Normal.Vec().Len()
	if at.Max(m.Bounds.Lo).Min(m.Bounds.Hi) != at || length != 0 && math.Abs(length-1) > 1e-3 || math.IsNaN(float64(v.U+v.V)) {
		t.Fatalf("%+v is a vertex of a mesh in %v", v, m.Bounds)
	}
}

func FuzzOBJ(f *testing.F) {
	texture := sample(f, "alpha.webp")
	f.Add([]byte(seedOBJ))
	f.Fuzz(func(t *testing.T, obj []byte) {
		if err := load(t, obj, []byte(seedMTL), texture); err != nil && string(obj) == seedOBJ {
			t.Fatal(err)
		}
	})
}

func FuzzMTL(f *testing.F) {
	texture := sample(f, "alpha.webp")
	f.Add([]byte(seedMTL))
	f.Fuzz(func(t *testing.T, mtl []byte) {
		if err := load(t, []byte(seedOBJ), mtl, texture); err != nil {
			t.Fatalf("a material stops its mesh from loading: %v", err)
		}
	})
}
