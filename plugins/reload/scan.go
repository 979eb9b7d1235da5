package reload

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
)

// maxHashed is more than a mod's file may hold, and bounds the time spent on a stray one.
const maxHashed = 256 << 20

// clockStep is the coarsest that a file system keeps times: that of FAT.
const clockStep = 2 * time.Second

// A listing is the files of one source, by path.
type listing map[string]file

type file struct {
	size     int64
	hash     uint64
	modified time.Time
	// settled reports that a write since the hash would have changed modified.
	settled bool
	// foreign is set for JSON that no editor of assets has written.
	foreign bool
}

// A snapshot is the files of every source.
type snapshot map[source]listing

// same compares content alone, since saving a file unchanged is no edit.
func (s snapshot) same(t snapshot) bool {
	return maps.EqualFunc(s, t, func(a, b listing) bool {
		return maps.EqualFunc(a, b, func(f, g file) bool { return f.size == g.size && f.hash == g.hash })
	})
}

// lacksPartOf reports whether a file has gone or been emptied since an earlier snapshot.
func (s snapshot) lacksPartOf(earlier snapshot) bool {
	for from, files := range earlier {
		for path, f := range files {
			if f.size > 0 && s[from][path].size == 0 {
				return true
			}
		}
	}
	return false
}

// A scan is one pass over the sources. It watches each folder before it reads it, so
// that a change is either in what it reads or in a later event.
type scan struct {
	notifier *notifier
	files    snapshot
	// roots holds the sources' paths, and where their links lead.
	roots   []string
	folders map[string]bool
	// read has the files of all the sources, and earlier those of the scan before.
	read, earlier listing
}

func newScan(notifier *notifier, sources []source, earlier listing) *scan {
	s := &scan{notifier: notifier, files: snapshot{}, folders: map[string]bool{}, read: listing{}, earlier: earlier}
	for _, from := range sources {
		if s.files[from] == nil {
			s.files[from] = listing{}
			s.readSource(from, s.files[from])
		}
	}
	notifier.keepOnly(s.folders)
	return s
}

func (s *scan) readSource(from source, into listing) {
	path := s.watchParent(from.path)
	if direct, err := filepath.EvalSymlinks(path); err == nil && direct != path {
		path = s.watchParent(direct)
	}
	switch info, err := os.Stat(path); {
	case err != nil:
	case !info.IsDir():
		s.readFile(path, into)
	case from.isModDir:
		s.readModDir(path, into)
	default:
		s.readFolder(path, into)
	}
}

// watchParent watches the nearest folder above a root, which sees the root replaced or created.
// It returns the root by way of that folder's real path, since a folder that is watched
// under two names reports its events under only one.
func (s *scan) watchParent(root string) string {
	for below, above := filepath.Base(root), filepath.Dir(root); ; {
		if direct, err := filepath.EvalSymlinks(above); err == nil {
			s.watch(direct)
			root = filepath.Join(direct, below)
			break
		}
		if above == filepath.Dir(above) {
			break
		}
		below, above = filepath.Join(filepath.Base(above), below), filepath.Dir(above)
	}
	s.roots = append(s.roots, root)
	return root
}

func (s *scan) readModDir(dir string, into listing) {
	for _, e := range s.list(dir) {
		path := filepath.Join(dir, e.Name())
		_, err := os.Stat(filepath.Join(path, manifestName))
		switch {
		case err == nil || filepath.Ext(path) == ".zip":
			s.readSource(source{path: path}, into)
		case e.IsDir() && !isHidden(path):
			s.watch(path) // It may be about to become a mod.
		}
	}
}

// readFolder reads a mod. Its .bin files count only if it has a .gltf file, whose buffers they may be, since a save can have that ending too.
func (s *scan) readFolder(dir string, into listing) {
	paths := s.appendContent(nil, dir)
	hasModel := slices.ContainsFunc(paths, func(path string) bool { return strings.EqualFold(filepath.Ext(path), ".gltf") })
	for _, path := range paths {
		if hasModel || !strings.EqualFold(filepath.Ext(path), ".bin") {
			s.readFile(path, into)
		}
	}
}

func (s *scan) appendContent(paths []string, dir string) []string {
	for _, e := range s.list(dir) {
		if path := filepath.Join(dir, e.Name()); e.IsDir() && !isHidden(path) {
			paths = s.appendContent(paths, path)
		} else if isContent(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func (s *scan) list(dir string) []fs.DirEntry {
	s.watch(dir)
	entries, _ := os.ReadDir(dir) // Loading reports what cannot be read.
	return entries
}

func (s *scan) watch(dir string) {
	if !s.folders[dir] {
		s.folders[dir] = true
		s.notifier.watch(dir)
	}
}

// readFile adds a file's hash. It leaves out one that cannot be read, so that its becoming readable is an edit.
func (s *scan) readFile(path string, into listing) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() { // Opening a pipe would block.
		return
	}
	// To hash every file at every poll would keep a disk or a network busy.
	f, known := s.earlier[path]
	if !known || !s.notifier.polling || !f.settled || f.size != info.Size() || !f.modified.Equal(info.ModTime()) {
		f, err = hashFile(path, info.ModTime())
	}
	if err != nil {
		return
	}
	s.read[path] = f
	if !f.foreign {
		into[path] = f
	}
}

func hashFile(path string, modified time.Time) (file, error) {
	settled := time.Since(modified).Abs() > clockStep
	content, err := os.Open(path)
	if err != nil {
		return file{}, err
	}
	defer content.Close() //nolint:errcheck // Nothing was written.
	hash := xxhash.New()
	if isJSON(path) {
		text, err := io.ReadAll(io.LimitReader(content, maxHashed))
		return file{int64(len(text)), xxhash.Sum64(text), modified, settled, !isAsset(text)}, err
	}
	size, err := io.Copy(hash, io.LimitReader(content, maxHashed))
	return file{size, hash.Sum64(), modified, settled, false}, err
}
