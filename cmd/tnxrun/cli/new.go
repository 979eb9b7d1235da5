package cli

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tnxrun/tnx/framework/diag"
)

// starter is a working mod that is itself called starter.
//
//go:embed starter
var starter embed.FS

type newResult struct {
	stubsResult
	Name string `json:"name"`
	dir  string
}

func (r *runner) newCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "new DIR", Short: "Write a small working mod, with a test and editor set-up",
		RunE: func(c *cobra.Command, dirs []string) error {
			if len(dirs) != 1 || dirs[0] == "" {
				return errors.New("name one folder for the new mod")
			}
			if err := r.validateFlags(c); err != nil {
				return err
			}
			return r.newMod(dirs[0])
		},
	}
	r.addLoadFlags(c)
	return c
}

func (r *runner) newMod(dir string) error {
	res := &newResult{dir: dir}
	if err := res.copyStarter(); err != nil {
		return r.printOutcome(nil, nil, err)
	}
	return r.withWorld([]string{dir}, func(w world) (result, error) { return res, res.write(w) })
}

func (res *newResult) copyStarter() error {
	absolute, err := filepath.Abs(res.dir)
	if err != nil {
		return err
	}
	res.Name = modName(filepath.Base(absolute))
	entries, _ := os.ReadDir(res.dir) // What stops this will stop the first file too.
	for _, e := range entries {
		// A fresh clone has only hidden files, and is a fine place to start.
		if !strings.HasPrefix(e.Name(), ".") || e.Name() == stubsFolder {
			return diag.Errorf(diag.Pos{File: res.dir}, "the folder is not empty: %s already exists", e.Name()).WithHint("name a new or empty folder")
		}
	}
	return fs.WalkDir(starter, "starter", func(name string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		}
		content, _ := starter.ReadFile(name) // It has just been listed.
		target := filepath.Join(res.dir, strings.TrimPrefix(name, "starter/"))
		if err := createFile(target, bytes.ReplaceAll(content, []byte("starter"), []byte(res.Name))); err != nil {
			return fmt.Errorf("cannot write the new mod: %w", err)
		}
		res.Files = append(res.Files, target)
		return nil
	})
}

// modName makes a valid name from any folder's: "My Game" gives "My_Game".
func modName(folder string) string {
	const longest = 48
	name := strings.Trim(regexp.MustCompile(`\W+`).ReplaceAllString(folder, "_"), "_")
	name = name[:min(len(name), longest)]
	switch {
	case name == "":
		return "game"
	case name[0] <= '9', name == "tnx", name == "engine":
		return "mod_" + name
	}
	return name
}

func (res *newResult) text() string {
	if !res.OK {
		return ""
	}
	dir := diag.Printable(res.dir)
	if strings.Contains(dir, " ") {
		dir = `"` + dir + `"`
	}
	return fmt.Sprintf(`created mod %s in %s

  tnxrun test %[2]s
  tnxrun %[2]s
  tnxrun stubs %[2]s    (after a change to mod.toml)
`, res.Name, dir)
}
