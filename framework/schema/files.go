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
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/modfs"
)

const maxFileSize = 64 << 20

// Path returns a file of the mod as diagnostics show it.
func (m *Mod) Path(rel string) string {
	return filepath.Join(m.Dir, filepath.FromSlash(rel))
}

// ReadFile returns a file of the mod, of at most 64 MiB. The path is relative,
// with forward slashes, and must match in case even where the file system would
// not mind, so that a mod that loads on one system loads on all. An accent may be
// composed or not. The error is a *diag.Diagnostic with a hint and no position.
func (m *Mod) ReadFile(name string) ([]byte, error) {
	if err := m.checkPath(name); err != nil {
		return nil, err
	}
	files, clean := modfs.New(m.Files), path.Clean(name)
	info, err := files.Stat(clean)
	switch missing, isMissing := errors.AsType[*modfs.MissingError](err); {
	case isMissing:
		return nil, fault(m.nearFile(missing), "mod %s has no file %.200q", m.label(), clean)
	case err != nil:
		return nil, m.unreadable(clean, err)
	case !info.Mode().IsRegular():
		return nil, fault("name a file, and not a folder or a device", "%q is not an ordinary file", clean)
	case info.Size() > maxFileSize:
		return nil, fault("make it smaller, or split it", "%q is %d bytes long, and a mod's file may have at most %d", clean, info.Size(), maxFileSize)
	}
	file, err := files.Open(clean)
	if err != nil {
		return nil, m.unreadable(clean, err)
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize))
	if err != nil {
		return nil, m.unreadable(clean, err)
	}
	return data, nil
}

// HasFile reports whether ReadFile would find a file. It reads nothing, and spends nothing on a hint.
func (m *Mod) HasFile(name string) bool {
	if m.checkPath(name) != nil {
		return false
	}
	info, err := modfs.New(m.Files).Stat(path.Clean(name))
	return err == nil && info.Mode().IsRegular()
}

func (m *Mod) checkPath(name string) error {
	switch clean := path.Clean(name); {
	case name == "":
		return fault("name a file, relative to the mod's folder", "the path is empty")
	case path.IsAbs(name) || len(name) > 1 && name[1] == ':' || !fs.ValidPath(clean):
		return fault("move the file into the mod, and name it relative to the mod's folder", "%.200q is outside mod %s", name, m.label())
	case strings.Contains(name, `\`):
		return fault(fmt.Sprintf("write %.200q, which works on every system", strings.ReplaceAll(name, `\`, "/")), "the path %.200q has a backslash", name)
	case clean != "." && strings.Contains("/"+clean, "/."):
		return fault("rename it: names that start with a dot are not part of a mod, and are not packed", "%.200q is a hidden file", name)
	}
	return nil
}

// nearFile is the hint for a path that is missing.
func (m *Mod) nearFile(missing *modfs.MissingError) string {
	name, nearby := norm.NFC.String(missing.Rest[0]), missing.Nearby()
	with := func(part string) string { return path.Join(missing.Dir, part, path.Join(missing.Rest[1:]...)) }
	// A shared extension would make all short names look alike.
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	var stems []string
	for _, other := range nearby {
		if strings.EqualFold(other, name) {
			return fmt.Sprintf("did you mean %q? Upper and lower case must match", with(other))
		}
		stems = append(stems, stem(other))
	}
	if near := diag.Nearest(stem(name), stems); near != "" {
		return fmt.Sprintf("did you mean %q?", with(nearby[slices.Index(stems, near)]))
	}
	if m.isArchive() && utf8.RuneCountInString(name) < len(name) {
		return "if the mod's folder has it, the archive has its name in an unknown code page: make the archive with tnxrun pack"
	}
	return "paths are relative to the mod's folder, " + m.Dir
}

func (m *Mod) isArchive() bool { return strings.EqualFold(filepath.Ext(m.Dir), ".zip") }

// label names the mod even while its manifest is still being read.
func (m *Mod) label() string {
	if m.Name == "" {
		return m.Dir
	}
	return m.Name
}

func (m *Mod) unreadable(name string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	hint := "the file must be readable, and a link must be relative and stay inside the mod"
	if m.isArchive() {
		hint = "the archive is damaged, or has changed since it was opened: download or pack it again"
	}
	return fault(hint, "cannot read %.200q: %v", name, err)
}
