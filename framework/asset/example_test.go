package asset_test

import (
	"errors"
	"fmt"
	"log"
	"strings"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
)

// A maze is an asset of one's own: rows of text, all of one width.
type maze []string

var mazeFormat = asset.Format[maze]{
	Noun: "maze", Extensions: []string{".maze"},
	Decode: func(data []byte) (maze, int, error) {
		rows := strings.Fields(string(data))
		for i, row := range rows {
			if len(row) != len(rows[0]) {
				return nil, 0, diag.Errorf(diag.Pos{Line: i + 1}, "this row is not as wide as the first")
			}
		}
		return rows, len(data), nil
	},
}

type mazes struct{ library *asset.Library[maze] }

func (*mazes) Name() string { return "mazes" }

func (p *mazes) Build(r *framework.Registry) error {
	r.OnLoad(func(app *framework.App) error {
		p.library = asset.NewLibrary(app.Game(), mazeFormat)
		return nil
	})
	// Each maze that a script names is then decoded, and checked, while the game loads.
	r.OnLiteral(func(l framework.Literal) error { return p.library.PreloadPath(l) })
	return nil
}

func ExampleFormat() {
	plugin := &mazes{}
	app, err := framework.New(framework.Options{
		Mods: []string{"game"}, Plugins: []framework.Plugin{plugin},
		Bundled: fstest.MapFS{
			"game/mod.toml":    {Data: []byte(`mod.name = "game"`)},
			"game/one.maze":    {Data: []byte("#.#\n#..")},
			"game/ragged.maze": {Data: []byte("#.#\n#")},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range []string{"one.maze", "ragged.maze", "two.maze"} {
		switch found, err := plugin.library.Find(app.Game().Mods[0], name); {
		case errors.Is(err, asset.ErrMissing):
			fmt.Println("there is no", name)
		case err != nil:
			fmt.Printf("line %d: %s\n", diag.From(err).Line, diag.From(err).Message)
		default:
			fmt.Println(found)
		}
	}
	if err := app.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// [#.# #..]
	// line 2: cannot read the maze ragged.maze: this row is not as wide as the first
	// there is no two.maze
}
