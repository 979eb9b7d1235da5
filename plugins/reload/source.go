package reload

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
)

const manifestName = "mod.toml"

// extensions lists the kinds of file that a mod is made of. No list of those to ignore
// could cover every editor's temporary files, and missing a log that is kept in a mod's
// folder would make each reload cause the next.
var extensions = []string{
	".toml", ".lua", ".zip", ".obj", ".mtl", ".glb", ".gltf", ".bin", ".png", ".jpg", ".jpeg", ".jfif", ".webp", ".wav", ".ogg", ".oga", ".mp3",
	".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj", ".json", ".xml", ".ttf", ".otf", ".ttc",
}

func isHidden(name string) bool { return strings.HasPrefix(filepath.Base(name), ".") }

func isContent(name string) bool {
	return !isHidden(name) && slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// A source is a place that mods are read from. It need not exist.
type source struct {
	// path is absolute, and may be a link.
	path string
	// isModDir marks a folder of mods, as against a mod's own folder or archive.
	isModDir bool
}

func newSource(path string, isModDir bool) source {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return source{path, isModDir}
}

// named returns where MOD arguments lead, or would if they were paths.
func named(mods []string) (sources []source) {
	for _, mod := range mods {
		if filepath.Base(mod) == manifestName {
			mod = filepath.Dir(mod)
		}
		sources = append(sources, newSource(mod, false))
	}
	return sources
}

// loaded returns where an App's mods came from, apart from the bundled ones, which are not on disk.
func loaded(app *framework.App) (sources []source) {
	if app == nil {
		return nil
	}
	for _, m := range app.Game().Mods {
		if _, err := os.Lstat(m.Dir); err == nil {
			sources = append(sources, newSource(m.Dir, false))
		}
	}
	return sources
}

// modDirs returns the folders in which dependencies are looked for.
func modDirs(config Config) (sources []source) {
	for _, dir := range config.ModDirs {
		sources = append(sources, newSource(dir, true))
	}
	for _, mod := range named(config.Mods) {
		if _, err := os.Lstat(mod.path); err == nil {
			sources = append(sources, source{filepath.Dir(mod.path), true})
		}
	}
	return sources
}
