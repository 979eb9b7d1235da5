package formats

import (
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render/scene"
)

// maxNamedBytes bounds the meshes that a game names. Each counts its file too, which is read again for it.
const maxNamedBytes = 384 << 20

// A MeshLibrary finds a mesh by its file's path, or by its name.
type MeshLibrary struct {
	*asset.Library[*scene.Mesh]
	game *schema.Game
	// named has the built-in meshes and those from Define, which have taken so many bytes.
	named    map[string]*scene.Mesh
	bytes    int
	textures *texturePool
}

// Define names a mod's glTF file without some of its nodes, in place of any earlier mod's mesh of that name. It returns
// the file's warnings. After an error the name is a cube's, so that its uses add no more. Call it before any Find.
func (l *MeshLibrary) Define(m *schema.Mod, name, file string, hidden []string) (warnings diag.List, err error) {
	if builtin[name] != nil {
		return nil, diag.Errorf(diag.Pos{}, "%s is a built-in mesh", name).WithHint("choose another name")
	}
	l.named[name] = Cube()
	if l.bytes > maxNamedBytes {
		return nil, diag.Errorf(diag.Pos{}, "a game's named meshes may take %d MB in all", maxNamedBytes>>20).WithHint("use fewer or smaller ones")
	}
	reader := asset.NewLibrary(l.game, asset.Format[*scene.Mesh]{
		Noun: "model", Extensions: GLTFExtensions,
		DecodeSource: func(src *asset.Source) (*scene.Mesh, int, error) {
			mesh, size, err := gltfMesh(src, l.textures, hidden)
			l.bytes += size + len(src.Data)
			return mesh, size, err
		},
	})
	mesh, err := reader.Find(m, file)
	if err == nil {
		l.named[name] = mesh
	}
	return reader.Warnings(), err
}
