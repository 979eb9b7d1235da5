package slots

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tnxrun/tnx/framework/atomicfile"
)

// validName has no upper case, so that two names are two files on every system.
var validName = regexp.MustCompile(`^[a-z0-9_-]{1,32}$`)

// The prefix keeps a slot from having a name that Windows reserves, such as "con".
const filePrefix, fileSuffix = "slot-", ".sav.gz"

func fileName(slot string) string { return filePrefix + slot + fileSuffix }

// files holds the bytes of each slot, by its name.
type files interface {
	sizes() map[string]int64
	open(name string) (io.ReadCloser, error)
	write(name string, data []byte) error
	remove(name string) error
}

// A disk is the path of a game's folder.
type disk string

func (d disk) path(name string) string { return filepath.Join(string(d), fileName(name)) }

func (d disk) sizes() map[string]int64 {
	sizes := map[string]int64{}
	entries, _ := os.ReadDir(string(d)) // There is no folder until something is saved.
	for _, e := range entries {
		name := strings.TrimSuffix(strings.TrimPrefix(e.Name(), filePrefix), fileSuffix)
		if !validName.MatchString(name) || e.Name() != fileName(name) {
			continue
		}
		if info, err := os.Stat(d.path(name)); err == nil && info.Mode().IsRegular() {
			sizes[name] = info.Size()
		}
	}
	return sizes
}

func (d disk) open(name string) (io.ReadCloser, error) {
	if info, err := os.Stat(d.path(name)); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not an ordinary file")
	}
	return os.Open(d.path(name))
}

func (d disk) write(name string, data []byte) error {
	if err := os.MkdirAll(string(d), 0o777); err != nil {
		return withoutPath(err)
	}
	return atomicfile.Write(d.path(name), func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func (d disk) remove(name string) error { return os.Remove(d.path(name)) }

type memory map[string][]byte

func (m memory) sizes() map[string]int64 {
	sizes := map[string]int64{}
	for name, data := range m {
		sizes[name] = int64(len(data))
	}
	return sizes
}

func (m memory) open(name string) (io.ReadCloser, error) {
	if m[name] == nil {
		return nil, fs.ErrNotExist
	}
	return io.NopCloser(bytes.NewReader(m[name])), nil
}

func (m memory) write(name string, data []byte) error {
	m[name] = data
	return nil
}

func (m memory) remove(name string) error {
	if m[name] == nil {
		return fs.ErrNotExist
	}
	delete(m, name)
	return nil
}
