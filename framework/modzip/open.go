package modzip

import (
	"archive/zip"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxDirectory bounds what is read before the entries can be counted.
const maxDirectory = 16 << 20

// Open checks an archive and returns its files, which are inflated as they are read.
// If they are all in one folder, that folder is the root. There is nothing to close.
func Open(name string) (fs.FS, error) {
	archive, err := readDirectory(name)
	if err == nil {
		archive.File, err = admit(archive.File)
	}
	if err != nil {
		return nil, withFile(name, err)
	}
	archive.File = unwrap(archive.File)
	return archive, nil
}

func readDirectory(name string) (*zip.Reader, error) {
	const hint = "download or pack it again"
	absolute, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(absolute)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, refuse(hint, "this is not an ordinary file")
	case info.Size() > 2*maxInflated:
		return nil, refuse("split the mod into several", "the archive holds more than %d MiB", maxInflated>>20)
	}
	file := &source{absolute, maxDirectory}
	archive, err := zip.NewReader(file, info.Size())
	switch {
	case errors.Is(err, errReach):
		return nil, errTooMany()
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // The validator says which path, and why.
		return nil, refuse(hint, "cannot read the archive: %v", err)
	}
	file.allowance = math.MaxInt64
	return archive, nil
}

// admit returns the entries that belong to the mod. Their declared sizes can be
// trusted, because archive/zip stops inflating at them.
func admit(all []*zip.File) ([]*zip.File, error) {
	const encrypted = 1
	var kept []*zip.File
	c := validator{entries: map[string]entry{}}
	if len(all) > maxEntries {
		return nil, errTooMany()
	}
	for _, f := range all {
		f.Name = strings.TrimPrefix(f.Name, "./")
		if f.Name == "" {
			continue
		}
		if err := c.admit(strings.TrimSuffix(f.Name, "/"), f.Mode(), f.UncompressedSize64); err != nil {
			return nil, err
		}
		if f.Flags&encrypted != 0 || f.Method != zip.Store && f.Method != zip.Deflate {
			return nil, refuse("make the archive with tnxrun pack", "%q has a password, or a compression other than deflate", f.Name)
		}
		if f.Mode().IsDir() {
			f.Name = strings.TrimSuffix(f.Name, "/") + "/"
		}
		if !slices.ContainsFunc(strings.Split(f.Name, "/"), isIgnored) {
			kept = append(kept, f)
		}
	}
	return kept, nil
}

// unwrap removes the top folder that a file manager puts everything in.
func unwrap(files []*zip.File) []*zip.File {
	if len(files) == 0 {
		return nil
	}
	top, _, _ := strings.Cut(files[0].Name, "/")
	top += "/"
	if slices.ContainsFunc(files, func(f *zip.File) bool { return !strings.HasPrefix(f.Name, top) }) {
		return files
	}
	for _, f := range files {
		f.Name = f.Name[len(top):]
	}
	return slices.DeleteFunc(files, func(f *zip.File) bool { return f.Name == "" })
}

var errReach = errors.New("the archive's directory is too long")

// A source opens its file for each read, so that a game neither holds a descriptor
// nor keeps the archive from being replaced.
type source struct {
	path string
	// allowance is the bytes that may still be read, or math.MaxInt64 for any number.
	allowance int64
}

func (s *source) ReadAt(p []byte, offset int64) (int, error) {
	if s.allowance != math.MaxInt64 {
		s.allowance -= int64(len(p))
		if s.allowance < 0 {
			return 0, errReach
		}
	}
	file, err := os.Open(s.path)
	if err != nil {
		return 0, err
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	return file.ReadAt(p, offset)
}
