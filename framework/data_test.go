package framework_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
)

// A plugin declares a table, mods fill it, and the plugin reads the rows.
func ExampleBindData() {
	type storm struct {
		TopSpeed float64
		Brings   *schema.Entity
	}
	app := play(`
		entity.Hailstone = {}
		data."tnx:storms".hail = { top_speed = 30, brings = "Hailstone" }
		data."tnx:storms".breeze = {}
	`, func(r *framework.Registry) {
		r.Define(`
			[data_fields.storms]
			top_speed = { type = "number", default = 5 }
			brings = { type = "entity_type", default = "EPoint" }
		`)
	})
	storms, err := framework.BindData[storm](app, "storms")
	check(err)
	for name, s := range storms.All() {
		fmt.Println(name, s.TopSpeed, s.Brings.Name)
	}
	check(app.Close())
	// Output:
	// hail 30 Hailstone
	// breeze 5 EPoint
}

func bindError[T any](app *framework.App, name string) string {
	_, err := framework.BindData[T](app, name)
	return fmt.Sprint(err)
}

func TestBindData(t *testing.T) {
	app := play(`
		data.loose.a = { n = 300, tags = ["x"], cost.gold = 1.5, on = true, extra = [1], effect = "CVelocity" }
		data.numbers = [-1, 2.5]
		data.single = 1
		data_fields.empty.cost = { type = "table", fields.gold = "number" }
	`, func(*framework.Registry) {})
	defer func() { check(app.Close()) }()

	type row struct {
		Count  uint16 `tnx:"n"`
		Tags   []string
		Cost   map[string]float32
		On     *bool
		Absent *bool
		Extra  any
		Effect *schema.Component
	}
	rows, err := framework.BindData[row](app, "game:loose")
	check(err)
	a, _ := rows.Get("a")
	_, found := rows.Get("b")
	if got := fmt.Sprintln(rows.Len(), found, a.Count, a.Tags, a.Cost, *a.On, a.Absent, a.Extra, a.Effect.Name); got != "1 false 300 [x] map[gold:1.5] true <nil> [1] Velocity\n" {
		t.Errorf("got %s", got)
	}

	for _, c := range [][2]string{
		{bindError[struct{ N uint8 }](app, "game:loose"), "game:loose.a.n does not fit the Go type uint8"},
		{bindError[struct{ Tags []*schema.Entity }](app, "game:loose"), `unknown entity type "x"`},
		{bindError[struct{ Cost *schema.Entity }](app, "game:loose"), "game:loose.a.cost does not fit"},
		{bindError[uint](app, "game:numbers"), "game:numbers.1 does not fit"},
		{bindError[int](app, "game:numbers"), "game:numbers.2 does not fit"},
		{bindError[string](app, "game:numbers"), "game:numbers.1 does not fit"},
		{bindError[int](app, "game:single"), "has no rows"},
		{bindError[struct{ Cost struct{ Glod int } }](app, "game:empty"), `declares no field "Glod"`},
		{bindError[any](app, "loose"), "is a mod's"},
		{bindError[any](app, "game:lose"), `has no data table "lose"`},
		{bindError[any](app, "other:loose"), "not loaded"},
		{bindError[any](app, "nothing"), "unknown data table"},
	} {
		if !strings.Contains(c[0], c[1]) {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
