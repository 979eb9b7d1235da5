package modzip

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func named(names ...string) (headers []zip.FileHeader) {
	for _, name := range names {
		headers = append(headers, zip.FileHeader{Name: name})
	}
	return headers
}

// write stores content in every file as it is, whatever the headers claim.
func write(t *testing.T, headers []zip.FileHeader, content []byte) string {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, h := range headers {
		h.CompressedSize64 = uint64(len(content))
		file, err := w.CreateRaw(&h)
		if err == nil {
			_, err = file.Write(content)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	name := filepath.Join(t.TempDir(), "mod.zip")
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, data.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestLayoutsOfFileManagers(t *testing.T) {
	for name, paths := range map[string][]string{
		"flat":       {"defs/a.toml", "mod.toml"},
		"top folder": {"My mod/", "My mod/defs/", "My mod/defs/a.toml", "My mod/mod.toml"},
		"finder":     {"__MACOSX/game/._mod.toml", ".DS_Store", "game/mod.toml", "game/defs/a.toml", "game/defs/"},
		"tar":        {"./", "./mod.toml", "./defs/a.toml"},
	} {
		files, err := Open(write(t, named(paths...), nil))
		if err == nil {
			err = fstest.TestFS(files, "mod.toml", "defs/a.toml")
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	link := zip.FileHeader{Name: "main.lua"}
	link.SetMode(fs.ModeSymlink)
	var many, deep []string
	for i := range maxEntries + 1 {
		many = append(many, fmt.Sprint(i))
	}
	for i := range 100 {
		deep = append(deep, fmt.Sprint(i, strings.Repeat("/a", 200)))
	}
	for _, c := range []struct {
		want    string
		headers []zip.FileHeader
	}{
		{"has a backslash", named(`defs\a.toml`)},
		{"does not stay inside", named("/main.lua")},
		{"does not stay inside", named("C:/main.lua")},
		{"does not stay inside", named("../main.lua")},
		{"does not stay inside", named("a/../../main.lua")},
		{"is there twice", named("a", "a")},
		{"is there twice", named("a", "a/b")},
		{"differ only in case", named("é.lua", "É.lua")},
		{"differ only in case", named("lib/a", "Lib/b")},
		{"is not UTF-8", named("caf\x82.lua")},
		{"control character", named("\x1b[2J")},
		{"is a link", []zip.FileHeader{link}},
		{"has a password", []zip.FileHeader{{Name: "a", Flags: 1}}},
		{"more than 256 MiB", []zip.FileHeader{{Name: "a", UncompressedSize64: 200 << 20}, {Name: "b", UncompressedSize64: 200 << 20}}},
		{"more than 256 MiB", []zip.FileHeader{{Name: "a", UncompressedSize64: 1}, {Name: "b", UncompressedSize64: 1<<64 - 1}}},
		{"more than 16384 files", named(many...)},
		{"more than 16384 files", named(deep...)},
	} {
		if _, err := Open(write(t, c.headers, nil)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.headers[0].Name, err, c.want)
		}
	}
}

func TestAnUnderstatedSizeStopsTheRead(t *testing.T) {
	files, err := Open(write(t, []zip.FileHeader{{Name: "a", UncompressedSize64: 1}}, make([]byte, 1<<20)))
	if err != nil {
		t.Fatal(err)
	}
	if data, err := fs.ReadFile(files, "a"); err == nil || len(data) > 1 {
		t.Errorf("read %d bytes, with error %v", len(data), err)
	}
}
