package modzip

import (
	"archive/zip"
	"cmp"
	"io"
	"io/fs"
	"path"
	"time"

	"github.com/tnxrun/tnx/framework/atomicfile"
	"github.com/tnxrun/tnx/framework/internal/modfs"
	"github.com/tnxrun/tnx/framework/schema"
)

// epoch is the earliest time that the format can hold.
var epoch = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

// Pack writes a mod to an archive, whole or not at all, and returns the paths in it.
// The bytes depend only on those paths and the files' contents. It leaves out hidden
// files, and those for which skip returns true.
func Pack(archive string, m *schema.Mod, skip func(name string) bool) ([]string, error) {
	files := modfs.New(m.Files)
	names, err := list(m, files, skip)
	if err != nil {
		return nil, err
	}
	var unread error
	err = atomicfile.Write(archive, func(out io.Writer) error {
		w := zip.NewWriter(out)
		unread, err = storeAll(w, "", m, files, names)
		if err := cmp.Or(unread, err); err != nil {
			return err
		}
		return w.Close()
	})
	if unread != nil {
		return nil, unread
	}
	return names, err
}

// Add is Pack for a folder of an archive that the caller is writing.
func Add(w *zip.Writer, folder string, m *schema.Mod, skip func(name string) bool) ([]string, error) {
	files := modfs.New(m.Files)
	names, err := list(m, files, skip)
	if err != nil {
		return nil, err
	}
	return names, cmp.Or(storeAll(w, folder, m, files, names))
}

// storeAll tells a file that cannot be read from an archive that cannot be written.
func storeAll(w *zip.Writer, folder string, m *schema.Mod, files fs.FS, names []string) (unread, unwritten error) {
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return withFile(m.Path(name), err), nil
		}
		if err := store(w, path.Join(folder, name), data); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func store(w *zip.Writer, name string, data []byte) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: epoch}
	header.SetMode(0o644)
	file, err := w.CreateHeader(header)
	if err == nil {
		_, err = file.Write(data)
	}
	return err
}

func list(m *schema.Mod, files fs.FS, skip func(string) bool) (names []string, err error) {
	c := validator{entries: map[string]entry{}}
	err = fs.WalkDir(files, ".", func(name string, e fs.DirEntry, err error) error {
		switch {
		case name != "." && isIgnored(e.Name()) && e.IsDir():
			return fs.SkipDir
		case err != nil:
			return withFile(m.Path(name), err)
		case e.IsDir() || isIgnored(e.Name()) || skip(name):
			return nil
		}
		if err := c.admitFile(files, name); err != nil {
			return withFile(m.Path(name), err)
		}
		names = append(names, name)
		return nil
	})
	return names, err
}

// admitFile takes a link to a file for that file.
func (c *validator) admitFile(files fs.FS, name string) error {
	if err := checkName(name); err != nil {
		return err
	}
	info, err := fs.Stat(files, name)
	switch {
	case err != nil:
		return refuse("a link must be relative and stay inside the mod", "cannot read the file: %v", err)
	case info.IsDir():
		return refuse("put the folder itself there", "a link to a folder cannot be packed")
	}
	return c.admit(name, info.Mode(), uint64(info.Size()))
}
