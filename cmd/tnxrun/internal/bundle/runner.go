package bundle

import (
	"bytes"
	"debug/buildinfo"
	"errors"
	"io/fs"
	"os"

	"github.com/tnxrun/tnx/framework/diag"
)

// A System is an operating system, as Go names it.
type System string

// The systems that need something of their own.
const (
	Windows System = "windows"
	MacOS   System = "darwin"
)

const maxRunnerSize = 1 << 30

// A Runner is a tnxrun for some platform, with no game in it.
type Runner struct {
	System System
	Arch   string
	// Unnoticed names the Go modules in it whose licences it does not have.
	Unnoticed []string

	data []byte
}

// ReadRunner checks that a file is a runner that can play a bundle. Its error is a diagnostic.
func ReadRunner(name string) (*Runner, error) {
	const hint = "give the tnxrun, or tnxrun.exe, from this release's archive for the other platform"
	refuse := func(format string, args ...any) (*Runner, error) {
		return nil, diag.Errorf(diag.Pos{File: name}, format, args...).WithHint(hint)
	}
	if info, err := os.Stat(name); err == nil && (!info.Mode().IsRegular() || info.Size() > maxRunnerSize) {
		return refuse("the runner is not an ordinary file of at most %d MiB", maxRunnerSize>>20)
	}
	data, err := os.ReadFile(name)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return refuse("cannot read the runner: %v", failed.Err)
	}
	build, err := buildinfo.Read(bytes.NewReader(data))
	if err != nil || !bytes.Contains(data, []byte(magic)) {
		return refuse("this is not a tnxrun that can play an exported game")
	}
	if game, err := locate(bytes.NewReader(data), int64(len(data))); game != nil || err != nil || bytes.Contains(data, markWith(marked)) {
		return refuse("this is an exported game, and not a tnxrun")
	}
	r := &Runner{data: data}
	for _, s := range build.Settings {
		switch s.Key {
		case "GOOS":
			r.System = System(s.Value)
		case "GOARCH":
			r.Arch = s.Value
		}
	}
	for _, module := range build.Deps {
		if !bytes.Contains(data, []byte("==== "+module.Path+": ")) {
			r.Unnoticed = append(r.Unnoticed, module.Path)
		}
	}
	return r, nil
}
