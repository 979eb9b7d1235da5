package roundtrip_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/profile"
	"github.com/tnxrun/tnx/scripting"
	"github.com/tnxrun/tnx/storage"
)

// tester is what testing.T, testing.F and rapid.T share.
type tester interface {
	Helper()
	Cleanup(func())
	Fatalf(string, ...any)
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%s", render(err))
	}
}

func render(err error) (text string) {
	list, ok := err.(diag.List) //nolint:errorlint // New does not wrap it.
	if !ok && err != nil {
		list = diag.List{diag.From(err)}
	}
	for _, d := range list {
		text += d.Render()
	}
	return text
}

func requireText(t tester, err error, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(render(err), want) {
			t.Fatalf("wanted %q in:\n%s", want, render(err))
		}
	}
}

// tryWorld runs the farm, unless the options have mods of their own.
func tryWorld(t tester, o framework.Options) (*framework.App, error) {
	if o.Mods == nil {
		o.Mods = []string{"farm"}
	}
	if o.Bundled == nil {
		o.Bundled = os.DirFS("testdata/v1")
	}
	o.Plugins = append([]framework.Plugin{&input.Plugin{}, &profile.Plugin{}, &scripting.Plugin{}}, o.Plugins...)
	app, err := framework.New(o)
	if err == nil {
		t.Cleanup(func() { must(t, app.Close()) })
	}
	return app, err
}

func world(t tester, o framework.Options) *framework.App {
	t.Helper()
	app, err := tryWorld(t, o)
	must(t, err)
	return app
}

// game is a mod of one file, and its main script.
func game(toml, lua string) framework.Options {
	return framework.Options{Mods: []string{"game"}, Bundled: fstest.MapFS{
		"game/mod.toml": {Data: []byte("mod.name = 'game'\nmod.main = 'main.lua'\n" + toml)},
		"game/main.lua": {Data: []byte("return {" + lua + "}")},
	}}
}

// mods takes pairs of a path and its text. Each folder is a mod with a main.lua and, unless it says otherwise, api 2.
func mods(files ...string) framework.Options {
	bundled := fstest.MapFS{}
	o := framework.Options{Bundled: bundled}
	for ; len(files) > 0; files = files[2:] {
		name, file, _ := strings.Cut(files[0], "/")
		head := fmt.Sprintf("mod.name = %q\nmod.main = 'main.lua'\n", name)
		if bundled[name+"/mod.toml"] == nil {
			o.Mods, bundled[name+"/mod.toml"] = append(o.Mods, name), &fstest.MapFile{Data: []byte(head + "mod.api = 2")}
		}
		switch {
		case file != "mod.toml":
			head = ""
		case !strings.Contains(files[1], "mod.api"):
			head += "mod.api = 2\n"
		}
		bundled[files[0]] = &fstest.MapFile{Data: []byte(head + files[1])}
	}
	return o
}

func step(t tester, app *framework.App, ticks int) {
	t.Helper()
	must(t, app.Start())
	for range ticks {
		must(t, app.Step())
	}
}

func saveBytes(t tester, app *framework.App) []byte {
	t.Helper()
	var file bytes.Buffer
	must(t, app.Save(&file))
	return file.Bytes()
}

func saveOf(t tester, app *framework.App) *framework.Save {
	t.Helper()
	return readSave(t, saveBytes(t, app))
}

func readSave(t tester, file []byte) *framework.Save {
	t.Helper()
	s, err := framework.ReadSave(bytes.NewReader(file), "x.sav")
	must(t, err)
	return s
}

func replayOf(t tester, app *framework.App) *framework.Replay {
	t.Helper()
	var file bytes.Buffer
	must(t, app.SaveReplay(&file))
	return readReplay(t, file.Bytes())
}

func readReplay(t tester, file []byte) *framework.Replay {
	t.Helper()
	p, err := framework.ReadReplay(bytes.NewReader(file), "x.rep")
	must(t, err)
	return p
}

// dump has a line for each entity, with its place, its handle and every field.
func dump(app *framework.App) string {
	var out strings.Builder
	for e := range app.Store().Query(nil, nil).Entities() {
		definition := app.Definition(e.Type())
		fmt.Fprintf(&out, "%s@%d #%d", definition.Name, e.Position(), e.Handle())
		for _, c := range definition.Components {
			for _, f := range c.Fields {
				v := e.Get(e.Type().Row(framework.FieldID(f)))
				switch f.Kind {
				case storage.KindEnum:
					fmt.Fprintf(&out, " %s=%s", f.Name, f.Values[int(v)])
				case storage.KindName:
					fmt.Fprintf(&out, " %s=%q", f.Name, app.Store().Text(storage.Name(v)))
				default:
					fmt.Fprintf(&out, " %s=%.10g", f.Name, v)
				}
			}
		}
		out.WriteString("\n")
	}
	return out.String()
}

func stateOf(app *framework.App, mod, key string) state.Value {
	return app.State("scripting.mod."+mod, false).Get(state.String(key))
}
