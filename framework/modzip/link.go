package modzip

import (
	"archive/zip"
	"io/fs"
	"path"

	"golang.org/x/text/unicode/norm"
)

// maxLinks bounds a chain of links, as os.Root does for a folder.
const maxLinks = 8

func isLink(f *zip.File) bool { return f.Mode()&fs.ModeSymlink != 0 }

// follow returns the file of the mod that a link leads to, under the link's name. An archive
// has a link's target as its content.
func follow(link *zip.File, byName map[string]*zip.File) (*zip.File, error) {
	f := link
	for range maxLinks {
		if err := checkMethod(f); err != nil {
			return nil, err
		}
		target, err := readStart(f, maxName)
		if err != nil {
			return nil, refuse(damagedHint, "cannot read the link %q: %v", f.Name, err)
		}
		f = byName[path.Join(path.Dir(f.Name), norm.NFC.String(string(target)))]
		if f == nil || f.Mode().IsDir() || path.IsAbs(string(target)) {
			return nil, refuse("put the file or the folder itself there", "%q is a link to %.200q, which is not a file of the mod", link.Name, target)
		}
		if !isLink(f) {
			file := *f
			file.Name = link.Name
			return &file, nil
		}
	}
	return nil, refuse("put the file itself there", "%q is a link that leads through more than %d others", link.Name, maxLinks-1)
}
