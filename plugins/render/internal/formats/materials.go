package formats

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render/scene"
)

// maxSurfaces bounds a mesh's textures, each of which is a draw call.
const maxSurfaces = 256

// NewMeshLibrary returns a library of a game's meshes: the built-in ones, and glTF and Wavefront OBJ files with
// their materials. Whatever is wrong with a material is only a warning, since the shape can still be drawn.
func NewMeshLibrary(game *schema.Game) *MeshLibrary {
	textures, pool := asset.NewLibrary(game, Images), &texturePool{images: map[poolKey]pooled{}}
	libraries := asset.NewLibrary(game, asset.Format[mtlFile]{
		Noun: "material library", Extensions: []string{".mtl"},
		DecodeSource: func(src *asset.Source) (mtlFile, int, error) {
			const bytesEach = 300
			file, err := readMTL(src.Mod.Path(src.Path), src.Data)
			return file, len(src.Data) + bytesEach*len(file), err
		},
	})
	named := maps.Clone(builtin)
	files := asset.NewLibrary(game, asset.Format[*scene.Mesh]{
		Noun: "mesh", Extensions: GeometryExtensions, Builtin: named,
		DecodeSource: func(src *asset.Source) (*scene.Mesh, int, error) {
			if IsGLTF(src.Path) {
				return gltfMesh(src, pool, nil)
			}
			obj, err := readOBJ(src.Mod.Path(src.Path), src.Data)
			if err != nil {
				return nil, 0, err
			}
			for _, d := range obj.warnings {
				src.Warn(*d)
			}
			finder := materialFinder{Source: src, libraries: libraries, textures: textures}
			mesh, size := obj.build(finder.materials(obj))
			return mesh, size, nil
		},
	})
	return &MeshLibrary{Library: files, game: game, named: named, textures: pool}
}

// A materialFinder follows the names in one OBJ file to its MTL files, and from those to their images.
type materialFinder struct {
	*asset.Source
	libraries *asset.Library[mtlFile]
	textures  *asset.Library[*scene.Image]
	opened    []openLibrary
}

type openLibrary struct {
	mtlFile
	path string
}

// materials returns one for each of the file's names.
func (f *materialFinder) materials(obj *objFile) []material {
	complete := f.openLibraries(obj)
	if obj.ignoresMaterials() && slices.ContainsFunc(f.opened, func(l openLibrary) bool { return len(l.mtlFile) > 0 }) {
		f.Warn(*diag.Warnf(obj.libraries[0].pos, "no usemtl line gives these materials to a face, so the mesh is white").
			WithHint("write usemtl and a material's name above the faces"))
	}
	found, surfaces := make([]material, len(obj.materials)), map[scene.Surface]bool{}
	for i, use := range obj.materials {
		found[i] = plain
		d, folder := f.definition(use.rest)
		if d == nil {
			if complete && !meansNoMaterial(use.rest) {
				f.Warn(*diag.Warnf(use.pos, "no MTL file defines the material %.80q, so its faces are white", use.rest).
					WithHint("export the mesh with its materials, and keep the MTL file beside it"))
			}
			continue
		}
		found[i] = f.material(d, folder, use.pos)
		if found[i].surface.Texture != nil && !obj.mapped[int32(i)] {
			f.Warn(*diag.Warnf(use.pos, "this material's faces have no texture coordinates, so they show one pixel of its texture").
				WithHint("export the mesh with its UVs"))
		}
		if surface := found[i].surface; surface.Texture != nil && !surfaces[surface] && len(surfaces) == maxSurfaces {
			f.Warn(*diag.Warnf(diag.Pos{File: use.pos.File}, "a mesh may have %d textures, and the rest are left out", maxSurfaces).WithHint("bake them into one"))
			found[i].surface = scene.Surface{}
		} else if surface.Texture != nil {
			surfaces[surface] = true
		}
	}
	return found
}

// ignoresMaterials reports whether a file names a library, and yet colours no face in any way.
func (o *objFile) ignoresMaterials() bool {
	return o.libraries != nil && o.colors == nil && len(o.materials) == 1 && o.materials[0].keyword == ""
}

// meansNoMaterial knows the names that exporters give to faces that have none.
func meansNoMaterial(name string) bool {
	return slices.Contains([]string{"", "none", "(null)", "default"}, strings.ToLower(withoutComment(name)))
}

// openLibraries reports whether it has read every file that is named. A file that is renamed along with its
// mesh still has its old name inside that, so the one with the mesh's own name stands in for a missing one.
func (f *materialFinder) openLibraries(obj *objFile) (complete bool) {
	folder := path.Dir(f.Path)
	namesake, hasNamesake := f.Locate(folder, strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))+".mtl")
	if len(obj.libraries) == 0 && hasNamesake {
		return f.open(namesake, diag.Pos{File: f.Mod.Path(f.Path)})
	}
	complete = true
	for _, s := range obj.libraries {
		for _, name := range libraryNames(s.rest) {
			found, ok := locate(f.Source, folder, name)
			switch {
			case ok:
				complete = f.open(found, s.pos) && complete
			case hasNamesake:
				complete = f.open(namesake, s.pos) && complete
			default:
				complete = false
				f.Warn(*diag.Warnf(s.pos, "there is no material library %.200q, so its materials are white", name).
					WithHint("put it beside the mesh, or delete this line"))
			}
		}
	}
	return complete
}

// libraryNames splits an mtllib's text after each ".mtl", since a space may separate names or be in one.
func libraryNames(text string) (names []string) {
	for len(names) < maxLibraries && withoutComment(text) != "" {
		end := len(text)
		if found := libraryEnding.FindStringIndex(text); found != nil {
			end = found[1]
		}
		names, text = append(names, strings.TrimSpace(text[:end])), text[end:]
	}
	return names
}

var libraryEnding = regexp.MustCompile(`(?i)\.mtl"?(\s|$)`)

func (f *materialFinder) open(name string, named diag.Pos) (ok bool) {
	if slices.ContainsFunc(f.opened, func(l openLibrary) bool { return l.path == name }) {
		return true
	}
	if len(f.opened) == maxLibraries {
		f.Warn(*diag.Warnf(named, "only the first %d material libraries are read", maxLibraries))
		return false
	}
	file, err := f.libraries.Find(f.Mod, f.Mod.Name+":"+name)
	if err != nil {
		f.Warn(*asset.Place(err, named))
		return false
	}
	f.opened = append(f.opened, openLibrary{file, name})
	return true
}

// locate finds a file by a path from its author's machine. If that leads nowhere, it tries the
// end of the path, and the folders in which packs keep their textures.
func locate(src *asset.Source, folder, written string) (found string, ok bool) {
	const longestPath = 1024
	if len(written) > longestPath {
		return "", false
	}
	for _, name := range readings(written) {
		name = strings.NewReplacer(`\ `, " ", `\`, "/").Replace(strings.Trim(name, `"`))
		base := path.Base(name)
		for _, candidate := range []string{name, path.Base(path.Dir(name)) + "/" + base, base, "textures/" + base, "../textures/" + base} {
			if found, ok := src.Locate(folder, candidate); ok && name != "" {
				return found, true
			}
		}
	}
	return "", false
}

// definition returns a material and the folder of its file, or nil.
func (f *materialFinder) definition(name string) (d *definition, folder string) {
	for _, reading := range readings(name) {
		for _, library := range f.opened {
			if d := library.mtlFile[reading]; d != nil {
				return d, path.Dir(library.path)
			}
		}
	}
	return nil, ""
}

func (f *materialFinder) material(d *definition, folder string, used diag.Pos) material {
	m := material{color: d.color()}
	if d.fault != nil {
		f.Warn(*d.fault)
	}
	if m.color[3] == 0 {
		f.Warn(*diag.Warnf(used, "this material has d 0, so its faces are invisible").WithHint("write d 1 for a solid material"))
	}
	if d.mask != nil && (d.texture == nil || d.mask.file != d.texture.file) {
		f.Warn(*diag.Warnf(d.mask.pos, "a separate map_d is not drawn").WithHint("put it in the alpha channel of the image that map_Kd names"))
	}
	t := d.texture
	if t == nil {
		if s := d.otherMap; s != nil {
			f.Warn(*diag.Warnf(s.pos, "%s is not drawn, so this material has no texture", s.keyword).WithHint("name the image with map_Kd"))
		}
		return m
	}
	name, ok := locate(f.Source, folder, t.file)
	if !ok {
		f.Warn(*diag.Warnf(t.pos, "there is no texture %.200q, so the material has only its colour", t.file).WithHint("put it beside this file"))
		return m
	}
	img, err := f.textures.Find(f.Mod, f.Mod.Name+":"+name)
	for _, warning := range f.textures.Warnings() {
		f.Warn(*warning)
	}
	if err != nil {
		f.Warn(*asset.Place(err, t.pos))
		return m
	}
	// The file's V runs up, and a mesh's runs down.
	m.surface = scene.Surface{Sampler: scene.Sampler{Texture: img, Scale: t.scale, Offset: [2]float32{t.offset[0], 1 - t.scale[1] - t.offset[1]}, Wrap: scene.Tiling(!t.clamp)}}
	return m
}
