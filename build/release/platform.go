package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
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

var licence = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// nested has the notices that are not at the top of their modules.
var nested = map[string][]string{"golang.org/x/image": {"font/gofont/ttfs/README"}}

// notices gathers the licences of the modules that are linked in, which must go with a binary.
func (p platform) notices() (file, error) {
	list, err := p.goTool("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}\n{{end}}{{end}}", runner)
	if err != nil {
		return file{}, err
	}
	root, err := p.goTool("env", "GOROOT")
	if err != nil {
		return file{}, err
	}
	var text bytes.Buffer
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(list + "Go " + root))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return file{}, err
		}
		entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return e.IsDir() || !licence.MatchString(e.Name()) })
		if len(entries) == 0 {
			return file{}, fmt.Errorf("%s has no licence in %s", module, dir)
		}
		names := nested[module]
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		for _, name := range names {
			data, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				return file{}, err
			}
			fmt.Fprintf(&text, "==== %s: %s ====\n\n%s\n", module, name, data)
		}
	}
	return file{"NOTICES.txt", 0o644, text.Bytes()}, nil
}
