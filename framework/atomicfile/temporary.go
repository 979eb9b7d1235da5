package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
)

// temporarySuffix marks the files that are ours to remove.
const temporarySuffix = ".tnx-tmp"

// A temporary is a hidden file, .NAME.RANDOM.tnx-tmp, that is held against removeLeftovers.
type temporary struct {
	file    *os.File
	mode    fs.FileMode
	release func()
	// stays is set once the file has been renamed, or is the only copy.
	stays bool
}

// createBeside does what os.CreateTemp does, but leaves a new file's mode to the umask.
func createBeside(target string, previous fs.FileInfo) (*temporary, error) {
	mode := fs.FileMode(0o666)
	if previous != nil {
		mode = previous.Mode().Perm()
	}
	folder, base := filepath.Split(target)
	// The target's own name may be as long as a name can be.
	prefix := folder + "." + string([]rune(base)[:min(len([]rune(base)), 48)]) + "."
	for {
		name := prefix + strconv.FormatUint(rand.Uint64(), 36) + temporarySuffix
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		t := &temporary{file: file, mode: mode, release: hold(name)}
		if _, err := os.Lstat(name); errors.Is(err, fs.ErrNotExist) {
			t.discard() // Another writer took it for a leftover, before it was held.
			continue
		}
		if previous != nil {
			_ = file.Chmod(mode) // Undoes the umask, where the file system has modes.
		}
		return t, nil
	}
}

// write puts the content on the disk, and closes the file.
func (t *temporary) write(content func(io.Writer) error) error {
	if err := fill(t.file, content); err != nil {
		return err
	}
	if err := t.file.Sync(); err != nil {
		return err
	}
	return t.file.Close()
}

// rename waits out the errors that a virus scanner or an indexer causes on Windows.
func (t *temporary) rename(target string) error {
	err := robustio.Rename(t.file.Name(), target)
	t.stays = err == nil
	return err
}

// keep moves the content to a name if it can, and returns where it is. It may have to copy it, since
// the file that a scanner has open can be this very one.
func (t *temporary) keep(name string) string {
	if os.Rename(t.file.Name(), name) == nil {
		t.stays = true
		return name
	}
	data, err := os.ReadFile(t.file.Name())
	if err == nil && os.WriteFile(name, data, t.mode) == nil {
		return name
	}
	t.stays = true
	return t.file.Name() + ", until the next write in its folder"
}

func (t *temporary) discard() {
	_ = t.file.Close() // It may be closed already.
	if !t.stays {
		_ = os.Remove(t.file.Name()) // If it cannot go now, it is a leftover.
	}
	t.release()
}

// removeLeftovers removes the temporary files beside a target whose writers have died.
func removeLeftovers(target string) {
	folder, _ := filepath.Split(target)
	entries, _ := os.ReadDir(folder + ".") // The write does not depend on this.
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), ".") && strings.HasSuffix(e.Name(), temporarySuffix) && e.Type().IsRegular() {
			removeUnlessHeld(folder + e.Name())
		}
	}
}
