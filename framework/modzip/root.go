package modzip

import (
	"archive/zip"
	"math"
	"path"
	"slices"
	"strings"
)

const manifestName = "mod.toml"

// unwrap returns what is in the mod's folder, with paths that are relative to it. Whatever lies
// beside that folder is no part of the mod.
func unwrap(files []*zip.File) ([]*zip.File, error) {
	roots := topmost(files, func(name string) bool { return name == manifestName })
	if roots == nil {
		// With its folder for the root, a misnamed manifest gets a hint.
		roots = topmost(files, func(name string) bool { return strings.HasPrefix(strings.ToLower(name), manifestName) })
	}
	switch {
	case roots == nil:
		return files, nil
	case len(roots) > 1:
		return nil, refuse("unpack it, or make an archive of each", "the archive holds several mods, such as %.200q and %.200q", roots[0], roots[1])
	}
	var inside []*zip.File
	for _, f := range files {
		if name, ok := strings.CutPrefix(f.Name, roots[0]); ok {
			f.Name, inside = name, append(inside, f)
		}
	}
	return inside, nil
}

// topmost returns the least deep folders that have a matching file, each with its final slash.
func topmost(files []*zip.File, matches func(name string) bool) (folders []string) {
	least := math.MaxInt
	for _, f := range files {
		folder, name := path.Split(f.Name)
		depth := strings.Count(folder, "/")
		if depth > least || !matches(name) {
			continue
		}
		if depth < least {
			least, folders = depth, nil
		}
		folders = append(folders, folder)
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}
