package modzip

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
)

const (
	damagedHint = "download or pack it again"
	repackHint  = "unpack it, and make a zip archive with tnxrun pack"
	splitCause  = "it is one part of a split archive"
)

// signatures tells apart the files that people find under a name that ends in .zip.
var signatures = []struct {
	offset      int
	magic       string
	cause, hint string
}{
	{0, "PK\x03\x04", "it is cut short or damaged", damagedHint},
	{0, "PK\x07\x08", splitCause, repackHint},
	{0, "7z\xbc\xaf", "it is in the 7z format", repackHint},
	{0, "Rar!", "it is in the RAR format", repackHint},
	{0, "\x1f\x8b", "it is in the gzip format", repackHint},
	{0, "\xfd7zXZ", "it is in the xz format", repackHint},
	{0, "BZh", "it is in the bzip2 format", repackHint},
	{0, "\x28\xb5\x2f\xfd", "it is in the Zstandard format", repackHint},
	{257, "ustar", "it is in the tar format, which GNU tar writes whatever the name", repackHint},
	{0, "version https://git-lfs", "it is a Git LFS pointer", "run git lfs pull"},
	{0, "<", "it is a web page", "download the file itself, and not the page about it"},
}

// explain says why a file is not a zip archive, by its first bytes if they are known.
func explain(file io.ReaderAt, cause error) error {
	start := make([]byte, 512)
	n, err := file.ReadAt(start, 0) // A short file is judged by what it has.
	if n == 0 && errors.Is(err, io.EOF) {
		return refuse(damagedHint, "cannot read the archive: it is empty")
	}
	start = start[:n]
	for _, s := range signatures {
		if bytes.HasPrefix(bytes.TrimLeft(start[min(s.offset, n):], " \r\n"), []byte(s.magic)) {
			return refuse(s.hint, "cannot read the archive: %s", s.cause)
		}
	}
	return refuse(damagedHint, "cannot read the archive: %v", cause)
}

// isLastPart reports whether the record that ends an archive counts earlier parts, which
// archive/zip takes no notice of. Zip64 may fill that number with ones.
func isLastPart(file io.ReaderAt, size int64) bool {
	end := make([]byte, 22)
	if _, err := file.ReadAt(end, size-int64(len(end))); err != nil {
		return false
	}
	earlier := binary.LittleEndian.Uint16(end[4:])
	return string(end[:4]) == "PK\x05\x06" && earlier != 0 && earlier != math.MaxUint16
}
