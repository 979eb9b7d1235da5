package discover

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// A Mod is a mod whose manifest has been checked and whose definitions have not.
type Mod struct {
	// Mod has its name, version, files and dependencies.
	*schema.Mod
	// Docs holds mod.toml and then the files under defs, sorted by path.
	Docs []*tomldoc.Node
	// MainScript and ClientScript are the manifest's main and client keys, or nil.
	MainScript, ClientScript *tomldoc.Node
	// Absent names the optional dependencies that are not loaded.
	Absent []string

	manifest
	folder folder
}

type finder struct {
	*tomldoc.Checker
	// searchPaths are where dependencies are looked for, in order.
	searchPaths []*searchPath
	loaded      map[string]*Mod
	// incomplete reports that a mod or a file is missing from the result.
	incomplete bool
}

// Find returns the named mods and all that they depend on, in load order. It
// reports faults to c, and returns nil if one of them hides definitions or
// leaves the order open. Bundled may be nil.
func Find(c *tomldoc.Checker, named, modDirs []string, bundled fs.FS) []*Mod {
	f := &finder{Checker: c, loaded: map[string]*Mod{}}
	if len(named) == 0 {
		f.reportIncomplete(diag.Errorf(diag.Pos{}, "no mod is named").WithHint(argumentHint))
	}
	given, builtIn := f.givenPath(modDirs), bundledPath(bundled)
	var folders []folder
	for _, argument := range named {
		if found, ok := f.locate(argument, builtIn, given); ok {
			folders = append(folders, found)
		}
	}
	slices.SortStableFunc(folders, compareFolders)
	folders = slices.CompactFunc(folders, folder.same)
	f.searchPaths = []*searchPath{given, siblingPath(folders), builtIn}
	for _, found := range folders {
		if m := f.open(found); m != nil {
			m.Named = true
		}
	}
	// A named mod that could not be read may be the very one that another needs.
	if !f.incomplete {
		f.require()
	}
	for _, m := range f.sorted() {
		f.linkDependencies(m)
		f.readDefinitions(m)
	}
	if ordered := f.order(); !f.incomplete {
		return ordered
	}
	return nil
}

func (f *finder) open(at folder) *Mod {
	if fault := at.check(); fault != nil {
		f.reportIncomplete(fault)
		return nil
	}
	m := f.readManifest(at)
	if m == nil {
		f.incomplete = true
		return nil
	}
	if first := f.loaded[m.Name]; first != nil {
		f.duplicate(m.namePos, m.Name, first.folder, at)
		return nil
	}
	f.loaded[m.Name] = m
	return m
}

func (f *finder) duplicate(pos diag.Pos, name string, a, b folder) {
	f.reportIncomplete(diag.Errorf(pos, "two mods are called %s: %s and %s", name, a.dir, b.dir).
		WithHint("rename one of them, or name on the command line only the one to use"))
}

func (f *finder) reportIncomplete(d *diag.Diagnostic) {
	f.Add(d)
	f.incomplete = true
}

func (f *finder) sorted() []*Mod {
	var mods []*Mod
	for _, name := range slices.Sorted(maps.Keys(f.loaded)) {
		mods = append(mods, f.loaded[name])
	}
	return mods
}
