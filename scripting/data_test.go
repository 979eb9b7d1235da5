package scripting_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting"
)

// startQuietly runs a main script's top level, which must draw no diagnostic.
func startQuietly(t *testing.T, toml, lua string, plugins ...framework.Plugin) {
	t.Helper()
	app, err := framework.New(framework.Options{
		Mods: []string{"game"}, Plugins: append(plugins, &scripting.Plugin{}),
		Bundled: fstest.MapFS{
			"game/mod.toml": {Data: []byte("mod = { name = 'game', main = 'main.lua' }\n" + toml)},
			"game/main.lua": {Data: []byte(lua + "\nreturn {}")},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	if warnings := app.Warnings(); len(warnings) > 0 {
		t.Error(warnings)
	}
	if err := app.Close(); err != nil {
		t.Error(err)
	}
}

// A oneFunction is a plugin whose function of this name returns 7.
type oneFunction string

func (oneFunction) Name() string { return "one" }

func (f oneFunction) Build(r *framework.Registry) error {
	r.Function(framework.Function{Name: string(f), Run: func(framework.Call) (state.Value, error) { return state.Number(7), nil }})
	return nil
}

func TestDataTakesNoNameThatWasInUse(t *testing.T) {
	startQuietly(t, "", "assert(tnx.data() == 7)", oneFunction("data"))
	startQuietly(t, "", "assert(tnx.data.get() == 7)", oneFunction("data.get"))
	startQuietly(t, "", "assert(tnx.delta == nil)")
}

func TestANameFieldIndexesALargeTableWide(t *testing.T) {
	var rows strings.Builder
	for i := range 200 {
		fmt.Fprintf(&rows, "r%d.cost.gold = %[1]d\n", i)
	}
	for _, api := range []int{1, 2} {
		dir := diagtest.Write(t, fmt.Sprintf(`
-- game/mod.toml --
mod = { name = "game", main = "main.lua", api = %d }
component.Item.fields = { Row = "name", Gold = "i32" }
entity.Chest = { components = ["Item"], script = "chest.lua", width = "wide" }
[data.items]
%s
-- game/chest.lua --
return { update = function(self)
  local row = tnx.data.items[self.Item.Row]
  self.Item.Gold = row and row.cost.gold or -1
end }
-- game/main.lua --
return {
  on_start = function()
    for i = 0, 299 do tnx.spawn("Chest", { Item = { Row = "r" .. i } }) end
    tnx.spawn("Chest")
  end,
  update = function()
    if tnx.tick < 2 then return end
    for e in tnx.each("Chest") do
      local i = tonumber(e.Item.Row:sub(2)) or 200
      assert(e.Item.Gold == (i < 200 and i or -1))
    end
    tnx.quit()
  end,
}
`, api, rows.String()))
		for _, setting := range []string{"simd=auto", "simd=off", "width=scalar"} {
			if faults := play(t, setting)(dir); len(faults) > 0 {
				t.Errorf("api %d, %s: %v", api, setting, faults)
			}
		}
	}
}

func TestALargeDataTableKeepsItsOrder(t *testing.T) {
	var rows strings.Builder
	for i := 200; i > 0; i-- {
		fmt.Fprintf(&rows, "data.t.r%d = %[1]d\n", i)
	}
	startQuietly(t, rows.String(), `
		local want = 200
		for key, n in pairs(tnx.data.t) do
			assert(n == want and key == "r" .. n)
			want = want - 1
		end
		assert(want == 0)`)
}
