package tiled

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// A Reader reads maps, and the tilesets and templates that they share only once. The zero value is ready to use.
type Reader struct {
	tilesets  map[file]*Tileset
	templates map[file]*template
	// bytes is what the cells and the global IDs of all the maps take.
	bytes int
}

type file struct {
	mod  *schema.Mod
	path string
}

// A reading is the work on one map.
type reading struct {
	*Reader
	source  *asset.Source
	m       *Map
	decoder cellDecoder
	// files has the path of each file that the map is made of, and fault the first that one of the others has.
	files map[string]bool
	fault *diag.Diagnostic
	// undecoded has the tile layers.
	undecoded []layerData
	// inherited counts towards maxInherited.
	inherited int
}

// Read decodes a map. Its error is a *diag.Diagnostic, with a place in the file that is at fault.
func (r *Reader) Read(source *asset.Source) (*Map, error) {
	if r.tilesets == nil {
		r.tilesets, r.templates = map[file]*Tileset{}, map[file]*template{}
	}
	work := &reading{Reader: r, source: source, m: &Map{}, files: map[string]bool{source.Path: true}}
	doc := work.parse(source.Path, source.Data, "map")
	if doc.fault == nil {
		work.readMap(doc.root)
	}
	if fault := cmp.Or(work.fault, doc.fault); fault != nil {
		return nil, fault
	}
	work.m.Files = slices.Sorted(maps.Keys(work.files))
	return work.m, nil
}

// parse returns a document whose root is of a kind, or that has a fault.
func (r *reading) parse(name string, data []byte, kind string) *document {
	doc := &document{path: name, shown: r.source.Mod.Path(name)}
	doc.parse(data)
	if doc.fault == nil && doc.root.name != kind {
		doc.root.fail("name a file that Tiled has saved as a "+kind, "the file holds a %.40s, and not a %s", doc.root.name, kind)
	}
	return doc
}

// external returns what the file that an element names holds, or nil after a fault.
func external[T any](r *reading, cache map[file]*T, e *element, kind, written string, read func(*element) *T) *T {
	name, ok := r.source.Locate(e.folder(), written)
	if !ok {
		missing := r.missing(e, kind, written)
		e.fail(missing.Hint, "%s", missing.Message)
		return nil
	}
	r.files[name] = true
	key := file{r.source.Mod, name}
	if cache[key] != nil || r.fault != nil {
		return cache[key]
	}
	data, err := r.source.Mod.ReadFile(name)
	if err != nil {
		e.fail(diag.From(err).Hint, "%s", diag.From(err).Message)
		return nil
	}
	doc := r.parse(name, data, kind)
	var result *T
	if doc.fault == nil {
		result = read(doc.root)
	}
	r.fault = cmp.Or(r.fault, doc.fault)
	if r.fault != nil {
		return nil
	}
	cache[key] = result
	return result
}

// missing describes a file that Locate has not found.
func (r *reading) missing(e *element, kind, written string) *diag.Diagnostic {
	slashed := strings.ReplaceAll(written, `\`, "/")
	name := path.Join(e.folder(), slashed)
	if path.IsAbs(slashed) || strings.Contains(slashed, ":") || !fs.ValidPath(name) {
		return diag.Errorf(e.pos(), "the %s %.200q is outside the mod", kind, written).WithHint("move it into the mod's folder, and locate it again in Tiled")
	}
	d := diag.Errorf(e.pos(), "the %s %.200q is missing", kind, name)
	if _, err := r.source.Mod.ReadFile(name); err != nil {
		d.Hint = diag.From(err).Hint
	}
	return d
}

func (r *reading) warn(e *element, hint, format string, args ...any) {
	r.source.Warn(*diag.Warnf(e.pos(), format, args...).WithHint(hint))
}
