package cli_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/cmd/tnxrun/cli"
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/mods"
	"github.com/tnxrun/tnx/scripting"
)

// releasedNames has a line "SORT NAME" for each name that the first release had.
const releasedNames = "testdata/released_names.txt"

// A survey is a plugin that notes the names in each App that it is added to.
type survey struct {
	// names has "SORT NAME", and fields those of each component.
	names  map[string]bool
	fields map[string][]string
}

func newSurvey() *survey { return &survey{map[string]bool{}, map[string][]string{}} }

func (*survey) Name() string { return "survey" }

func (s *survey) Build(r *framework.Registry) error {
	r.OnLoad(func(app *framework.App) error {
		r.OnClose(func() error {
			for _, system := range app.Stats().Systems {
				s.note("system", system.Name)
			}
			return nil
		})
		return s.read(app)
	})
	return nil
}

func (s *survey) note(sort, name string) { s.names[sort+" "+name] = true }

// The stubs have the engine's own functions and hooks, as well as the plugins'.
var (
	stubOfTnx    = regexp.MustCompile(`(?s)---@class tnx\n.*?\ntnx = `)
	stubField    = regexp.MustCompile(`---@field (\w+)`)
	stubFunction = regexp.MustCompile(`(?m)^function tnx\.([\w.]+)\(`)
	stubHook     = regexp.MustCompile(`---@field (\w+) fun.* Hook: `)
)

func (s *survey) read(app *framework.App) error {
	game := app.Game()
	for _, c := range game.Components {
		s.note("component", c.Name)
		s.fields[c.Name] = nil
		for _, f := range c.Fields {
			s.fields[c.Name] = append(s.fields[c.Name], f.Name)
		}
	}
	for _, e := range game.Entities {
		if e.Mod == game.Builtin {
			s.note("entity", e.Name)
		}
	}
	for _, c := range app.Declared() {
		s.note("control", c.Name)
	}
	for _, h := range app.Hooks() {
		s.note("hook", h.Name)
	}
	manifest, _ := app.JSONSchemas(game.Mods[0])
	for table := range manifest["properties"].(map[string]any) {
		s.note("table", table)
	}
	stubs, err := scripting.Stubs(app, game.Mods[0], nil)
	for _, m := range append(stubFunction.FindAllSubmatch(stubs, -1), stubField.FindAllSubmatch(stubOfTnx.Find(stubs), -1)...) {
		s.note("function", string(m[1]))
		namespace, _, _ := strings.Cut(string(m[1]), ".")
		s.note("member", namespace)
	}
	for _, m := range stubHook.FindAllSubmatch(stubs, -1) {
		s.note("hook", string(m[1]))
	}
	return err
}

// newer returns the names of a sort that the release lacked.
func (s *survey) newer(t *testing.T, sort string) (names []string) {
	t.Helper()
	text, err := os.ReadFile(releasedNames)
	if err != nil {
		t.Fatal(err)
	}
	released := strings.Split(strings.ReplaceAll(string(text), "\r", ""), "\n")
	for _, line := range slices.Sorted(maps.Keys(s.names)) {
		if name, ok := strings.CutPrefix(line, sort+" "); ok && !slices.Contains(released, line) {
			names = append(names, name)
		}
	}
	return names
}

// files holds mods, by paths such as "game/mod.toml".
type files map[string]string

// run runs a command on the mod "game", and returns all that it prints.
func (f files) run(t *testing.T, plugins func() []framework.Plugin, args ...string) (output string, ok bool) {
	t.Helper()
	dir := t.TempDir()
	for path, text := range f {
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var out bytes.Buffer
	status := cli.Main(cli.Options{Plugins: plugins, Args: append(args, filepath.Join(dir, "game")), Stdout: &out, Stderr: &out})
	return strings.ReplaceAll(out.String(), dir, ""), status == 0
}

func (s *survey) visit(t *testing.T, game files) bool {
	t.Helper()
	_, ok := game.run(t, func() []framework.Plugin { return []framework.Plugin{s} }, "check")
	return ok
}

// newGame returns one with api 2 and some TOML.
func newGame(toml string) files {
	return files{
		"game/mod.toml":  "mod = { name = 'game', api = 2 }\n" + toml,
		"game/level.tmj": `{ "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [] }`,
	}
}

// surveyAll asks for each new table and component in turn, since some names come only with those.
// It also returns the games that have loaded.
func surveyAll(t *testing.T) (s *survey, games []files) {
	t.Helper()
	s = newSurvey()
	try := func(toml string) bool {
		ok := s.visit(t, newGame(toml))
		if ok {
			games = append(games, newGame(toml))
		}
		return ok
	}
	s.visit(t, plainGame)
	try("")
	try("[[spawn]]\nmap = 'level.tmj'")
	all := ""
	for _, table := range s.newer(t, "table") {
		if try("[" + table + "]") {
			all += "[" + table + "]\n"
		}
	}
	for _, c := range s.newer(t, "component") {
		user := "[entity.User]\ncomponents = ['CTransform', 'C" + c + "'%s]\n"
		_ = try(all+fmt.Sprintf(user, "")) || try(all+fmt.Sprintf(user, ", 'CJoltBody'")+"defaults.JoltBody.Motion = 'kinematic'")
	}
	for sort, folder := range map[string]fs.FS{"mod": mods.FS(), "plugin": os.DirFS("../../../plugins")} {
		entries, err := fs.ReadDir(folder, ".")
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range entries {
			s.note(sort, e.Name())
		}
	}
	return s, games
}

var plainGame = files{"game/mod.toml": "mod = { name = 'game', api = 1 }\nentity.Box.components = ['CTransform', 'CJoltBody']"}

func TestAGameThatAsksForNothingNewHasOnlyTheReleasedNames(t *testing.T) {
	s := newSurvey()
	if !s.visit(t, plainGame) || !s.names["function spawn"] || !s.names["hook on_start"] || !s.names["system physics"] {
		t.Fatalf("the survey has found only %v", s.names)
	}
	for _, sort := range []string{"function", "hook", "system", "control", "entity"} {
		if names := s.newer(t, sort); names != nil {
			t.Errorf("it has a new %s, which belongs in a Feature: %v", sort, names)
		}
	}
}
