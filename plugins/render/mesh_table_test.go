package render_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/plugins/render"
)

// armed has three white squares, which are at the pixels 20, 50 and 80 across.
const armed = `{"asset": {"version": "2.0"}, SCENES
 "nodes": [{"name": "body", "mesh": 0, "children": [1, 3]}, {"name": "hand", "translation": [3, 0, 0], "children": [2]},
  {"name": "sword", "mesh": 0}, {"name": "shield", "mesh": 0, "translation": [-3, 0, 0]}],
 "meshes": [{"primitives": [{"mode": 6, "attributes": {"POSITION": 0}, "material": 0}]}],
 "materials": [{"extensions": {"KHR_materials_unlit": {}}}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4}],
 "bufferViews": [{"buffer": 0, "byteLength": 48}],
 "buffers": [{"uri": "data:;base64,AACAvwAAgL8AAAAAAACAPwAAgL8AAAAAAACAPwAAgD8AAAAAAACAvwAAgD8AAAAA"}]}`

func TestANamedMeshLeavesOutNodesAndTheirDescendants(t *testing.T) {
	for _, scenes := range []string{"", `"scenes": [{"nodes": [0]}],`} {
		for hide, want := range map[string][3]bool{``: {true, true, true}, `"shield"`: {false, true, true}, `"hand", "shield"`: {false, true, false}} {
			toml := manifest + `mesh.knight = { file = "m.gltf", hide = [` + hide + `] }`
			g := startWith(t, map[string]string{"m.gltf": strings.Replace(armed, "SCENES", scenes, 1), "mod.toml": toml}, "",
				`on_start = function() tnx.spawn("Eye") tnx.spawn("Thing", { MeshRef = { Mesh = "knight" } }) end`)
			picture := g.picture(t)
			for i, drawn := range want {
				if got := picture.RGBAAt(20+30*i, 40); (got == white) != drawn {
					t.Errorf("hiding %s, square %d is %v", hide, i, got)
				}
			}
		}
	}
}

func TestFaultsOfNamedMeshes(t *testing.T) {
	diagtest.RunText(t, `-- mod.toml --
mod = { name = "game" }
mesh.typo = { file = "m.gltf", hide = ["sheild"] } # error: no node "sheild" # hint: "shield"
mesh.guess = { file = "m.gltf", hide = ["Crossbow"] } # error: no node # hint: "body", "sword", "shield"
mesh.nothing = { file = "m.gltf", hide = ["body"] } # error: no triangles
mesh.cube.file = "m.gltf" # error: built-in
mesh.old.file = "m.obj" # error: not read # hint: glb
mesh.bare.hide = ["sword"] # error: has no file
mesh.single = { file = "m.gltf", hide = "sword" } # error: array
entity.Known = { components = ["CTransform", "CMeshRef"], defaults.MeshRef.Mesh = "typo" }
entity.Unknown = { components = ["CTransform", "CMeshRef"], defaults.MeshRef.Mesh = "singel" } # error: singel # hint: single
-- m.gltf --
`+strings.Replace(armed, "SCENES", "", 1), func(dir string) diag.List {
		_, err := framework.New(framework.Options{Mods: []string{dir}, Plugins: []framework.Plugin{&render.Plugin{}}})
		faults, _ := errors.AsType[diag.List](err)
		return faults
	})
}
