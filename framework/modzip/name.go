package modzip

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// decodeNames gives every entry a name in UTF-8, with composed accents and forward slashes.
//
// The format has a flag for UTF-8, which Finder and others do not set. So a name is taken for UTF-8
// whenever it is valid. Any other is in the code page of the system that wrote it.
func decodeNames(files []*zip.File) {
	var legacy []*zip.File
	for _, f := range files {
		if name, ok := unicodePath(f); ok {
			f.Name = name
		} else if !utf8.ValidString(f.Name) {
			legacy = append(legacy, f)
		}
	}
	if legacy != nil {
		page := chooseCodePage(legacy, files)
		for _, f := range legacy {
			f.Name = decode(page, f.Name)
		}
	}
	for _, f := range files {
		f.Name = tidy(f.Name)
	}
}

// tidy must follow decoding, since in some code pages a backslash is also half of a letter.
func tidy(name string) string { return norm.NFC.String(strings.ReplaceAll(name, `\`, "/")) }

// unicodePath returns the name in Info-ZIP's Unicode Path field. The field has a checksum of the
// plain name, and is void if a tool has renamed the entry without it.
func unicodePath(f *zip.File) (name string, ok bool) {
	const tag, version, header = 0x7075, 1, 5
	order := binary.LittleEndian
	for extra := f.Extra; len(extra) >= 4; {
		id, end := order.Uint16(extra), 4+int(order.Uint16(extra[2:]))
		if end > len(extra) {
			break
		}
		field := extra[4:end]
		if id == tag && len(field) > header && field[0] == version && order.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(f.Name)) {
			return string(field[header:]), utf8.Valid(field[header:])
		}
		extra = extra[end:]
	}
	return "", false
}

// cleanPath drops a name's empty parts, its "." parts and its final slash. It refuses one that is not
// relative, or has "..", wherever in the archive it is.
func cleanPath(name string) (string, error) {
	if path.IsAbs(name) || hasDrive(name) || slices.Contains(strings.Split(name, "/"), "..") {
		return "", errEscapes(name)
	}
	return path.Clean(name), nil
}

func hasDrive(name string) bool { return len(name) > 1 && name[1] == ':' }

// isIgnored reports whether a name is one that editors, version control or file
// managers leave beside a mod's own files.
func isIgnored(name string) bool {
	return strings.HasPrefix(name, ".") || name == "__MACOSX" || name == "Icon\r" || name == "Thumbs.db" || name == "desktop.ini"
}
