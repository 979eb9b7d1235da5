// Package mods embeds the mods that ship with tnxrun.
package mods

import (
	"embed"
	"io/fs"
)

//go:embed arena arena_frost breakout duel maze platformer playground pyramid swarm
var files embed.FS

// FS returns a file system with one folder for each bundled mod.
func FS() fs.FS { return files }
