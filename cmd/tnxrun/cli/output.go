package cli

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tnxrun/tnx/framework/diag"
)

// An output is a file that appears whole or not at all: it is written beside its
// place and renamed, so a failure leaves the previous file as it was. A nil output
// stands for a flag that was not given.
type output struct {
	name string
	file *os.File
	// target is where file goes when it is complete, or "" if it is there already.
	target string
}

func createOutput(name string) (*output, error) {
	if name == "" {
		return nil, nil
	}
	o := &output{name: name, target: name}
	info, err := os.Lstat(name)
	if err == nil && !info.Mode().IsRegular() {
		// Renaming would replace a link, a pipe or a device instead of writing to it.
		o.target = ""
		o.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if resolved, linkErr := filepath.EvalSymlinks(name); err == nil && linkErr == nil && !isDevicePath(name) && isRegular(resolved) {
			_ = o.file.Close() // Nothing was written.
			return createOutput(resolved)
		}
	} else {
		o.file, err = os.CreateTemp(filepath.Dir(name), "."+filepath.Base(name)+".*")
	}
	if err != nil {
		return nil, o.explain(err)
	}
	return o, nil
}

// isDevicePath matches names such as /dev/stdout, which may lead to an ordinary
// file that the shell has open and must keep.
func isDevicePath(name string) bool {
	matched, _ := filepath.Match("/dev/*", name)
	return matched || filepath.Dir(name) == "/dev/fd"
}

func isRegular(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func (o *output) write(content func(io.Writer) error) error {
	if o == nil {
		return nil
	}
	buffered := bufio.NewWriter(o.file)
	err := content(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	if err == nil && o.target != "" {
		err = errors.Join(o.file.Chmod(0o644), o.file.Sync())
	}
	if closeErr := o.file.Close(); err == nil {
		err = closeErr
	}
	if err == nil && o.target != "" {
		err = os.Rename(o.file.Name(), o.target)
	}
	if err != nil {
		return o.explain(err)
	}
	return nil
}

// abandon removes whatever write has not put in place.
func (o *output) abandon() {
	if o == nil {
		return
	}
	// Both fail, harmlessly, after a complete write.
	if _ = o.file.Close(); o.target != "" {
		_ = os.Remove(o.file.Name())
	}
}

func (o *output) explain(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err // Its path is the temporary one.
	}
	return diag.Errorf(diag.Pos{File: o.name}, "cannot write the file: %v", err)
}
