package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const maxLinks = 40

// locate follows links to the path that a rename should replace, and describes the
// file that is there, if any. The path is "" if name must be written directly.
func locate(name string) (target string, previous fs.FileInfo, err error) {
	if name == "" {
		return "", nil, fs.ErrNotExist
	}
	for range maxLinks {
		info, err := os.Lstat(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return name, nil, nil
		case err != nil:
			return "", nil, err
		case isDescriptor(name):
			return "", nil, nil
		case info.Mode().IsRegular():
			return name, info, nil
		case info.Mode()&fs.ModeSymlink == 0:
			return "", nil, nil
		}
		// filepath.EvalSymlinks would refuse a link to a file that is yet to be written.
		next, err := os.Readlink(name)
		if err != nil {
			return "", nil, err
		}
		if !filepath.IsAbs(next) {
			// Not filepath.Join, which misreads ".." after a linked folder.
			folder, _ := filepath.Split(name)
			next = folder + next
		}
		name = next
	}
	return "", nil, errors.New("too many levels of symbolic links")
}

// isDescriptor matches names such as /dev/stdout, which may lead to an ordinary
// file that the shell has open and must keep.
func isDescriptor(name string) bool {
	folder := filepath.Dir(name)
	return folder == "/dev" || folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/")
}
