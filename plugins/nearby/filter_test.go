package nearby_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/nearby"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

const battle = `
-- game/mod.toml --
mod.name = "game"
engine = { max_renderable_entities = 4096, max_cached_entities = 16384 }
component.CUnit.fields = { Team = "i32", Squad = "u32", Hurt = "bool", Size = "simfloat", Flag = "name", Leader = "entity" }
component.CLook = { tier = "cold", fields.Shade = "i32" }
entity.Ant = { components = ["CTranslation", "CUnit", "CLook"], entities_per_chunk = 8 }
entity.Bee = { components = ["CTransform", "CVelocity"], optional = ["CUnit"], systems = ["integrate"], entities_per_chunk = 72 }
entity.Rock = { components = ["CUnit"], optional = ["CTranslation"] }
entity.Spark = { components = ["CVisualTransform"], optional = ["CLook"] }
`

// A general changes a battle at random, and checks queries that have options against a scan.
type general struct {
	world
	index  *nearby.Plugin
	random *rand.Rand
	fields []*schema.Field
	// sets lists the fields that queries match together, since a game has only some such sets.
	sets    [][]*schema.Field
	leaders []storage.Handle
	found   int
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// point is on a coarse lattice, so that ties are common.
func (g *general) point() geom.Vec {
	return geom.Vec{X: float64(g.random.IntN(21) - 10), Y: float64(g.random.IntN(2)), Z: float64(g.random.IntN(21) - 10)}
}

func (g *general) value(f *schema.Field) schema.Value {
	switch f.Name {
	case "Squad":
		return schema.Value{Number: float64(g.random.IntN(2) * g.random.IntN(60))}
	case "Size":
		return schema.Value{Number: float64(g.random.IntN(3)) / 10}
	case "Flag":
		return schema.Value{Text: pick(g.random, "", "red", "blue")}
	case "Leader":
		return schema.Value{Number: float64(pick(g.random, g.leaders...))}
	}
	return schema.Value{Number: float64(g.random.IntN(2))}
}

func (g *general) positionOf(e storage.Entity) []*storage.Row {
	if e.Type().Cosmetic() {
		return g.Rows(g.Definition(e.Type()), "VisualTransform.")
	}
	return g.Position(g.Definition(e.Type()))
}

func (g *general) place(e storage.Entity) {
	at, rows := g.point(), g.positionOf(e)
	for axis, v := range []float64{at.X, at.Y, at.Z} {
		must(g.t, e.Set(rows[axis], v))
	}
}

func (g *general) set(e storage.Entity, f *schema.Field) {
	v := g.value(f)
	if f.Kind == storage.KindName {
		v.Number = float64(g.Store().Intern(v.Text))
	}
	if row := e.Type().Row(framework.FieldID(f)); row != nil {
		must(g.t, e.Set(row, v.Number))
	}
}

// toggle adds or removes each optional component.
func (g *general) toggle(e storage.Entity) {
	for _, c := range g.Definition(e.Type()).Components {
		if presence := e.Type().Presence(storage.ComponentID(c.Index)); presence != nil {
			e.SetPresent(presence, g.random.IntN(3) > 0)
		}
	}
}

func (g *general) change() {
	name := pick(g.random, "Ant", "Ant", "Bee", "Bee", "Rock", "Spark")
	all := g.entities(name)
	some := all[g.random.IntN(len(all)+1):]
	some = some[:min(len(some), g.random.IntN(20))]
	action := g.random.IntN(5)
	for _, e := range some {
		switch action {
		case 0:
			g.Store().Destroy(e)
		case 1:
			g.place(e)
		case 2:
			g.set(e, pick(g.random, g.fields...))
		case 4:
			g.toggle(e)
		}
	}
	definition, _ := g.Game().Mods[0].Entity(name)
	for i := g.random.IntN(60); action == 3 && i > 0 && len(all) < 300; i-- {
		e, err := g.Spawn(definition, nil)
		must(g.t, err)
		g.toggle(e)
		g.place(e)
		for _, f := range g.fields {
			g.set(e, f)
		}
		for _, row := range g.Rows(definition, "Velocity.") {
			must(g.t, e.Set(row, g.point().X))
		}
		if name == "Ant" && i == 1 {
			g.leaders[1+g.random.IntN(len(g.leaders)-1)] = e.Handle()
		}
	}
}

func (g *general) matches(e storage.Entity, m nearby.Match) bool {
	row := e.Type().Row(framework.FieldID(m.Field))
	switch {
	case row == nil || !e.Present(row.Presence()):
		return false
	case m.Field.Kind == storage.KindName:
		return (g.Store().Text(storage.Name(e.Get(row))) == m.Value.Text) != m.Not
	case m.Field.Kind == storage.KindEntity && m.Value.Number != 0:
		_, exists := g.Store().Lookup(storage.Handle(m.Value.Number))
		return (exists && e.Get(row) == m.Value.Number) != m.Not
	}
	return (e.Get(row) == row.Round(m.Value.Number)) != m.Not
}

func (g *general) check() {
	r, unit := g.random, []*schema.Component{g.fields[0].Component}
	q := nearby.Query{
		Among: g.Query(pick(r, nil, nil, nil, unit), pick(r, nil, nil, nil, nil, unit)), Centre: g.point(), Radius: pick(r, 0, 2, 6, math.Inf(1), math.Inf(1)),
		Except: pick(r, g.leaders...), Limit: pick(r, 0, 0, 1, 3, 50), Cosmetic: r.IntN(2) == 0,
	}
	for _, f := range pick(r, g.sets...) {
		q.Where = append(q.Where, nearby.Match{Field: f, Value: g.value(f), Not: r.IntN(2) == 0})
	}
	if r.IntN(3) == 0 {
		q.Box = new(geom.Around(g.point(), geom.Vec{X: float64(r.IntN(8)), Y: pick(r, 0, math.Inf(1)), Z: float64(r.IntN(8))}))
	}
	got := g.index.Near(nil, q)
	nearest, _ := g.index.Nearest(q)

	var want []storage.Handle
	squares := map[storage.Handle]float64{}
	for e := range q.Among.Entities() {
		if e.Type().Cosmetic() && !q.Cosmetic || slices.ContainsFunc(q.Where, func(m nearby.Match) bool { return !g.matches(e, m) }) {
			continue
		}
		rows := g.positionOf(e)
		if !e.Present(rows[0].Presence()) {
			continue
		}
		p := geom.Vec{X: e.Get(rows[0]), Y: e.Get(rows[1]), Z: e.Get(rows[2])}
		if b := q.Box; b != nil && (p.X < b.Lo.X || p.X > b.Hi.X || p.Y < b.Lo.Y || p.Y > b.Hi.Y || p.Z < b.Lo.Z || p.Z > b.Hi.Z) {
			continue
		}
		d := p.Sub(q.Centre)
		if square := float64(d.X*d.X) + float64(d.Y*d.Y) + float64(d.Z*d.Z); math.Sqrt(square) <= q.Radius && e.Handle() != q.Except {
			want, squares[e.Handle()] = append(want, e.Handle()), square
		}
	}
	slices.SortFunc(want, func(a, b storage.Handle) int { return cmp.Or(cmp.Compare(squares[a], squares[b]), cmp.Compare(a, b)) })
	want = want[:min(len(want), cmp.Or(q.Limit, len(want)))]
	if !slices.Equal(got, want) || nearest != append(want, 0)[0] {
		g.t.Fatalf("tick %d: %+v finds %v and first %v, want %v", g.Tick(), q, got, nearest, want)
	}
	g.found += len(got)
}

func (g *general) tick() {
	// Ticks with few calls are answered by scanning.
	for range g.random.IntN(pick(g.random, 2, 30)) {
		g.change()
		for range g.random.IntN(8) {
			g.check()
		}
	}
}

func TestOptionsMatchAScan(t *testing.T) {
	dir := diagtest.Write(t, battle)
	// With the most sets, a type runs out of partitions.
	for seed, sets := range []int{3, 5, 8, 100} {
		t.Run(fmt.Sprint(sets, " sets of fields"), func(t *testing.T) {
			g := &general{random: rand.New(rand.NewPCG(uint64(seed), 0)), index: &nearby.Plugin{}, leaders: make([]storage.Handle, 12)}
			o := options(dir, "numeric="+[]string{"float", "fixed"}[seed%2])
			o.Plugins = []framework.Plugin{g.index, watcher(g.tick)}
			g.world = open(t, o)
			for _, name := range []string{"Unit", "Look"} {
				component, err := g.Game().Mods[0].Component(name)
				must(t, err)
				g.fields = append(g.fields, component.Fields...)
			}
			squad := g.fields[slices.IndexFunc(g.fields, func(f *schema.Field) bool { return f.Name == "Squad" })]
			g.sets = [][]*schema.Field{nil, {squad}}
			for len(g.sets) < sets {
				field := func() *schema.Field { return pick(g.random, g.fields...) }
				g.sets = append(g.sets, []*schema.Field{field(), field(), field()}[g.random.IntN(3):])
			}
			for range 10 {
				g.step(4)
				_, newest := g.Window()
				must(t, g.Rewind(newest-storage.Tick(g.random.IntN(3))))
			}
			if g.found < 1000 {
				t.Errorf("the queries found only %d entities", g.found)
			}
		})
	}
}
