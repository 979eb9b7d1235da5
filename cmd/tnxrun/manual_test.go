package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var fence = regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```$")

// TestTheManualWorks follows pages as a reader would. A block that names a
// file is written to it, or applied to it if it is a diff, and a console block
// is run.
func TestTheManualWorks(t *testing.T) {
	for _, page := range []string{"README.md", "docs/tutorial.md", "docs/modding.md", "docs/online.md", "docs/2d.md", "docs/3d.md"} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			r := reader{t, t.TempDir()}
			ran := false
			for _, block := range fence.FindAllStringSubmatch(r.read("../../"+page), -1) {
				switch kind, file, text := block[1], filepath.Join(r.dir, block[2]), block[3]; kind {
				case "console":
					ran = true
					r.console(text)
				case "diff":
					r.patch(file, text)
				default:
					r.write(file, text)
				}
			}
			if !ran {
				t.Error("the page has no console block")
			}
		})
	}
}

type reader struct {
	*testing.T
	dir string
}

func (r reader) read(path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		r.Fatal(err)
	}
	return string(text)
}

func (r reader) write(path, text string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		r.Fatal(err)
	}
}

func (r reader) patch(path, diff string) {
	var before, after strings.Builder
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before.WriteString(strings.TrimLeft(line[:1], "+- ") + line[1:])
		}
		if line[0] != '-' {
			after.WriteString(strings.TrimLeft(line[:1], "+- ") + line[1:])
		}
	}
	text := r.read(path)
	if strings.Count(text, before.String()) != 1 {
		r.Fatalf("%s does not have this just once:\n%s", path, &before)
	}
	r.write(path, strings.Replace(text, before.String(), after.String(), 1))
}

// console runs a block's commands in turn. A host goes on in the background, and
// it is that which is joined, on the loopback, whatever addresses the page gives.
func (r reader) console(text string) {
	var address string
	for _, session := range strings.Split("\n"+text, "\n$ ")[1:] {
		command, shown, _ := strings.Cut(session, "\n")
		program, args := strings.Fields(command)[0], strings.Fields(command)[1:]
		if program != "tnxrun" {
			r.other(program, args, shown)
			continue
		}
		switch args[0] {
		case "host":
			var wait func()
			address, wait = r.host(args, shown)
			defer wait()
		case "join":
			r.run(append([]string{"join", address, "--headless"}, args[2:]...), shown)
		default:
			r.run(args, shown)
		}
	}
}

// other runs rm, an exported game, or cp -r from a clone in the folder tnx.
func (r reader) other(program string, args []string, shown string) {
	var err error
	switch program {
	case "rm":
		for _, path := range args {
			err = errors.Join(err, os.Remove(filepath.Join(r.dir, path)))
		}
	case "cp":
		for _, path := range args[1 : len(args)-1] {
			from, to := strings.Replace(path, "tnx/", "../../", 1), filepath.Join(r.dir, args[len(args)-1], filepath.Base(path))
			if filepath.Ext(from) == "" {
				err = errors.Join(err, os.CopyFS(to, os.DirFS(from)))
			} else {
				r.write(to, r.read(from))
			}
		}
	default:
		game := filepath.Join(r.TempDir(), "tnxrun") // The test's binary is the runner only under that name.
		err = os.Rename(filepath.Join(r.dir, program), game)
		if err == nil {
			r.execute(game, append(args, unattended...), shown)
		}
	}
	if err != nil {
		r.Fatal(err)
	}
}

var unattended = []string{"--headless", "--ticks=1000", "--screenshot=seen.png"}

func (r reader) run(args []string, shown string) {
	if !slices.Contains([]string{"new", "check", "layout", "stubs", "test", "verify", "pack", "export", "join"}, args[0]) {
		args = append(args, unattended...)
	}
	r.execute("tnxrun", args, shown)
}

func (r reader) execute(program string, args []string, shown string) {
	command := exec.Command(program, args...)
	command.Dir = r.dir
	out, err := command.CombinedOutput()
	r.compare(args, shown, out, err)
}

// compare requires each line that the page shows, in which … stands for anything.
// A command must fail just when the page shows an error.
func (r reader) compare(args []string, shown string, out []byte, err error) {
	if (err != nil) != strings.Contains(shown, "error:") {
		r.Fatalf("tnxrun %s: %v\n%s", args, err, out)
	}
	for line := range strings.Lines(shown) {
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSuffix(line, "\n")), "…", ".*")
		if !regexp.MustCompile("(?m)^" + pattern + "$").Match(out) {
			r.Errorf("tnxrun %s does not print %q:\n%s", args, line, out)
		}
	}
}

var link = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	r := reader{T: t}
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		for _, found := range link.FindAllStringSubmatch(fence.ReplaceAllString(r.read(page), ""), -1) {
			target := page
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			if _, err := os.Stat(target); err != nil || found[2] != "" && !slices.Contains(anchors(r.read(target)), found[2]) {
				t.Errorf("%s: %s leads nowhere", page, found[0])
			}
		}
	}
}

func anchors(page string) (list []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		list = append(list, strings.ReplaceAll(words, " ", "-"))
	}
	return list
}
