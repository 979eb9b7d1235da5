package saves

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/textfile"
)

// Fingerprints identifies the loaded mods by their content.
func (g *Game) Fingerprints() ([]format.Mod, error) {
	mods := make([]format.Mod, len(g.Game.Mods))
	for i, m := range g.Game.Mods {
		hash, err := contentHash(m, g.simulationFilesOf(m))
		if err != nil {
			return nil, fmt.Errorf("cannot list the files of mod %s: %w", m.Name, err)
		}
		mods[i] = format.Mod{Name: m.Name, Version: m.Version, Hash: hash}
	}
	return mods, nil
}

func (g *Game) simulationFilesOf(m *schema.Mod) (paths []string) {
	for _, f := range g.SimulationFiles {
		if f.Mod == m {
			paths = append(paths, f.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// contentHash covers a mod's definitions, its scripts and some other files, however an editor has saved them.
func contentHash(m *schema.Mod, others []string) (uint64, error) {
	var sums []byte
	add := func(name string) {
		// The mods have loaded, so a file that cannot be read is not one that they use.
		if text, err := m.ReadFile(name); err == nil {
			text = bytes.ReplaceAll(textfile.Decode(text), []byte("\r\n"), []byte("\n"))
			sums = binary.LittleEndian.AppendUint64(append(append(sums, name...), 0), xxhash.Sum64(text))
		}
	}
	err := fs.WalkDir(m.Files, ".", func(name string, e fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case e.IsDir() && (name == "tests" || e.Name()[0] == '.'):
			return fs.SkipDir
		case e.IsDir() || e.Name()[0] == '.' || !isSource(name):
			return nil
		}
		add(name)
		return nil
	})
	for _, name := range others {
		add(name)
	}
	return xxhash.Sum64(sums), err
}

func isSource(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return name == "mod.toml" || extension == ".lua" || extension == ".toml" && strings.HasPrefix(name, "defs/")
}

// compareMods returns the mods that differ, and a description of each difference.
func (g *Game) compareMods(recorded, loaded []format.Mod) (names, changes []string) {
	note := func(m format.Mod, change string) {
		names, changes = append(names, m.Name), append(changes, fmt.Sprintf("mod %.80s %s", m.Name, change))
	}
	find := func(mods []format.Mod, name string) int {
		return slices.IndexFunc(mods, func(m format.Mod) bool { return m.Name == name })
	}
	for _, then := range recorded {
		switch i := find(loaded, then.Name); {
		case i < 0:
			note(then, "was recorded, and is not loaded")
		case loaded[i].Version != then.Version:
			note(then, fmt.Sprintf("is version %q, and was %.80q", loaded[i].Version, then.Version))
		case loaded[i].Hash != then.Hash && g.simulationFilesOf(g.Game.Mods[i]) != nil:
			note(then, "has other definitions, scripts, maps or models")
		case loaded[i].Hash != then.Hash:
			note(then, "has other definitions or scripts")
		}
	}
	for _, now := range loaded {
		if find(recorded, now.Name) < 0 {
			note(now, "is loaded, and was not recorded")
		}
	}
	return names, changes
}
