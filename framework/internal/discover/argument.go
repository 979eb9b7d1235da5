package discover

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

const argumentHint = "a mod is a folder with a mod.toml, that file, a .zip, or the name of a bundled mod"

// locate finds the folder that a MOD argument means. A mod on disk comes first.
func (f *finder) locate(argument string, searchPaths ...*searchPath) (folder, bool) {
	info, err := os.Stat(argument)
	isDir, isFile := err == nil && info.IsDir(), err == nil && !info.IsDir()
	if isFile && filepath.Base(argument) == manifestName {
		return diskFolder(filepath.Dir(argument)), true
	}
	if isDir && diskFolder(argument).hasManifest() {
		return diskFolder(argument), true
	}
	if isFile && isZipName(argument) {
		return zipFolder(argument), true
	}
	pos := diag.Pos{File: argument}
	for _, s := range searchPaths {
		if found := s.mods()[strings.TrimPrefix(argument, BundledPrefix)]; len(found) > 0 {
			return f.only(pos, argument, found)
		}
	}
	switch {
	case isDir:
		f.reportIncomplete(diag.Errorf(pos, "this folder has no %s", manifestName).WithHint(folderHint(argument)))
	case isFile && strings.EqualFold(filepath.Base(argument), manifestName):
		f.reportIncomplete(diag.Errorf(pos, "this file is not a %s", manifestName).WithHint(folderHint(filepath.Dir(argument))))
	case isFile && slices.Contains(otherArchives, strings.ToLower(filepath.Ext(argument))):
		f.reportIncomplete(diag.Errorf(pos, "only zip archives are read, and not %s", filepath.Ext(argument)).WithHint("unpack it, and name the mod's folder"))
	case isFile:
		f.reportIncomplete(diag.Errorf(pos, "this file is not a %s", manifestName).WithHint(argumentHint))
	default:
		f.reportIncomplete(diag.Errorf(pos, "there is no such folder or bundled mod").WithHint(unknownHint(argument, searchPaths)))
	}
	return folder{}, false
}

var otherArchives = []string{".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst"}

// only refuses to choose between two folders that hold mods of one name.
func (f *finder) only(pos diag.Pos, name string, found []folder) (folder, bool) {
	if len(found) > 1 {
		f.duplicate(pos, name, found[0], found[1])
		return folder{}, false
	}
	return found[0], true
}

func folderHint(dir string) string {
	if hint := diskFolder(dir).renameHint(); hint != "" {
		return hint
	}
	entries, _ := os.ReadDir(dir) // Only the hint is at stake.
	for _, e := range entries {
		if inner := diskFolder(filepath.Join(dir, e.Name())); e.IsDir() && inner.hasManifest() {
			return fmt.Sprintf("name the mod's own folder, such as %s", inner.dir)
		}
	}
	return argumentHint
}

func unknownHint(argument string, searchPaths []*searchPath) string {
	names := modNames(searchPaths)
	choices := slices.Clone(names)
	for _, beside := range diskPath([]string{filepath.Dir(argument)}).list() {
		if beside.hasManifest() && diag.Nearest(filepath.Base(argument), []string{beside.name()}) != "" {
			choices = append(choices, beside.dir)
		}
	}
	if diag.Nearest(argument, choices) != "" {
		return diag.Suggest(argument, choices)
	}
	if len(names) > 0 {
		return "name a folder with a mod.toml, or one of: " + strings.Join(names, ", ")
	}
	return argumentHint
}

func modNames(searchPaths []*searchPath) []string {
	var names []string
	for _, s := range searchPaths {
		names = slices.AppendSeq(names, maps.Keys(s.mods()))
	}
	slices.Sort(names)
	return slices.Compact(names)
}
