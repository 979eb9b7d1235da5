package scripting

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// spawnCost prices one of tnx.spawn's entities in instructions. Those of spawn_many
// are bounded by the arenas alone, and each is allowed the time of batchedSpawnWork.
const spawnCost, batchedSpawnWork = 20, 2

func (m *mod) spawn(a lua51.Args) []lua51.Value {
	rt, c := m.rt, m.spawnable(a, "tnx.spawn")
	rt.vm.Charge(spawnCost)
	inits := m.inits(a, "tnx.spawn", 2, c)
	e, err := rt.app.Spawn(c.Entity, inits)
	rt.inits = inits
	rt.check(err)
	rt.vm.Excuse(c.Descendants * batchedSpawnWork)
	return a.Give(c.lua.Entity(e.Handle()))
}

func (m *mod) spawnMany(a lua51.Args) []lua51.Value {
	c, count := m.spawnable(a, "tnx.spawn_many"), numberArgument(a, "tnx.spawn_many", 2, 2)
	if count < 0 || count != math.Floor(count) {
		a.VM.Raise("the count of tnx.spawn_many must be a whole number from 0, not "+lua51.FormatNumber(count), "round it with math.floor")
	}
	inits := m.inits(a, "tnx.spawn_many", 3, c)
	m.rt.check(m.rt.app.SpawnMany(c.Entity, int(min(count, math.MaxInt32)), inits))
	if !c.stored.Cosmetic() || !m.rt.app.Redoing() || m.rt.app.Online() { // Or nothing was spawned, and no arena bounds the calls.
		a.VM.Excuse(int(count) * (1 + c.Descendants) * batchedSpawnWork)
	}
	return nil
}

func (m *mod) spawnable(a lua51.Args, function string) *class {
	rt, named := m.rt, m.typeNamed(nameArgument(a, function, 1))
	if named.class == nil {
		rt.vm.Raise("entity type "+named.Name+" is abstract, and cannot be spawned", "spawn a type that extends it")
	}
	rt.requireWriter("spawn")
	if rt.running.cosmetic && !named.class.stored.Cosmetic() {
		rt.requireSimulation("spawn the simulation's " + named.Name)
	}
	return named.class
}

// inits reads argument n, a table of components that are tables of fields. It takes over
// the runtime's spare slice, so that a spawn from on_spawn does not.
func (m *mod) inits(a lua51.Args, function string, n int, c *class) []schema.Init {
	rt, set := m.rt, a.Get(n)
	inits := rt.inits[:0]
	rt.inits = nil
	if set.IsNil() {
		return inits
	}
	if !lua51.IsTable(set) {
		badArgument(a, function, n, "a table of components")
	}
	for name, fields := range rt.vm.Entries(set) {
		l := m.layoutNamed(c, name)
		if !lua51.IsTable(fields) {
			rt.vm.Raise(fmt.Sprintf("%s must be a table of fields, not %s", l.Name, typeName(fields)), "write { Component = { Field = value } }")
		}
		if c.IsOptional(l.Component) {
			inits = append(inits, schema.Init{Field: l.Presence, Value: schema.Value{Number: 1}, Max: 1, Mod: m.Mod})
		}
		for name, v := range rt.vm.Entries(fields) {
			inits = append(inits, m.init(l, l.fieldNamed(name), v))
		}
	}
	// Ranges are drawn in the order that TOML's are, however the table was built.
	if slices.ContainsFunc(inits, func(i schema.Init) bool { return i.Max > i.Number }) {
		slices.SortStableFunc(inits, func(a, b schema.Init) int {
			return cmp.Or(slices.Index(c.Components, a.Field.Component)-slices.Index(c.Components, b.Field.Component), a.Field.Index-b.Field.Index)
		})
	}
	return inits
}

func (m *mod) layoutNamed(c *class, name lua51.Value) *layout {
	for _, l := range c.layouts {
		if l.key.Identical(name) {
			return l
		}
	}
	component, err := c.ComponentFor(m.Mod, m.rt.vm.ToString(name))
	m.rt.check(err)
	return c.layouts[slices.Index(c.Components, component)]
}

func (l *layout) fieldNamed(name lua51.Value) *schema.Field {
	for i := range l.members {
		if l.members[i].Name.Value.Identical(name) {
			return l.Fields[i]
		}
	}
	f, err := l.Field(l.holder.rt.vm.ToString(name))
	l.holder.rt.check(err)
	return f
}

// initial is convert for a value that must be known to fit before anything is spawned.
func (l *layout) initial(f *schema.Field, v lua51.Value) schema.Value {
	value := l.convert(f, v)
	if _, err := f.Kind.Encode(value.Number); err != nil {
		l.holder.rt.raiseStore(f, value.Number, err)
	}
	return value
}

func (m *mod) init(l *layout, f *schema.Field, v lua51.Value) schema.Init {
	if v.IsNumber() || !lua51.IsTable(v) || f.Kind >= storage.KindBool {
		value := l.initial(f, v)
		return schema.Init{Field: f, Value: value, Max: value.Number, Mod: m.Mod}
	}
	vm, low, high := m.rt.vm, math.NaN(), math.NaN()
	for key, bound := range vm.Entries(v) {
		switch key.Text() {
		case "min":
			low = l.initial(f, bound).Number
		case "max":
			high = l.initial(f, bound).Number
		default:
			vm.Raise(fmt.Sprintf("the range for %s has the key %s", f, vm.ToString(key)), "write { min = …, max = … }")
		}
	}
	if !(low <= high) || math.IsInf(low, 0) || math.IsInf(high, 0) {
		vm.Raise(fmt.Sprintf("the range for %s needs a finite min and max, with min no greater than max", f), "write { min = …, max = … }")
	}
	return schema.Init{Field: f, Value: schema.Value{Number: low}, Max: high, Mod: m.Mod}
}
