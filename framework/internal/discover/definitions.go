package discover

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
)

const (
	defsName = "defs"
	// Limits on what is under one mod's defs folder.
	maxDefsEntries = 4096
	maxDefsSize    = 4 << 20
)

func (f *finder) parse(m *Mod, name string) (doc *tomldoc.Node, size int) {
	data, err := m.ReadFile(name)
	if err != nil {
		f.Place(diag.Pos{File: m.Path(name)}, err)
		return nil, 0
	}
	return f.Parse(m.Path(name), data), len(data)
}

func (f *finder) readDefinitions(m *Mod) {
	total, values := 0, m.Docs[0].Count()
	for _, name := range f.listDefinitions(m) {
		doc, size := f.parse(m, name)
		if doc == nil {
			f.incomplete = true
		} else {
			m.Docs = append(m.Docs, doc)
		}
		values += doc.Count()
		if values > tomldoc.MaxValues {
			f.reportIncomplete(diag.Errorf(diag.Pos{File: m.Path(name)}, "with this file, the mod's definitions have more than %d values", tomldoc.MaxValues).
				WithHint("keep bulk data in a Lua file"))
			return
		}
		total += min(size, tomldoc.MaxSize)
		if total > maxDefsSize {
			f.reportIncomplete(diag.Errorf(diag.Pos{File: m.Path(name)}, "with this file, the mod's definitions exceed %d bytes", maxDefsSize).
				WithHint("split the mod into several"))
			return
		}
	}
}

// listDefinitions skips hidden names, which editors and archivers leave behind.
func (f *finder) listDefinitions(m *Mod) []string {
	if !f.hasDefinitions(m) {
		return nil
	}
	var names []string
	seen := 0
	_ = fs.WalkDir(m.Files, defsName, func(name string, e fs.DirEntry, err error) error { // It returns no error of its own.
		seen++
		switch {
		case err != nil:
			f.reportIncomplete(diag.Errorf(diag.Pos{File: m.Path(name)}, "cannot list the folder: %v", err).
				WithHint("it must be readable, and a link must be relative and stay inside the mod"))
		case seen > maxDefsEntries:
			f.reportIncomplete(diag.Errorf(diag.Pos{File: m.Path(defsName)}, "the folder holds more than %d files and folders", maxDefsEntries).
				WithHint("merge small files, and keep assets elsewhere"))
			return fs.SkipAll
		case strings.HasPrefix(e.Name(), "."):
			if e.IsDir() {
				return fs.SkipDir
			}
		case e.IsDir():
		case path.Ext(name) == ".toml":
			names = append(names, name)
		case strings.EqualFold(path.Ext(name), ".toml"):
			f.reportIncomplete(diag.Errorf(diag.Pos{File: m.Path(name)}, "a file of definitions must end in %q, not %q", ".toml", path.Ext(name)).
				WithHint("rename it to " + strings.TrimSuffix(e.Name(), path.Ext(name)) + ".toml: upper and lower case must match"))
		}
		return nil
	})
	if seen > maxDefsEntries {
		return nil
	}
	slices.Sort(names)
	return names
}

// hasDefinitions refuses "Defs", which would otherwise load on some systems only.
func (f *finder) hasDefinitions(m *Mod) bool {
	entries, _ := fs.ReadDir(m.Files, ".") // It was listed to find the manifest.
	found := false
	for _, e := range entries {
		if e.Name() == defsName {
			found = true
		} else if e.IsDir() && strings.EqualFold(e.Name(), defsName) {
			f.reportIncomplete(diag.Errorf(diag.Pos{File: m.Path(e.Name())}, "the folder of definitions must be called %q, not %q", defsName, e.Name()).
				WithHint("rename it: upper and lower case must match"))
		}
	}
	return found
}
