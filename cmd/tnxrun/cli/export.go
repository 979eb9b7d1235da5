package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tnxrun/tnx/cmd/tnxrun/internal/bundle"
	"github.com/tnxrun/tnx/framework/atomicfile"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

type exportFlags struct {
	output, runner, name, title, icon string
	inspector, console, lobby         bool
}

type exportResult struct {
	outcome
	File     string   `json:"file"`
	Platform string   `json:"platform"`
	Mods     []string `json:"mods"`
	Files    int      `json:"files"`
}

func (r *runner) exportCommand() *cobra.Command {
	var f exportFlags
	c := r.command("export MOD... -o FILE", "Write one executable that plays the mods", func(mods []string) error { return r.export(mods, f) }, nil)
	flags := c.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "write the executable to `FILE`")
	flags.StringVar(&f.runner, "runner", "", "make it of `BINARY`, a tnxrun for another platform")
	flags.StringVar(&f.name, "name", "", "keep the player's files in a folder called `NAME`, instead of the first mod's name")
	flags.StringVar(&f.title, "title", "", "call the window `TEXT`, instead of the title in [window]")
	flags.StringVar(&f.icon, "icon", "", "take the icon from the PNG in `FILE`, instead of the mod's icon.png")
	flags.BoolVar(&f.lobby, "lobby", false, "start at the screen for hosting and joining")
	flags.BoolVar(&f.inspector, "inspector", false, "let F1 open the inspector")
	flags.BoolVar(&f.console, "console", false, "on Windows, open a console that shows the log")
	return c
}

// folderName is what every system allows, and reservedName what Windows or tnxrun itself has taken.
var (
	folderName   = regexp.MustCompile(`^[\pL\pN_]([\pL\pN\pM _.'&!+-]{0,62}[\pL\pN\pM_!+-])?$`)
	reservedName = regexp.MustCompile(`(?i)^(tnx$|(con|prn|aux|nul|com\d|lpt\d)(\.|$))`)
)

func isFolderName(name string) bool {
	return folderName.MatchString(name) && !reservedName.MatchString(name)
}

func (r *runner) export(mods []string, f exportFlags) error {
	switch {
	case f.output == "":
		return errors.New("say what to write with -o FILE")
	case f.name != "" && !isFolderName(f.name):
		return fmt.Errorf("--name takes a name that a folder can have on any system, of up to 64 letters, digits and spaces, not %q", f.name)
	}
	w, err := r.newWorld(mods)
	if err != nil {
		return r.printOutcome(nil, nil, err)
	}
	res, warnings, err := r.writeExport(w, f)
	warnings = slices.Concat(w.Warnings(), warnings)
	r.show(warnings)
	return r.printOutcome(res, warnings, errors.Join(err, w.Close()))
}

func (r *runner) writeExport(w world, f exportFlags) (_ result, warnings diag.List, err error) {
	self, _ := os.Executable() // Without it, the runner cannot be read.
	source := cmp.Or(f.runner, self)
	if sameFile(source, f.output) || sameFile(self, f.output) || sameFile(f.icon, f.output) {
		return nil, nil, diag.Errorf(diag.Pos{File: f.output}, "the game would be written over the runner or the icon").WithHint("give -o another name")
	}
	if info, err := os.Stat(f.output); err == nil && info.IsDir() {
		return nil, nil, diag.Errorf(diag.Pos{File: f.output}, "this is a folder, and -o names the executable").
			WithHint("give it another name, such as " + filepath.Clean(f.output) + "-game")
	}
	if m := ownerOf(f.output, w.Game().Mods); m != nil && !isExport(f.output) {
		return nil, nil, diag.Errorf(diag.Pos{File: f.output}, "the game would be written over a file of mod %s", m.Name).WithHint("give -o another name, or delete that file")
	}
	program, err := bundle.ReadRunner(source)
	if err != nil {
		return nil, nil, err
	}
	game, err := r.describeExport(w, f)
	if err != nil {
		return nil, nil, err
	}
	res := &exportResult{File: f.output, Platform: string(program.System) + "/" + program.Arch}
	for _, m := range game.Sources {
		res.Mods = append(res.Mods, m.Name)
	}
	var unwritten error // It has a place of its own, which the file's would hide.
	err = atomicfile.Write(f.output, func(to io.Writer) error {
		res.Files, unwritten = bundle.Write(to, program, game)
		return unwritten
	})
	if d, placed := errors.AsType[*diag.Diagnostic](unwritten); placed {
		err = d
	}
	if err == nil {
		err = makeExecutable(f.output)
	}
	if err != nil {
		return nil, nil, err
	}
	return res, platformWarnings(program, f.output), nil
}

func (r *runner) describeExport(w world, f exportFlags) (game bundle.Game, err error) {
	game = bundle.Game{Sources: w.Game().Mods, Console: f.console, Manifest: bundle.Manifest{
		Title: diag.Printable(cmp.Or(f.title, w.render.Settings().Title)), Set: r.set, Seed: r.seed, Inspector: f.inspector, Lobby: f.lobby,
	}}
	named := slices.DeleteFunc(slices.Clone(game.Sources), func(m *schema.Mod) bool { return !m.Named })
	for _, m := range named {
		game.Mods = append(game.Mods, m.Name)
	}
	game.Name, game.Version = cmp.Or(f.name, named[0].Name), named[0].Version
	if !isFolderName(game.Name) {
		return game, diag.Errorf(diag.Pos{}, "the folder for the player's files cannot be called %q", game.Name).WithHint("give another with --name")
	}
	game.Skip = func(m *schema.Mod, name string) bool {
		isTest := filepath.Dir(name) == "tests" && filepath.Ext(name) == ".lua"
		return isTest || isPackOf(m, name, f.output) || sameFile(m.Path(name), f.runner) || isExport(m.Path(name))
	}
	game.Icon, err = findIcon(f.icon, named)
	return game, err
}

// ownerOf returns the mod that a file is, or is in, or nil. An empty file has nothing to lose, and so no owner.
func ownerOf(file string, mods []*schema.Mod) *schema.Mod {
	if info, err := os.Stat(file); err != nil || info.Size() == 0 {
		return nil
	}
	place, _ := filepath.Abs(file) // It has just been found.
	for ; place != filepath.Dir(place); place = filepath.Dir(place) {
		for _, m := range mods {
			if root, err := filepath.Abs(m.Dir); err == nil && root == place {
				return m
			}
		}
	}
	return nil
}

// isExport keeps a game that was exported into its own folder out of the next one.
func isExport(name string) bool {
	const leastSize = 1 << 20
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() < leastSize {
		return false
	}
	game, _ := bundle.Open(name) // A damaged one is packed as any other file.
	return game != nil && game.Close() == nil
}

// makeExecutable lets whoever may read a file run it.
func makeExecutable(name string) error {
	info, err := os.Stat(name)
	if err == nil && info.Mode().IsRegular() {
		err = os.Chmod(name, info.Mode()|info.Mode()&0o444>>2)
	}
	return err
}

func platformWarnings(program *bundle.Runner, output string) (list diag.List) {
	at, isExe := diag.Pos{File: output}, strings.EqualFold(filepath.Ext(output), ".exe")
	switch {
	case program.System == bundle.Windows && !isExe:
		list = append(list, diag.Warnf(at, "Windows runs only a file whose name ends in .exe").WithHint("rename it"))
	case program.System != bundle.Windows && isExe:
		list = append(list, diag.Warnf(at, "this is a program for %s, and not for Windows", program.System).WithHint("add --runner with the tnxrun.exe of the Windows archive"))
	case program.System == bundle.MacOS:
		list = append(list, diag.Warnf(at, "an export for macOS has never been run, is not an .app, and cannot be signed or notarised").WithHint("see docs/export.md"))
	}
	if len(program.Unnoticed) > 0 {
		list = append(list, diag.Warnf(at, "the runner lacks the licence notices of %s", strings.Join(program.Unnoticed, ", ")).
			WithHint("add them to cli.Options.Notices, each under a line `==== MODULE: LICENSE ====`"))
	}
	return list
}

func (res *exportResult) text() string {
	return fmt.Sprintf("wrote %s for %s, with %s in %s\n", res.File, res.Platform, plural(res.Files, "file"), plural(len(res.Mods), "mod"))
}
