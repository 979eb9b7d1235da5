package discover

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
)

// bundledDir stands for the executable in the paths of bundled mods.
const bundledDir = "<bundled>"

// BundledPrefix starts the name of a bundled mod that no folder is to hide.
const BundledPrefix = bundledDir + "/"

// A searchPath is a set of mods that are loaded only on demand. It is not read until
// it is needed, since the folders beside a mod may be many and unrelated.
type searchPath struct {
	// dirs names the search path in hints.
	dirs   []string
	list   func() []folder
	byName map[string][]folder
}

func (f *finder) givenPath(dirs []string) *searchPath {
	for _, dir := range dirs {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			f.reportIncomplete(diag.Errorf(diag.Pos{File: "--mods " + dir}, "there is no such folder").
				WithHint("--mods takes a folder that has a folder or a .zip for each mod"))
		}
	}
	return diskPath(dirs)
}

func siblingPath(named []folder) *searchPath {
	var parents []string
	seen := map[string]bool{}
	for _, f := range named {
		if parent := filepath.Join(f.dir, ".."); f.resolved != "" && !seen[parent] {
			parents, seen[parent] = append(parents, parent), true
		}
	}
	return diskPath(parents)
}

func diskPath(dirs []string) *searchPath {
	return &searchPath{dirs: dirs, list: func() (folders []folder) {
		for _, dir := range dirs {
			entries, _ := os.ReadDir(dir) // What cannot be listed offers no mods.
			for _, e := range entries {
				path := filepath.Join(dir, e.Name())
				if info, err := os.Stat(path); err == nil && info.IsDir() {
					folders = append(folders, diskFolder(path))
				} else if err == nil && isZipName(path) {
					folders = append(folders, zipFolder(path))
				}
			}
		}
		return folders
	}}
}

func bundledPath(bundled fs.FS) *searchPath {
	if bundled == nil {
		return diskPath(nil)
	}
	return &searchPath{dirs: []string{"the bundled mods"}, list: func() (folders []folder) {
		entries, _ := fs.ReadDir(bundled, ".") // What cannot be listed offers no mods.
		for _, e := range entries {
			if files, err := fs.Sub(bundled, e.Name()); err == nil && e.IsDir() {
				folders = append(folders, folder{dir: filepath.Join(bundledDir, e.Name()), files: files})
			}
		}
		return folders
	}}
}

// mods returns the search path's folders by the name of the mod in each. A folder on disk hides
// archives of its mod, since packing leaves one beside it.
func (s *searchPath) mods() map[string][]folder {
	if s.byName == nil {
		s.byName = map[string][]folder{}
		for _, f := range s.list() {
			if !f.hasManifest() && f.fault == nil && f.renameHint() == "" {
				continue
			}
			if name := f.modName(); !slices.ContainsFunc(s.byName[name], f.same) {
				s.byName[name] = append(s.byName[name], f)
			}
		}
		for name, found := range s.byName {
			if unpacked := slices.DeleteFunc(slices.Clone(found), func(f folder) bool { return f.zipped }); len(unpacked) > 0 {
				s.byName[name] = unpacked
			}
		}
	}
	return s.byName
}

// modName falls back on the folder's name, so that a dependency with a broken
// manifest is found, and its own error shown, and other broken mods do no harm.
func (f folder) modName() string {
	var quiet tomldoc.Checker
	if data, err := f.mod().ReadFile(manifestName); err == nil {
		if name := quiet.Parse(f.dir, data).Get("mod").Get("name"); name != nil && name.Kind == tomldoc.String {
			return name.Text
		}
	}
	return f.name()
}
