package modzip

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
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

// build gives each file the content of its place, and stores it as it is, whatever the headers claim.
func build(t *testing.T, headers []zip.FileHeader, contents ...string) []byte {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for i, h := range headers {
		var content []byte
		if i < len(contents) {
			content = []byte(contents[i])
		}
		h.UncompressedSize64 = cmp.Or(h.UncompressedSize64, uint64(len(content)))
		h.CompressedSize64 = uint64(len(content))
		file, err := w.CreateRaw(&h)
		if err == nil {
			_, err = file.Write(content)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func open(t *testing.T, archive []byte) (fs.FS, error) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "mod.zip")
	if err := os.WriteFile(name, archive, 0o600); err != nil {
		t.Fatal(err)
	}
	return Open(name)
}

// contents returns every file, by path.
func contents(t *testing.T, files fs.FS) map[string]string {
	t.Helper()
	all := map[string]string{}
	err := fs.WalkDir(files, ".", func(name string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		all[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func expectFiles(t *testing.T, archive []byte, want map[string]string) {
	t.Helper()
	files, err := open(t, archive)
	if err != nil {
		t.Fatal(err)
	}
	if got := contents(t, files); !maps.Equal(got, want) {
		t.Errorf("got %+q, want %+q", got, want)
	}
}

func expectRefusal(t *testing.T, archive []byte, want string) {
	t.Helper()
	if _, err := open(t, archive); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestLayoutsOfFileManagers(t *testing.T) {
	for name, paths := range map[string][]string{
		"flat":       {"defs/a.toml", "mod.toml"},
		"top folder": {"My mod/", "My mod/defs/", "My mod/defs/a.toml", "My mod/mod.toml"},
		"finder":     {"__MACOSX/game/._mod.toml", ".DS_Store", "game/mod.toml", "game/defs/a.toml", "game/defs/"},
		"powershell": {`game\mod.toml`, `game\defs\`, `game\defs\a.toml`},
		"icon":       {"game/Icon\r", "__MACOSX/game/._Icon\r", "game/mod.toml", "game/defs/a.toml"},
		"readme":     {"README.txt", "readme.TXT", "game.txt", "game/mod.toml", "game/defs/a.toml"},
		"github":     {"repo-main/", "repo-main/LICENSE", "repo-main/game/mod.toml", "repo-main/game/defs/a.toml", "repo-main/demos/b/mod.toml"},
		"dots":       {"././mod.toml", "defs//a.toml"},
		"tar":        {"./", "./mod.toml", "./defs/a.toml"},
	} {
		files, err := open(t, build(t, named(paths...)))
		if err == nil {
			err = fstest.TestFS(files, "mod.toml", "defs/a.toml")
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := contents(t, files); len(got) != 2 {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	pipe := zip.FileHeader{Name: "main.lua"}
	pipe.SetMode(fs.ModeNamedPipe)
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
		{"does not stay inside", named(`..\main.lua`)},
		{"does not stay inside", named(`\\host\main.lua`)},
		{"does not stay inside", named("game/mod.toml", ".git/../../main.lua")},
		{"several mods, such as \"a/\" and \"b/\"", named("b/mod.toml", "a/mod.toml")},
		{"is there twice", named("\u00e9", "e\u0301")},
		{"is there twice", named("a/b", `a\b`)},
		{"does not stay inside", named("/main.lua")},
		{"does not stay inside", named("C:/main.lua")},
		{"does not stay inside", named("../main.lua")},
		{"does not stay inside", named("a/../../main.lua")},
		{"is there twice", named("a", "a")},
		{"is there twice", named("a", "a/b")},
		{"differ only in case", named("é.lua", "É.lua")},
		{"differ only in case", named("lib/a", "Lib/b")},
		{"control character", named("\x1b[2J")},
		{"is a pipe", []zip.FileHeader{pipe}},
		{"with a password", []zip.FileHeader{{Name: "a", Flags: 1}}},
		{"with Deflate64", []zip.FileHeader{{Name: "a", Method: 9}}},
		{"with Zstandard", []zip.FileHeader{{Name: "a", Method: 93}}},
		{"with method 77", []zip.FileHeader{{Name: "a", Method: 77}}},
		{"more than 256 MiB", []zip.FileHeader{{Name: "a", UncompressedSize64: 200 << 20}, {Name: "b", UncompressedSize64: 200 << 20}}},
		{"more than 256 MiB", []zip.FileHeader{{Name: "a", UncompressedSize64: 1}, {Name: "b", UncompressedSize64: 1<<64 - 1}}},
		{"more than 16384 files", named(many...)},
		{"more than 16384 files", named(deep...)},
	} {
		expectRefusal(t, build(t, c.headers), c.want)
	}
}

func TestAnUnderstatedSizeStopsTheRead(t *testing.T) {
	files, err := open(t, build(t, []zip.FileHeader{{Name: "a", UncompressedSize64: 1}}, strings.Repeat("x", 1<<20)))
	if err != nil {
		t.Fatal(err)
	}
	if data, err := fs.ReadFile(files, "a"); err == nil || len(data) > 1 {
		t.Errorf("read %d bytes, with error %v", len(data), err)
	}
}

func TestHiddenFilesCountForNothing(t *testing.T) {
	headers := append(named("mod.toml"), link(".github/README.md"), zip.FileHeader{Name: ".git/pack", UncompressedSize64: 1 << 30, Method: 9})
	for i := range maxEntries {
		headers = append(headers, named(fmt.Sprint(".git/objects/", i))...)
	}
	expectFiles(t, build(t, headers), map[string]string{"mod.toml": ""})
}

func link(name string) zip.FileHeader {
	h := zip.FileHeader{Name: name}
	h.SetMode(fs.ModeSymlink)
	return h
}

func TestALinkStandsForAFileOfTheMod(t *testing.T) {
	headers := append([]zip.FileHeader{link("m/lib/a"), link("m/b")}, named("m/mod.toml", "m/lib/", "outside")...)
	expectFiles(t, build(t, headers, "../b", "mod.toml", "x"), map[string]string{"lib/a": "x", "b": "x", "mod.toml": "x"})
	for _, target := range []string{"../outside", "/mod.toml", "lib", "absent", ""} {
		expectRefusal(t, build(t, headers, "../b", target), "which is not a file of the mod")
	}
	expectRefusal(t, build(t, headers, "../b", "lib/a"), "leads through more than 7")
	expectRefusal(t, build(t, []zip.FileHeader{link("a"), {Name: "b", UncompressedSize64: 200 << 20}}, "b"), "more than 256 MiB")
}

func TestBzip2(t *testing.T) {
	const packed = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x63\xc9\x1c\x57\x00\x00\x00\x01\x80\x00\x44\x80\x80\x20\x00\x21\x9a\x68\x33\x4d\x07\x3c\x5d\xc9\x14\xe1\x42\x41\x8f\x24\x71\x5c"
	expectFiles(t, build(t, []zip.FileHeader{{Name: "a", Method: methodBzip2, UncompressedSize64: 4}}, packed), map[string]string{"a": "howl"})
}

func TestOtherFormatsAreNamed(t *testing.T) {
	for want, content := range map[string]string{
		"cut short":       string(build(t, named("mod.toml"))[:50]),
		"split archive":   "PK\x05\x06\x03" + strings.Repeat("\x00", 17),
		"tar format":      strings.Repeat("\x00", 257) + "ustar",
		"7z format":       "7z\xbc\xaf\x27\x1c",
		"web page":        "\n\n<!DOCTYPE html>",
		"not a valid zip": "hello",
		"is empty":        "",
		"xz format":       "\xfd7zXZ\x00",
	} {
		expectRefusal(t, []byte(content), want)
	}
}
