package modzip

import (
	"archive/zip"
	"cmp"
	"compress/bzip2"
	"fmt"
	"io"
)

const (
	methodBzip2 = 12
	methodAES   = 99
	// flagEncrypted is a bit of an entry's flags.
	flagEncrypted = 1
)

// foreignMethods names the compressions that tools offer and that are not read.
var foreignMethods = map[uint16]string{
	1: "Shrink", 6: "Implode", 9: "Deflate64", 14: "LZMA", 20: "Zstandard", 93: "Zstandard", 95: "XZ", 96: "WinZip's JPEG", 97: "WavPack", 98: "PPMd",
}

func decompressBzip2(r io.Reader) io.ReadCloser { return io.NopCloser(bzip2.NewReader(r)) }

// checkMethod refuses a file whose content cannot be read.
func checkMethod(f *zip.File) error {
	switch {
	case f.Flags&flagEncrypted != 0 || f.Method == methodAES:
		return refuse("make the archive without one", "%q is encrypted with a password", f.Name)
	case f.Method != zip.Store && f.Method != zip.Deflate && f.Method != methodBzip2:
		return refuse("choose Deflate as the method, or make the archive with tnxrun pack",
			"%q is compressed with %s, which cannot be read", f.Name, cmp.Or(foreignMethods[f.Method], fmt.Sprint("method ", f.Method)))
	}
	return nil
}
