package scripting_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting"
)

// functions is a plugin that has nothing else.
type functions []framework.Function

func (functions) Name() string { return "functions" }

func (list functions) Build(r *framework.Registry) error {
	for _, f := range list {
		r.Function(f)
	}
	return nil
}

// start runs some code in on_start, and returns the error or else the first warning.
func (list functions) start(t *testing.T, api int, code string, others ...framework.Plugin) error {
	t.Helper()
	app, err := framework.New(framework.Options{
		Mods: []string{"game"}, Plugins: append([]framework.Plugin{&scripting.Plugin{}, list}, others...),
		Bundled: fstest.MapFS{
			"game/mod.toml": {Data: fmt.Appendf(nil, "mod = { name = 'game', main = 'main.lua', api = %d }\nentity.Thing.components = ['CTransform']", api)},
			"game/main.lua": {Data: fmt.Appendf(nil, "return { on_start = function(self) %s end }", code)},
		},
	})
	if err != nil {
		return err
	}
	defer func() { _ = app.Close() }()
	if err := app.Start(); err != nil || len(app.Warnings()) == 0 {
		return err
	}
	return app.Warnings()[0]
}

func TestADirectFunctionCopiesNothing(t *testing.T) {
	var seen []*state.Table
	list := functions{{
		Name: "same", Purity: framework.Pure, Direct: true, Params: []framework.Param{{Name: "t"}},
		Run: func(c framework.Call) (state.Value, error) {
			seen = append(seen, c.Arg(0).Table())
			return state.Bool(seen[0] == c.Arg(0).Table()), nil
		},
	}, {
		Name: "make", Purity: framework.Pure, Direct: true, Unpack: true,
		Run: func(c framework.Call) (state.Value, error) {
			inner := c.Scratch.NewNumbers(make([]float64, 100))
			inner.Set(state.Number(0), c.Scratch.NewRecords([]string{"x", "unheard_of"}, []float64{1, 2, 3, 4}).Value())
			inner.Set(state.Number(-1), c.Arg(0))
			return c.Results(state.Value{}, inner.Value(), c.Scratch.NewRecords([]string{"x"}, []float64{5, 6}).Value()), nil
		},
	}}
	for api := 1; api <= 2; api++ {
		seen = nil
		err := list.start(t, api, `
			assert(tnx.same(tnx.state) and tnx.same(self) and tnx.same(tnx.mods.game.state) and not tnx.same({ print }))
			local e = tnx.spawn("Thing")
			assert(not tnx.same(e.state))
			local none, a, b = tnx.make(e)
			assert(none == nil and #a == 100 and a[0][2].x == 3 and a[0][2]["unheard" .. "_of"] == 4 and a[-1].Transform.PosX == 0)
			b[1].y, b[3], a[0][1].x = 7, 8, 9
			tnx.state.kept = { a, b }
			assert(tnx.state.kept[2][2].x == 6 and tnx.state.kept[2][1].y == 7 and tnx.state.kept[1][0][1].x == 9)`)
		if err != nil {
			t.Errorf("api %d: %v", api, err)
		}
	}
}

func TestAFunctionChargesTheBudget(t *testing.T) {
	list := functions{{Name: "work", Run: func(c framework.Call) (state.Value, error) {
		c.Charge(int(c.Arg(0).Number()))
		return state.Value{}, nil
	}}}
	if err := list.start(t, 2, "tnx.work(2e7)"); err != nil {
		t.Error(err)
	}
	if err := list.start(t, 2, "pcall(tnx.work, 4e7)"); err == nil || !strings.Contains(err.Error(), "budget") {
		t.Errorf("got %v", err)
	}
}

// A newer plugin adds its functions in a Feature.
type newer []framework.Function

func (newer) Name() string { return "newer" }

func (n newer) Build(r *framework.Registry) error {
	r.Feature(framework.Feature{Enable: func() {
		for _, f := range n {
			r.Function(f)
		}
	}})
	return nil
}

func TestAFeaturesFunctionChangesNoOlderGame(t *testing.T) {
	giving := func(name string, n float64) framework.Function {
		return framework.Function{Name: name, Run: func(framework.Call) (state.Value, error) { return state.Number(n), nil }}
	}
	paths := newer{giving("paths.find", 1)}
	for i, err := range []error{
		functions{}.start(t, 2, "assert(tnx.paths.find() == 1)", paths),
		functions{}.start(t, 1, "assert(not tnx.paths and not tnx.patths)", paths),
		functions{giving("paths", 2)}.start(t, 2, "assert(tnx.paths() == 2)", paths),
		functions{giving("paths.find", 2)}.start(t, 1, "assert(tnx.paths.find() == 2)", paths),
		functions{giving("paths.lose", 2)}.start(t, 2, "assert(tnx.paths.find() + tnx.paths.lose() == 3)", paths),
		functions{}.start(t, 2, "assert(tnx.paths.find() == 3)", paths, newer{giving("paths.find", 3)}),
	} {
		if err != nil {
			t.Errorf("case %d: %v", i, err)
		}
	}
	if err := (functions{}).start(t, 2, "if false then tnx.paths.fnid() end", paths); err == nil || !strings.Contains(err.Error(), "fnid") {
		t.Errorf("got %v", err)
	}
}
