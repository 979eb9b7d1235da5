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

// Open checks an archive and returns the mod's files, which are inflated as they are read.
// The root is the topmost folder that has a mod.toml. There is nothing to close.
func Open(name string) (fs.FS, error) {
	archive, err := readDirectory(name)
	if err == nil {
		archive.File, err = modFiles(archive.File)
	}
	if err != nil {
		return nil, withFile(name, err)
	}
	return archive, nil
}

func readDirectory(name string) (*zip.Reader, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(absolute)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, refuse(damagedHint, "this is not an ordinary file")
	case info.Size() > 2*maxInflated:
		return nil, refuse("split the mod into several", "the archive holds more than %d MiB", maxInflated>>20)
	}
	file := &source{absolute, maxDirectory}
	archive, err := zip.NewReader(file, info.Size())
	file.allowance = math.MaxInt64
	switch {
	case isLastPart(file, info.Size()):
		return nil, refuse(repackHint, "cannot read the archive: %s", splitCause)
	case errors.Is(err, errReach):
		return nil, errTooMany()
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // cleanPath says which path, and why.
		return nil, explain(file, err)
	}
	archive.RegisterDecompressor(methodBzip2, decompressBzip2)
	return archive, nil
}

// modFiles returns the entries that belong to the mod, under the names that its folder has.
func modFiles(all []*zip.File) ([]*zip.File, error) {
	decodeNames(all)
	var visible []*zip.File
	for _, f := range all {
		mode := f.Mode() // It depends on the final slash.
		name, err := cleanPath(f.Name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(strings.Split(name, "/"), isIgnored) {
			f.SetMode(mode)
			f.Name, visible = name, append(visible, f)
		}
	}
	inside, err := unwrap(visible)
	if err != nil {
		return nil, err
	}
	return inside, admit(inside)
}

// admit checks a mod's entries, and replaces each link with its file. Their declared sizes can
// be trusted, because archive/zip stops inflating at them.
func admit(files []*zip.File) (err error) {
	if len(files) > maxEntries {
		return errTooMany()
	}
	byName := map[string]*zip.File{}
	for _, f := range files {
		byName[f.Name] = f
	}
	c := validator{entries: map[string]entry{}}
	for i, f := range files {
		if isLink(f) {
			f, err = follow(f, byName)
			if err != nil {
				return err
			}
			files[i] = f
		}
		if err := c.admit(f.Name, f.Mode(), f.UncompressedSize64); err != nil {
			return err
		}
		if f.Mode().IsDir() {
			f.Name += "/"
		} else if err := checkMethod(f); err != nil {
			return err
		}
	}
	return nil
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
