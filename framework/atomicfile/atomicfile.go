// Package atomicfile writes files that appear whole or not at all. The content goes
// to a hidden temporary file beside the target and is then renamed over it, so a
// kill or a full disk leaves the previous file as it was. The next write in that
// folder removes what a kill has left.
//
// If the rename fails, as on Windows while another program has the file open, it is
// tried again for two seconds, and then the content is kept as NAME.unsaved.
//
// A file keeps its permissions, and a symbolic link is written through. Pipes and
// devices cannot be replaced, so they are written directly.
package atomicfile

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tnxrun/tnx/framework/diag"
)

// A File is a file that is not in its place yet. A nil File stands for one that was
// not asked for: its methods do nothing.
type File struct {
	name string
	// direct is open if the file cannot be replaced. Otherwise temporary is to replace target.
	direct    *os.File
	temporary *temporary
	target    string
}

// Write creates and commits a file.
func Write(name string, content func(io.Writer) error) error {
	f, err := Create(name)
	if err != nil {
		return err
	}
	return f.Commit(content)
}

// Create prepares to write a file, so that a bad path fails before the work that
// would fill it. Follow it with Commit or Abandon. Errors, here and from Commit, are
// diagnostics that give name.
func Create(name string) (*File, error) {
	target, previous, err := locate(name)
	f := &File{name: name, target: target}
	switch {
	case err != nil:
	case target == "":
		f.direct, err = os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	default:
		removeLeftovers(target)
		f.temporary, err = createBeside(target, previous)
	}
	if err != nil {
		return nil, f.explain(err)
	}
	return f, nil
}

// Commit writes the content, through a buffer, and puts the file in its place. If it
// fails, the File is abandoned.
func (f *File) Commit(content func(io.Writer) error) error {
	if f == nil {
		return nil
	}
	defer f.Abandon()
	if f.direct == nil {
		return f.replace(content)
	}
	err := fill(f.direct, content)
	if err == nil {
		err = f.direct.Close()
	}
	if err != nil {
		return f.explain(err)
	}
	return nil
}

func (f *File) replace(content func(io.Writer) error) error {
	t := f.temporary
	if err := t.write(content); err != nil {
		return f.explain(err)
	}
	if err := t.rename(f.target); err != nil {
		return f.explain(err).WithHint("the new content is in " + t.keep(f.target+".unsaved") + ": rename it, once no other program has the old file open")
	}
	// Windows and some file systems cannot sync a folder, and the file is whole anyway.
	if folder, err := os.Open(filepath.Dir(f.target)); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
	return nil
}

func fill(file io.Writer, content func(io.Writer) error) error {
	buffered := bufio.NewWriter(file)
	if err := content(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// Abandon removes whatever Commit has not put in place. It is safe to defer.
func (f *File) Abandon() {
	switch {
	case f == nil:
	case f.direct != nil:
		_ = f.direct.Close() // It may be closed already.
	default:
		f.temporary.discard()
	}
}

func (f *File) explain(cause error) *diag.Diagnostic {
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
