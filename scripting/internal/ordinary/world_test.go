package ordinary

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/scripting"
)

// A mod is its scripts, by name.
type mod map[string]string

const manifest = `
[mod]
name = "m"
api = 2
main = "main.lua"
[engine]
max_renderable_entities = 1024
max_cached_entities = 1024
`

func (m mod) String() (text string) {
	for _, name := range slices.Sorted(maps.Keys(m)) {
		if name != "kit.lua" {
			text += fmt.Sprintf("-- %s --\n%s", name, m[name])
		}
	}
	return text
}

type world struct {
	*framework.App
	// printed has the lines since the last step began.
	printed []string
}

// Write takes one event of the log.
func (w *world) Write(event []byte) (int, error) {
	var e struct{ Level, Message string }
	err := json.Unmarshal(event, &e)
	if e.Level == "info" {
		w.printed = append(w.printed, e.Message)
	}
	return len(event), err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start returns a world at tick 0, or where a save left off.
func (m mod) start(t *testing.T, save []byte, scripts scripting.Plugin) *world {
	t.Helper()
	files := fstest.MapFS{"m/mod.toml": {Data: []byte(manifest)}}
	for name, text := range m {
		files["m/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	w := &world{}
	options := framework.Options{
		Bundled: files, Mods: []string{"m"}, Set: []string{"workers=1"}, Seed: 7, HashTicks: true,
		Log: zerolog.New(w), Plugins: []framework.Plugin{&scripts},
	}
	var err error
	if save != nil {
		options.Save, err = framework.ReadSave(bytes.NewReader(save), "save")
		must(t, err)
	}
	w.App, err = framework.New(options)
	must(t, err)
	t.Cleanup(func() { must(t, w.Close()) })
	must(t, w.Start())
	return w
}

func (w *world) step(t *testing.T) {
	t.Helper()
	w.printed = nil
	must(t, w.Step())
}

func (w *world) save(t *testing.T) []byte {
	t.Helper()
	var saved bytes.Buffer
	must(t, w.Save(&saved))
	return saved.Bytes()
}
