package schema

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tnxrun/tnx/framework/diag"
)

const maxFileSize = 64 << 20

// Path returns a file of the mod as diagnostics show it.
func (m *Mod) Path(rel string) string {
	return filepath.Join(m.Dir, filepath.FromSlash(rel))
}

// ReadFile returns a file of the mod, of at most 64 MiB. The path is relative,
// with forward slashes, and must match in case even where the file system would
// not mind, so that a mod that loads on one system loads on all. The error is a
// *diag.Diagnostic with a hint and no position.
func (m *Mod) ReadFile(name string) ([]byte, error) {
	clean := path.Clean(name)
	switch {
	case name == "":
		return nil, fault("name a file, relative to the mod's folder", "the path is empty")
	case path.IsAbs(name) || len(name) > 1 && name[1] == ':' || !fs.ValidPath(clean):
		return nil, fault("move the file into the mod, and name it relative to the mod's folder", "%.200q is outside mod %s", name, m.label())
	case strings.Contains(name, `\`):
		return nil, fault(fmt.Sprintf("write %.200q, which works on every system", strings.ReplaceAll(name, `\`, "/")), "the path %.200q has a backslash", name)
	case clean != "." && strings.Contains("/"+clean, "/."):
		return nil, fault("rename it: names that start with a dot are not part of a mod, and are not packed", "%.200q is a hidden file", name)
	}
	info, err := m.stat(clean)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fault("name a file, and not a folder or a device", "%q is not an ordinary file", clean)
	case info.Size() > maxFileSize:
		return nil, fault("make it smaller, or split it", "%q is %d bytes long, and a mod's file may have at most %d", clean, info.Size(), maxFileSize)
	}
	file, err := m.Files.Open(clean)
	if err != nil {
		return nil, unreadable(clean, err)
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize))
	if err != nil {
		return nil, unreadable(clean, err)
	}
	return data, nil
}

// stat follows a clean path through folder listings, which have the true case of each name.
func (m *Mod) stat(name string) (info fs.FileInfo, err error) {
	dir, parts := ".", strings.Split(name, "/")
	for i, part := range parts {
		var entries []fs.DirEntry
		if info == nil || info.IsDir() {
			entries, err = fs.ReadDir(m.Files, dir)
			if err != nil {
				return nil, unreadable(name, err)
			}
		}
		if part != "." && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == part }) {
			return nil, fault(m.nearFile(dir, entries, parts[i:]), "mod %s has no file %.200q", m.label(), name)
		}
		dir = path.Join(dir, part)
		info, err = fs.Stat(m.Files, dir)
		if err != nil {
			return nil, unreadable(name, err)
		}
	}
	return info, nil
}

// nearFile is the hint for a path whose remaining parts are not in dir.
func (m *Mod) nearFile(dir string, entries []fs.DirEntry, rest []string) string {
	// A shared extension would make all short names look alike.
	var whole, stems []string
	extension := path.Ext(rest[0])
	for _, e := range entries {
		if strings.EqualFold(e.Name(), rest[0]) {
			return fmt.Sprintf("did you mean %q? Upper and lower case must match", path.Join(dir, e.Name(), path.Join(rest[1:]...)))
		}
		whole, stems = append(whole, e.Name()), append(stems, strings.TrimSuffix(e.Name(), path.Ext(e.Name())))
	}
	if hasCombiningMark(rest[0]) || utf8.RuneCountInString(rest[0]) < len(rest[0]) && slices.ContainsFunc(whole, hasCombiningMark) {
		return "an accent may be one character in one name and two in the other, as macOS stores it: rename the file, and type its name again"
	}
	if near := diag.Nearest(strings.TrimSuffix(rest[0], extension), stems); near != "" {
		return fmt.Sprintf("did you mean %q?", path.Join(dir, whole[slices.Index(stems, near)], path.Join(rest[1:]...)))
	}
	return "paths are relative to the mod's folder, " + m.Dir
}

func hasCombiningMark(name string) bool {
	return strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(unicode.Mn, r) })
}

// label names the mod even while its manifest is still being read.
func (m *Mod) label() string {
	if m.Name == "" {
		return m.Dir
	}
	return m.Name
}

func unreadable(name string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return fault("the file must be readable, and a link must be relative and stay inside the mod", "cannot read %.200q: %v", name, err)
}
