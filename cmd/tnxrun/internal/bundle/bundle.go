// Package bundle puts a game inside a copy of the runner, and finds it there again.
//
// Every system ignores what follows an executable's own bytes, so no compiler is needed, and the
// runner may be for any platform:
//
//	runner │ zip: game.json, icon.png, mods/NAME/… │ the zip's length │ magic │ a Windows signature, if one is added
//
// Nothing is unpacked to disk. The mods are read from the executable, as those of a .zip are.
package bundle

import (
	"archive/zip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

// magic ends a bundle, and has the format's version. It is a variable so that every runner that
// can read this format has these bytes, which is how one is told from any other program.
var magic = "tnx game bundle, format 1\n"

const (
	manifestName, iconName, modsDir = "game.json", "icon.png", "mods"
	lengthSize                      = 8
)

// A Manifest says how a bundle's game is played.
type Manifest struct {
	// Name is that of the folder for the player's files.
	Name  string `json:"name"`
	Title string `json:"title"`
	// Mods names those that were asked for. The bundle also has their dependencies.
	Mods      []string `json:"mods"`
	Set       []string `json:"set,omitempty"`
	Seed      uint64   `json:"seed,omitempty"`
	Inspector bool     `json:"inspector,omitempty"`
	Lobby     bool     `json:"lobby,omitempty"`
}

// A Bundle is a game that has been found in an executable.
type Bundle struct {
	Manifest
	// Files has a folder for each mod.
	Files fs.FS
	// Icon is a PNG, or nil.
	Icon []byte

	file *os.File
}

// Open returns the game in a file, or nil if it has none or cannot be opened.
func Open(name string) (*Bundle, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, nil //nolint:nilerr,nilnil // A program may be allowed to run, and not to be read.
	}
	b, err := read(file)
	if b == nil {
		return nil, errors.Join(err, file.Close())
	}
	return b, nil
}

// Close ends the use of Files.
func (b *Bundle) Close() error { return b.file.Close() }

func read(file *os.File) (*Bundle, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	section, err := locate(file, info.Size())
	if section == nil {
		return nil, err
	}
	b := &Bundle{file: file}
	archive, err := zip.NewReader(section, section.Size())
	if err != nil {
		return nil, err
	}
	manifest, err := fs.ReadFile(archive, manifestName)
	if err == nil {
		err = json.Unmarshal(manifest, &b.Manifest)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", manifestName, err)
	}
	b.Icon, _ = fs.ReadFile(archive, iconName) // A game can be played without.
	b.Files, err = fs.Sub(archive, modsDir)
	return b, err
}

// locate returns the zip in an executable, or nil.
func locate(file io.ReaderAt, size int64) (*io.SectionReader, error) {
	const mostPadding = 8 // A signature starts at a multiple of this.
	end := unsignedSize(file, size)
	tail := make([]byte, min(end, int64(lengthSize+len(magic)+mostPadding)))
	if _, err := file.ReadAt(tail, end-int64(len(tail))); err != nil {
		return nil, err
	}
	before, found := strings.CutSuffix(strings.TrimRight(string(tail), "\x00"), magic)
	if !found || len(before) < lengthSize {
		return nil, nil //nolint:nilnil // There is none.
	}
	end -= int64(len(tail) - len(before) + lengthSize)
	length := binary.LittleEndian.Uint64([]byte(before[len(before)-lengthSize:]))
	if length > uint64(end) {
		return nil, errors.New("its length is wrong")
	}
	return io.NewSectionReader(file, end-int64(length), int64(length)), nil
}
