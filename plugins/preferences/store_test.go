package preferences

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/framework"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open loads a game whose preferences are in dir, and returns its log too.
func open(t *testing.T, dir string) (*framework.App, *strings.Builder) {
	t.Helper()
	log := &strings.Builder{}
	app, err := framework.New(framework.Options{
		Mods: []string{"game"}, Set: []string{"workers=1"}, Log: zerolog.New(log), Plugins: []framework.Plugin{&Plugin{Store: &Store{Dir: dir}}},
		Bundled: fstest.MapFS{"game/mod.toml": {Data: []byte(`mod = { name = "game" }`)}},
	})
	must(t, err)
	return app, log
}

func TestTwoRunsKeepEachOthersSections(t *testing.T) {
	dir := t.TempDir()
	first, _ := open(t, dir)
	second, _ := open(t, dir)
	must(t, Set(Of(first), "a", 1))
	must(t, Set(Of(second), "b", 2))
	must(t, first.Step())
	must(t, second.Close())
	third, _ := open(t, dir)
	if a, b := Get[int](Of(third), "a"), Get[int](Of(third), "b"); a != 1 || b != 2 {
		t.Errorf("got %d and %d", a, b)
	}
	must(t, first.Close())
	must(t, third.Close())
}

func TestNoFileIsLost(t *testing.T) {
	const good = `{"format": "tnx-preferences", "version": 1, "sections": {"a": 7}}`
	for name, c := range map[string]struct {
		content, warning string
		want             int
		keptIn           string
	}{
		"from Notepad":  {content: "\uFEFF" + good + "\r\n", want: 7},
		"cut short":     {content: good[:40], warning: "damaged", keptIn: "*.bak"},
		"another's":     {content: `{"a": 7}`, warning: "damaged", keptIn: "*.bak"},
		"wrong section": {content: strings.Replace(good, "7", `"loud"`, 1), warning: "cannot be read", keptIn: "*.bak"},
		"newer":         {content: `{"format": "tnx-preferences", "version": 2, "sections": []}`, warning: "newer", keptIn: fileName},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			must(t, os.CopyFS(dir, fstest.MapFS{"game/" + fileName: {Data: []byte(c.content)}}))
			app, log := open(t, dir)
			if got := Get[int](Of(app), "a"); got != c.want || !strings.Contains(log.String(), c.warning) || c.warning == "" && log.Len() > 0 {
				t.Errorf("got %d, and the log %q", got, log)
			}
			must(t, Set(Of(app), "a", 8))
			must(t, app.Close())
			if c.keptIn == "" {
				return
			}
			kept, _ := filepath.Glob(filepath.Join(dir, "game", c.keptIn))
			if len(kept) != 1 {
				t.Fatalf("it is kept in %q", kept)
			}
			if data, _ := os.ReadFile(kept[0]); string(data) != c.content {
				t.Errorf("%s has %q", kept[0], data)
			}
		})
	}
}
