package asset

import (
	"io/fs"
	"path"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// A Source is a file that is being decoded, for a [Format] that needs more than its bytes.
type Source struct {
	Mod *schema.Mod
	// Path is relative to the mod's folder.
	Path string
	Data []byte

	folders  *folders
	warnings *warnings
}

// Warn reports a part of the file, or of one that it names, that cannot be used. See [Library.Warnings].
func (s *Source) Warn(d diag.Diagnostic) { s.warnings.add(d) }

// Locate finds a file of the same mod by a path that another program wrote, and returns its true path.
// The path is relative to a folder of the mod. It may have backslashes, and need not match in case or
// in how accents are composed, so it finds the same file on every system.
func (s *Source) Locate(folder, written string) (found string, ok bool) {
	wanted := path.Join(folder, strings.ReplaceAll(written, `\`, "/"))
	found = "."
	for part := range strings.SplitSeq(wanted, "/") {
		names := s.folders.list(file{s.Mod, found})
		name, exact := names[part]
		if !exact {
			name = names[fold(part)]
		}
		if name == "" {
			return "", false
		}
		found = path.Join(found, name)
	}
	return found, true
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// folders lists each folder once. A listing has the true name under itself, and under its folded form.
type folders struct {
	mutex    sync.Mutex
	listings map[file]map[string]string
}

func (f *folders) list(folder file) map[string]string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	names, known := f.listings[folder]
	if known {
		return names
	}
	names = map[string]string{}
	entries, _ := fs.ReadDir(folder.mod.Files, folder.path) // Nothing is found in a folder that cannot be read.
	for _, e := range entries {
		names[fold(e.Name())] = e.Name()
	}
	for _, e := range entries {
		names[e.Name()] = e.Name()
	}
	f.listings[folder] = names
	return names
}
