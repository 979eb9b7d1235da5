// Notices gathers the licences that must go with a tnxrun: those of tnx, of Go and of every module
// that is linked in on any platform. The runner embeds the result, and CI fails if it is out of date.
//
//	go generate ./cmd/tnxrun/cli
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

const runner = "github.com/tnxrun/tnx/cmd/tnxrun"

var licence = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// nested has the notices that are not at the top of their modules.
var nested = map[string][]string{"golang.org/x/image": {"font/gofont/ttfs/README"}}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./build/notices FILE")
		os.Exit(2)
	}
	text, err := gather()
	if err == nil {
		err = os.WriteFile(os.Args[1], text, 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "notices:", err)
		os.Exit(1)
	}
}

func goTool(system string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0"), os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s for %s: %w", args[0], system, err)
	}
	return string(out), nil
}

func gather() ([]byte, error) {
	root, err := goTool("", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	list := "Go " + root
	for _, system := range []string{"linux", "windows", "darwin"} {
		modules, err := goTool(system, "list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}\n{{end}}", runner)
		if err != nil {
			return nil, err
		}
		list += modules
	}
	var text bytes.Buffer
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(list))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		if err := add(&text, module, dir); err != nil {
			return nil, err
		}
	}
	return text.Bytes(), nil
}

func add(text *bytes.Buffer, module, dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return e.IsDir() || !licence.MatchString(e.Name()) })
	if len(entries) == 0 {
		return fmt.Errorf("%s has no licence in %s", module, dir)
	}
	names := nested[module]
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		fmt.Fprintf(text, "==== %s: %s ====\n\n%s\n", module, name, bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
	}
	return nil
}
