package modzip

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io/fs"
	"strings"
	"testing"
)

func unicodeField(plain, name string) []byte {
	field := binary.LittleEndian.AppendUint16([]byte("up"), uint16(5+len(name)))
	return append(binary.LittleEndian.AppendUint32(append(field, 1), crc32.ChecksumIEEE([]byte(plain))), name...)
}

func TestNamesAreDecoded(t *testing.T) {
	for _, c := range []struct {
		tool, stored   string
		extra          []byte
		manifest, want string
	}{
		{"Finder", "cafe\u0301.png", nil, "", "caf\u00e9.png"},
		{"no evidence", "caf\x82.png", nil, "", "caf\u00e9.png"},
		{"Info-ZIP", "\xf1\xa6.png", unicodeField("\xf1\xa6.png", "ёж.png"), "", "ёж.png"},
		{"renamed since", "b.png", unicodeField("a.png", "ёж.png"), "", "b.png"},
		{"field cut short", "a.png", unicodeField("a.png", "ёж.png")[:10], "", "a.png"},
		{"Danish Windows", "s\x9b.png", nil, `"sø.png"`, "sø.png"},
		{"Polish Windows", "\x88\xa5ka/a.png", nil, `"łąka/a.png"`, "łąka/a.png"},
		{"Russian Windows", "\xf1\xa6.lua", nil, `require("ёж")`, "ёж.lua"},
		{"Japanese Windows", "art\\\x95\x5c.png", nil, `"art/表.png"`, "art/表.png"},
		{"Chinese Windows", "\xca\xf7.png", nil, `"树.png"`, "树.png"},
	} {
		t.Run(c.tool, func(t *testing.T) {
			headers := []zip.FileHeader{{Name: "mod.toml"}, {Name: c.stored, Extra: c.extra}}
			expectFiles(t, build(t, headers, c.manifest), map[string]string{"mod.toml": c.manifest, c.want: ""})
		})
	}
}

// FuzzNames checks that an archive is refused, or else has only sound paths, all of which can be read.
func FuzzNames(f *testing.F) {
	f.Add("game/mod.toml\ngame\\caf\x82\\\ngame/e\u0301\nREADME", []byte{}, "mod.toml", uint8(4))
	f.Add("a\n./b/\nb//c\n.git/x", unicodeField("a", "../é"), "b/c", uint8(1))
	f.Fuzz(func(t *testing.T, names string, extra []byte, content string, links uint8) {
		if len(names)+len(extra) > 4096 {
			t.Skip()
		}
		var contents []string
		headers := named(strings.Split(names, "\n")...)
		for i := range headers {
			h := &headers[i]
			if links>>i&1 != 0 {
				h.SetMode(fs.ModeSymlink)
			}
			h.Extra, contents = extra, append(contents, content)
			if strings.HasSuffix(h.Name, "/") {
				contents[i] = ""
			}
		}
		data := build(t, headers, contents...)
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err == nil {
			archive.File, err = modFiles(archive.File)
		}
		if err == nil {
			expectSoundPaths(t, archive)
		}
	})
}

func expectSoundPaths(t *testing.T, archive *zip.Reader) {
	found, want := contents(t, archive), 0
	for _, f := range archive.File {
		if !f.Mode().IsDir() {
			want++
		}
	}
	if len(found) != want {
		t.Errorf("found %+q, want %d files", found, want)
	}
	for name := range found {
		if checkName(name) != nil || tidy(name) != name || strings.Contains("/"+name, "/.") {
			t.Errorf("admitted %+q", name)
		}
	}
}
