package render

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// A namedMesh is a [mesh.NAME]: a model without some of its nodes.
type namedMesh struct {
	mod        *schema.Mod
	name, file string
	hidden     []string
	pos        diag.Pos
}

func meshSchema() map[string]any {
	return map[string]any{"type": "object", "description": "parts of models, by their names for MeshRef.Mesh", "additionalProperties": map[string]any{
		"type": "object", "additionalProperties": false, "required": []string{"file"}, "properties": map[string]any{
			"file": map[string]any{"type": "string", "description": "a glTF model"},
			"hide": map[string]any{"type": "array", "items": map[string]any{"type": "string"}, "description": "the nodes that are not drawn"},
		},
	}}
}

func (p *Plugin) readMeshes(m *schema.Mod, table framework.Node) {
	for _, n := range table.Entries("mesh") {
		keys := n.Fields("[mesh."+n.Key()+"]", "file", "hide")
		if keys["file"].Value() == nil {
			n.Report(diag.Errorf(n.KeyPos(), "[mesh.%s] has no file", n.Key()).WithHint(`for example: file = "knight.glb"`))
		}
		mesh := namedMesh{mod: m, name: n.Key(), pos: n.KeyPos()}
		for _, item := range keys["hide"].Array() {
			if name, ok := item.Text(); ok {
				mesh.hidden = append(mesh.hidden, name)
			}
		}
		if file, ok := keys["file"].Text(); ok {
			mesh.file = file
			p.namedMeshes = append(p.namedMeshes, mesh)
		}
	}
}

// defineMeshes gives each warning once, though several meshes have its file.
func (p *Plugin) defineMeshes() (faults diag.List) {
	warned := map[string]bool{}
	for _, m := range p.namedMeshes {
		warnings, err := p.meshes.Define(m.mod, m.name, m.file, m.hidden)
		if err != nil {
			faults = append(faults, asset.Place(err, m.pos))
		}
		for _, w := range warnings {
			if text := w.Error(); !warned[text] {
				warned[text], faults = true, append(faults, w)
			}
		}
	}
	return faults
}
