package profile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tnxrun/tnx/framework/atomicfile"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
)

// maxFileSize leaves room for a full profile, however it is escaped and indented.
const maxFileSize = 16 * maxSize

// A file follows one mod's profile.
type file struct {
	path string
	live profile
	// initial is what the file held when it was read, or nil if there was none.
	initial *profile
	// kept is what it holds now, as write would spell that.
	kept []byte
}

func (f *file) read() error {
	data, err := readBounded(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		f.kept, err = encoded(profile{new(state.Journal).NewTable()})
		return err
	}
	if err == nil {
		f.initial, err = decode(data)
	}
	if err == nil {
		f.kept, err = encoded(*f.initial)
	}
	if err != nil {
		return f.refusal(err)
	}
	return nil
}

func encoded(p profile) ([]byte, error) {
	var content bytes.Buffer
	err := encode(&content, p)
	return content.Bytes(), err
}

func readBounded(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case info.Size() > maxFileSize:
		return nil, fmt.Errorf("it is larger than %d MiB", maxFileSize>>20)
	}
	return os.ReadFile(path)
}

func (f *file) refusal(cause error) error {
	if failed, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = failed.Err // The position has its path.
	}
	reason := diag.From(cause)
	d := diag.Errorf(diag.Pos{File: f.path, Line: reason.Line}, "cannot read the profile: %s", reason.Message)
	d.Cause = cause
	if errors.Is(cause, errNewer) {
		return d.WithHint("update tnxrun, or use another profile folder")
	}
	return d.WithHint("mend the file, or move it away to start afresh")
}

// write does nothing if the file is up to date.
func (f *file) write() error {
	content, err := encoded(f.live)
	if err == nil && bytes.Equal(content, f.kept) {
		return nil
	}
	if err == nil {
		err = os.MkdirAll(filepath.Dir(f.path), 0o777)
	}
	if err != nil {
		return diag.Errorf(diag.Pos{File: f.path}, "cannot write the file: %v", err)
	}
	err = atomicfile.Write(f.path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
	if err != nil {
		return err
	}
	f.kept = content
	return nil
}
