// Package atomicfile writes files that appear whole or not at all. The content goes
// to a temporary file, .NAME.*, beside the target and is then renamed over it, so a
// kill or a full disk leaves the previous file as it was.
//
// A file keeps its permissions, and a symbolic link is written through. Pipes and
// devices cannot be replaced, so they are written directly.
package atomicfile

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"github.com/tnxrun/tnx/framework/diag"
)

// A File is a file that is not in its place yet. A nil File stands for one that was
// not asked for: its methods do nothing.
type File struct {
	name string
	file *os.File
	// target is where file goes when it is complete, or "" if it is there already.
	target string
}

// Write creates and commits a file.
func Write(name string, content func(io.Writer) error) error {
	f, err := Create(name)
	if err != nil {
		return err
	}
	defer f.Abandon()
	return f.Commit(content)
}

// Create prepares to write a file, so that a bad path fails before the work that
// would fill it. Follow it with Commit or Abandon. Errors, here and from Commit, are
// diagnostics that give name.
func Create(name string) (*File, error) {
	f := &File{name: name}
	target, previous, err := locate(name)
	switch {
	case err != nil:
	case target == "":
		f.file, err = os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	default:
		f.target = target
		f.file, err = createBeside(target, previous)
	}
	if err != nil {
		return nil, f.explain(err)
	}
	return f, nil
}

// createBeside does what os.CreateTemp does, but leaves a new file's mode to the umask.
func createBeside(target string, previous fs.FileInfo) (*os.File, error) {
	mode := fs.FileMode(0o666)
	if previous != nil {
		mode = previous.Mode().Perm()
	}
	folder, base := filepath.Split(target)
	// The target's own name may be as long as a name can be.
	prefix := folder + "." + string([]rune(base)[:min(len([]rune(base)), 48)]) + "."
	for {
		file, err := os.OpenFile(prefix+strconv.FormatUint(rand.Uint64(), 36), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err == nil && previous != nil {
			_ = file.Chmod(mode) // Undoes the umask, where the file system has modes.
		}
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}

// Commit writes the content, through a buffer, and puts the file in its place. If it
// fails, the File is abandoned.
func (f *File) Commit(content func(io.Writer) error) error {
	if f == nil {
		return nil
	}
	defer f.Abandon()
	buffered := bufio.NewWriter(f.file)
	err := content(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	if err == nil {
		err = f.finish()
	}
	if err != nil {
		return f.explain(err)
	}
	return nil
}

func (f *File) finish() error {
	if f.target == "" {
		return f.file.Close()
	}
	if err := f.file.Sync(); err != nil {
		return err
	}
	if err := f.file.Close(); err != nil {
		return err
	}
	if err := os.Rename(f.file.Name(), f.target); err != nil {
		return err
	}
	// Windows and some file systems cannot sync a folder, and the file is whole anyway.
	if folder, err := os.Open(filepath.Dir(f.target)); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
	f.target = ""
	return nil
}

// Abandon removes whatever Commit has not put in place. It is safe to defer.
func (f *File) Abandon() {
	if f == nil {
		return
	}
	_ = f.file.Close() // It may be closed already.
	if f.target != "" {
		_ = os.Remove(f.file.Name())
		f.target = ""
	}
}

func (f *File) explain(cause error) error {
	// The paths in these errors are temporary ones.
	if failed, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = failed.Err
	} else if failed, ok := errors.AsType[*os.LinkError](cause); ok {
		cause = failed.Err
	}
	d := diag.Errorf(diag.Pos{File: f.name}, "cannot write the file: %v", cause)
	d.Cause = cause
	return d
}
