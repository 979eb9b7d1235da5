package discover

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/modfs"
	"github.com/tnxrun/tnx/framework/modzip"
	"github.com/tnxrun/tnx/framework/schema"
)

const manifestName = "mod.toml"

// A folder is where a mod may be: on disk, in an archive or in the executable.
type folder struct {
	// dir is the path that diagnostics show.
	dir string
	// resolved is the same however a folder on disk was reached, and empty for a bundled one.
	resolved string
	files    fs.FS
	zipped   bool
	// fault is why an archive has no files.
	fault error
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
	return folder{dir: dir, resolved: resolved, files: confined(resolved)}
}

func isZipName(name string) bool { return strings.EqualFold(filepath.Ext(name), ".zip") }

func zipFolder(name string) folder {
	f := diskFolder(name)
	f.zipped = true
	f.files, f.fault = modzip.Open(f.dir)
	if f.fault != nil {
		f.files = embed.FS{}
	}
	return f
}

func (f folder) same(g folder) bool { return compareFolders(f, g) == 0 }

func compareFolders(f, g folder) int {
	return cmp.Compare(cmp.Or(f.resolved, f.dir), cmp.Or(g.resolved, g.dir))
}

// name is the folder's own name, which need not be its mod's. For an archive it is
// the NAME of NAME-VERSION.zip.
func (f folder) name() string {
	name := filepath.Base(cmp.Or(f.resolved, f.dir))
	if f.zipped {
		name, _, _ = strings.Cut(strings.TrimSuffix(name, filepath.Ext(name)), "-")
	}
	return name
}

func (f folder) hasManifest() bool {
	_, err := fs.Lstat(f.files, manifestName)
	return err == nil
}

// renameHint is empty unless the folder has a manifest only under a wrong name. It goes
// by the listing, which has the true case on every system.
func (f folder) renameHint() (hint string) {
	entries, _ := fs.ReadDir(f.files, ".") // Only the hint is at stake.
	for _, e := range entries {
		if e.Name() == manifestName {
			return ""
		}
		if strings.TrimSuffix(strings.ToLower(e.Name()), ".txt") == manifestName {
			hint = fmt.Sprintf("rename %s to %s", e.Name(), manifestName)
		}
	}
	return hint
}

// unpackHint is for an archive that has been zipped again, as a build's artifact is when it is downloaded.
func (f folder) unpackHint() string {
	entries, _ := fs.ReadDir(f.files, ".") // Only the hint is at stake.
	for _, e := range entries {
		if isZipName(e.Name()) {
			return fmt.Sprintf("it holds another archive, %.200q: unpack it, and use that", e.Name())
		}
	}
	return ""
}

// check returns what keeps the manifest from being looked at.
func (f folder) check() *diag.Diagnostic {
	if f.fault != nil {
		return diag.From(f.fault)
	}
	hint := f.renameHint()
	if hint == "" && f.hasManifest() {
		return nil
	}
	return diag.Errorf(diag.Pos{File: f.dir}, "there is no %s in it", manifestName).
		WithHint(cmp.Or(hint, f.unpackHint(), "make the archive from the mod's folder, with tnxrun pack"))
}

func (f folder) mod() *schema.Mod { return &schema.Mod{Dir: f.dir, Files: modfs.New(f.files)} }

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
