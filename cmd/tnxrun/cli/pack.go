package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tnxrun/tnx/framework/modzip"
	"github.com/tnxrun/tnx/framework/schema"
)

type packResult struct {
	outcome
	File  string   `json:"file"`
	Files []string `json:"files"`
}

func (r *runner) packCommand() *cobra.Command {
	var output string
	action := func(mods []string) error { return r.pack(mods, output) }
	c := r.command("pack MOD", "Check a mod and write it as a .zip that tnxrun can run", action, nil)
	c.Args = cobra.MaximumNArgs(1)
	c.Flags().StringVarP(&output, "output", "o", "", "write to `FILE`, instead of NAME-VERSION.zip")
	return c
}

func (r *runner) pack(mods []string, output string) error {
	if output != "" && !strings.EqualFold(filepath.Ext(output), ".zip") {
		return fmt.Errorf("--output takes a file whose name ends in .zip, not %q", output)
	}
	return r.withWorld(mods, func(w world) (result, error) {
		// The others are its dependencies, so it loads last.
		m := w.Game().Mods[len(w.Game().Mods)-1]
		file := cmp.Or(output, m.Name+"-"+m.Version+".zip")
		names, err := modzip.Pack(file, m, func(name string) bool { return isPackOf(m, name, file) })
		if err != nil {
			return nil, err
		}
		return &packResult{File: file, Files: names}, nil
	})
}

var packSuffix = regexp.MustCompile(`^v?\d+(\.\d+){0,2}([-+][\w.+-]+)?\.zip$`)

// isPackOf reports whether a file of a mod is the output, or that of an earlier version.
func isPackOf(m *schema.Mod, name, output string) bool {
	if rest, ok := strings.CutPrefix(name, m.Name+"-"); ok && packSuffix.MatchString(rest) {
		return true
	}
	file, fileErr := os.Stat(m.Path(name))
	target, targetErr := os.Stat(output)
	return fileErr == nil && targetErr == nil && os.SameFile(file, target)
}

func (res *packResult) text() string {
	return fmt.Sprintf("wrote %s, with %s\n", res.File, plural(len(res.Files), "file"))
}
