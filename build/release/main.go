// Release writes an archive of tnxrun for each platform, and their checksums.
//
//	go run ./build/release v0.1.0
//
// The same source, version and Go toolchain give the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/Masterminds/semver/v3"
)

var platforms = []platform{{"linux", "amd64"}, {"linux", "arm64"}, {"windows", "amd64"}, {"darwin", "arm64"}}

func main() {
	out := flag.String("o", "dist", "the folder to write to")
	flag.Parse()
	number, prefixed := strings.CutPrefix(flag.Arg(0), "v")
	if _, err := semver.StrictNewVersion(number); err != nil || !prefixed || flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: go run ./build/release [-o DIR] vMAJOR.MINOR.PATCH")
		os.Exit(2)
	}
	if err := release(*out, flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(out, version string) error {
	manual, err := readManual()
	notices, unread := os.ReadFile("cmd/tnxrun/cli/notices.txt")
	if err := errors.Join(err, unread, os.MkdirAll(out, 0o755)); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, p := range platforms {
		binary, err := p.build(version)
		if err != nil {
			return err
		}
		write, extension := writeTarGz, ".tar.gz"
		if p.os == "windows" {
			write, extension = writeZip, ".zip"
		}
		folder := fmt.Sprintf("tnxrun_%s_%s_%s", version, p.os, p.arch)
		var archive bytes.Buffer
		if err := write(&archive, folder, append([]file{binary, {"NOTICES.txt", 0o644, notices}}, manual...)); err != nil {
			return err
		}
		path := filepath.Join(out, folder+extension)
		if err := os.WriteFile(path, archive.Bytes(), 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), filepath.Base(path))
		fmt.Println(path)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums.Bytes(), 0o644)
}

// readManual returns the pages, and the examples that they point to.
func readManual() (files []file, err error) {
	for _, root := range []string{"LICENSE", "README.md", "docs", "mods", "build/weather", "build/bench/mods", "plugins/input/example_test.go"} {
		err = errors.Join(err, filepath.WalkDir(root, func(path string, entry os.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.Contains(filepath.ToSlash(path), "/.") {
				return err
			}
			data, err := os.ReadFile(path)
			files = append(files, file{filepath.ToSlash(path), 0o644, data})
			return err
		}))
	}
	if err != nil {
		return nil, fmt.Errorf("run this at the top of the repository: %w", err)
	}
	return files, nil
}
