package discover

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tnxrun/tnx/framework/schema"
)

const manifestName = "mod.toml"

// A folder is where a mod may be.
type folder struct {
	// dir is the path that diagnostics show.
	dir string
	// resolved is the same however a folder on disk was reached, and empty for a bundled one.
	resolved string
	files    fs.FS
}

func diskFolder(dir string) folder {
	dir = filepath.Clean(dir)
	resolved := dir
	if absolute, err := filepath.Abs(resolved); err == nil {
		resolved = absolute
	}
	if direct, err := filepath.EvalSymlinks(resolved); err == nil {
		resolved = direct
	}
	return folder{dir, resolved, confined(resolved)}
}

func (f folder) same(g folder) bool { return compareFolders(f, g) == 0 }

func compareFolders(f, g folder) int {
	return cmp.Compare(cmp.Or(f.resolved, f.dir), cmp.Or(g.resolved, g.dir))
}

// name is the folder's own name, which need not be its mod's.
func (f folder) name() string { return filepath.Base(cmp.Or(f.resolved, f.dir)) }

func (f folder) hasManifest() bool {
	_, err := fs.Lstat(f.files, manifestName)
	return err == nil
}

func (f folder) mod() *schema.Mod { return &schema.Mod{Dir: f.dir, Files: f.files} }

// confined is a folder that neither ".." nor a link can lead out of. It opens
// its root for each call, so that a Game holds nothing that needs closing.
type confined string

func (c confined) Open(name string) (fs.File, error)      { return within(c, name, fs.FS.Open) }
func (c confined) Stat(name string) (fs.FileInfo, error)  { return within(c, name, fs.Stat) }
func (c confined) Lstat(name string) (fs.FileInfo, error) { return within(c, name, fs.Lstat) }
func (c confined) ReadLink(name string) (string, error)   { return within(c, name, fs.ReadLink) }

func within[T any](c confined, name string, op func(fs.FS, string) (T, error)) (T, error) {
	root, err := os.OpenRoot(string(c))
	if err != nil {
		var none T
		return none, err
	}
	defer root.Close() //nolint:errcheck // Nothing was written.
	return op(root.FS(), name)
}
