// Package modfs shows a mod's files under the same names on every system.
//
// File systems differ in two ways. Some ignore case, and some store an accent as a character
// of its own after the letter. So a path is never handed to the system as it was written: each
// part is looked up in its folder's listing, where case must match and accents are composed
// (Unicode's NFC).
//
// A folder is listed once, so a lookup costs the same however many files it has, and a file
// that is added later is not seen.
package modfs

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

// An FS is a mod's files. It is safe for concurrent use. List a folder with ReadDir: one that
// is opened as a file has the names as they are stored.
type FS struct {
	stored fs.FS
	mutex  sync.Mutex
	// listings is by stored path.
	listings map[string]listing
}

// New returns files as an FS, which they may be already.
func New(files fs.FS) *FS {
	if f, ok := files.(*FS); ok {
		return f
	}
	return &FS{stored: files, listings: map[string]listing{}}
}

// A MissingError says where a path leaves the files that exist.
type MissingError struct {
	// Dir is as much of the path as exists, and Rest holds the other parts.
	Dir  string
	Rest []string
	in   listing
}

func (*MissingError) Error() string { return fs.ErrNotExist.Error() }
func (*MissingError) Unwrap() error { return fs.ErrNotExist }

// Open implements [fs.FS].
func (f *FS) Open(name string) (fs.File, error) { return apply(f, "open", name, fs.FS.Open) }

// Stat implements [fs.StatFS].
func (f *FS) Stat(name string) (fs.FileInfo, error) { return apply(f, "stat", name, fs.Stat) }

// Lstat implements [fs.ReadLinkFS].
func (f *FS) Lstat(name string) (fs.FileInfo, error) { return apply(f, "lstat", name, fs.Lstat) }

// ReadLink implements [fs.ReadLinkFS].
func (f *FS) ReadLink(name string) (string, error) { return apply(f, "readlink", name, fs.ReadLink) }

// ReadDir implements [fs.ReadDirFS].
func (f *FS) ReadDir(name string) ([]fs.DirEntry, error) {
	return apply(f, "readdir", name, func(_ fs.FS, stored string) ([]fs.DirEntry, error) {
		entries, err := f.list(stored)
		all := make([]fs.DirEntry, len(entries))
		for i := range entries {
			all[i] = &entries[i]
		}
		return all, err
	})
}

// apply calls op with the stored form of a path.
func apply[T any](f *FS, verb, name string, op func(fs.FS, string) (T, error)) (T, error) {
	stored, err := f.resolve(name)
	if err != nil {
		var none T
		return none, &fs.PathError{Op: verb, Path: name, Err: err}
	}
	return op(f.stored, stored)
}

func (f *FS) resolve(name string) (stored string, err error) {
	if !fs.ValidPath(name) {
		return "", fs.ErrInvalid
	}
	if name == "." {
		return name, nil
	}
	stored, isFile, parts := ".", false, strings.Split(name, "/")
	for i, part := range parts {
		var entries listing
		if !isFile {
			entries, err = f.list(stored)
			if err != nil {
				return "", err
			}
		}
		at, found := entries.find(part)
		if !found {
			return "", &MissingError{path.Join(slices.Concat([]string{"."}, parts[:i])...), parts[i:], entries}
		}
		stored, isFile = path.Join(stored, entries[at].DirEntry.Name()), entries[at].Type()&(fs.ModeDir|fs.ModeSymlink) == 0
	}
	return stored, nil
}

func (f *FS) list(stored string) (listing, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if entries, listed := f.listings[stored]; listed {
		return entries, nil
	}
	entries, err := fs.ReadDir(f.stored, stored)
	if err != nil {
		return nil, err
	}
	f.listings[stored] = newListing(entries)
	return f.listings[stored], nil
}
