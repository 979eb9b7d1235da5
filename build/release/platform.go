package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const runner = "./cmd/tnxrun"

type platform struct{ os, arch string }

// goTool runs the go command for the oldest CPU of the platform: AVX2 is chosen at run time.
func (p platform) goTool(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS="+p.os, "GOARCH="+p.arch, "GOAMD64=v1", "GOARM64=v8.0", "CGO_ENABLED=0")
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s for %s/%s: %w", args[0], p.os, p.arch, err)
	}
	return string(out), nil
}

func (p platform) build(version string) (binary file, err error) {
	binary = file{name: "tnxrun", mode: 0o755}
	if p.os == "windows" {
		binary.name += ".exe"
	}
	dir, err := os.MkdirTemp("", "tnxrun")
	if err != nil {
		return binary, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, binary.name)
	linker := "-s -w -X github.com/tnxrun/tnx/cmd/tnxrun/cli.version=" + version
	_, err = p.goTool("build", "-trimpath", "-buildvcs=false", "-ldflags", linker, "-o", path, runner)
	if err == nil {
		binary.data, err = os.ReadFile(path)
	}
	return binary, err
}
