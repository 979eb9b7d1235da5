// Package asset finds, decodes and caches the files that mods name.
//
// A plugin describes its kind of file as a [Format], and makes a [Library] of it in OnLoad. Paths,
// limits and errors are then as they are for meshes, images and sounds. Giving [Library.Preload]
// the strings from OnLiteral moves the decoding, and its faults, to the time of loading.
package asset

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// maxBytes bounds what one Library holds, once decoded.
const maxBytes = 384 << 20

// A Format says how to read one sort of asset.
type Format[T any] struct {
	// Noun is what errors call it, such as "image".
	Noun string
	// Extensions lists the endings that a file may have, in lower case and with the dot.
	Extensions []string
	// Builtin has the assets that need no file, by name. It may be nil.
	Builtin map[string]T
	// Decode turns a file into an asset, and says how many bytes of memory that takes. It may be
	// called on several goroutines at once. Its error completes "cannot read the image x.png: ",
	// and may be a *diag.Diagnostic with a hint, or with a line of the file.
	Decode func(data []byte) (asset T, bytes int, err error)
	// DecodeSource takes the place of Decode, for a file that names other files or may be usable only in part.
	DecodeSource func(*Source) (asset T, bytes int, err error)
}

// A Library decodes each file of a Format once, and keeps up to 384 MB of them. It is safe for
// concurrent use, and no caller waits for another's decoding.
type Library[T any] struct {
	format Format[T]
	game   *schema.Game

	folders  folders
	warnings warnings

	mutex sync.Mutex
	cache map[file]T
	bytes int
	// refused has the fault of each file that could not be decoded or kept.
	refused map[file]diag.Diagnostic
}

type file struct {
	mod  *schema.Mod
	path string
}

// NewLibrary returns an empty Library of a game's files.
func NewLibrary[T any](game *schema.Game, format Format[T]) *Library[T] {
	return &Library[T]{
		format: format, game: game, cache: map[file]T{}, refused: map[file]diag.Diagnostic{},
		folders: folders{listings: map[file]map[string]string{}}, warnings: warnings{seen: map[string]bool{}},
	}
}

// ErrMissing is the Cause of the diagnostic for a file that is not there.
var ErrMissing = errors.New("no such asset")

// Find returns the asset that a mod means by a path, or by "mod:path" for another's. The
// error is a *diag.Diagnostic, which has a position only if that is inside the file.
func (l *Library[T]) Find(m *schema.Mod, name string) (asset T, err error) {
	if builtin, ok := l.format.Builtin[name]; ok {
		return builtin, nil
	}
	if l.format.Builtin != nil && !strings.Contains(name, ".") {
		return asset, diag.Errorf(diag.Pos{}, "there is no built-in %s %.80q", l.format.Noun, name).
			WithHint(diag.Suggest(name, slices.Sorted(maps.Keys(l.format.Builtin))))
	}
	f, err := l.locate(m, name)
	if err != nil {
		return asset, err
	}
	l.mutex.Lock()
	asset, ok := l.cache[f]
	fault, refused := l.refused[f]
	l.mutex.Unlock()
	if ok {
		return asset, nil
	}
	if refused {
		return asset, new(fault) // A copy, since callers give it a place.
	}
	if !l.hasExtension(f.path) {
		return asset, l.errExtension(name)
	}
	data, err := f.mod.ReadFile(f.asWritten(name))
	if err != nil {
		missing := diag.From(err)
		missing.Cause = ErrMissing
		return asset, missing
	}
	asset, size, err := l.decode(f, data)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if err != nil {
		return asset, l.refuse(f, err)
	}
	return l.store(f, asset, size)
}

func (l *Library[T]) decode(f file, data []byte) (asset T, bytes int, err error) {
	if l.format.DecodeSource == nil {
		return l.format.Decode(data)
	}
	return l.format.DecodeSource(&Source{Mod: f.mod, Path: f.path, Data: data, folders: &l.folders, warnings: &l.warnings})
}

func (l *Library[T]) errExtension(name string) error {
	endings := strings.Join(l.format.Extensions, ", ")
	if last := strings.LastIndex(endings, ", "); last >= 0 {
		endings = endings[:last] + " or " + endings[last+2:]
	}
	d := diag.Errorf(diag.Pos{}, "%.200q cannot be used as %s", name, article(l.format.Noun))
	if path.Ext(name) == "" {
		return d.WithHint("name a file that ends in " + endings)
	}
	d.Message += fmt.Sprintf(": %.20q files are not read", path.Ext(name))
	return d.WithHint("convert it to " + endings)
}

func article(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
}

// asWritten returns the path as it was written, so that ReadFile can refuse an odd one.
func (f file) asWritten(name string) string { return strings.TrimPrefix(name, f.mod.Name+":") }

func (l *Library[T]) hasExtension(name string) bool {
	return slices.Contains(l.format.Extensions, strings.ToLower(path.Ext(name)))
}

func (l *Library[T]) locate(m *schema.Mod, name string) (file, error) {
	owner, rest, qualified := strings.Cut(name, ":")
	if !qualified {
		return file{m, path.Clean(name)}, nil
	}
	for _, other := range l.game.Mods {
		if other.Name == owner {
			return file{other, path.Clean(rest)}, nil
		}
	}
	d := diag.Errorf(diag.Pos{}, "%.200q names the mod %.80s, which is not loaded", name, owner).
		WithHint("name a file relative to the mod's folder, or another mod's as mod:path")
	d.Cause = ErrMissing
	return file{}, d
}

// refuse remembers why a file cannot be used. Like store, it needs the mutex to be held.
func (l *Library[T]) refuse(f file, err error) error {
	d := diag.From(err)
	d.Message = fmt.Sprintf("cannot read the %s %s: %s", l.format.Noun, f.path, d.Message)
	if d.Line > 0 && d.File == "" {
		d.File = f.mod.Path(f.path)
	}
	d.Notes = slices.Clip(d.Notes)
	l.refused[f] = *d
	return d
}

func (l *Library[T]) store(f file, asset T, size int) (T, error) {
	if first, raced := l.cache[f]; raced {
		return first, nil
	}
	if l.bytes+size > maxBytes {
		var none T
		return none, l.refuse(f, diag.Errorf(diag.Pos{}, "a game's files of this sort may take %d MB in all, once decoded", maxBytes>>20).
			WithHint("use fewer or smaller ones"))
	}
	l.cache[f], l.bytes = asset, l.bytes+size
	return asset, nil
}
