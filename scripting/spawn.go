package scripting

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// spawnCost prices one of tnx.spawn's entities in instructions. Those of spawn_many
// are bounded by the arenas alone, and each is allowed the time of batchedSpawnWork.
const spawnCost, batchedSpawnWork = 20, 2

func (m *mod) spawn(ls *lua.LState) int {
	c := m.spawnable(ls, "tnx.spawn")
	m.rt.vm.Charge(ls, spawnCost)
	e, err := m.rt.app.Spawn(c.Entity, m.inits(ls, "tnx.spawn", 2, c))
	m.rt.check(ls, err)
	ls.Push(m.rt.proxy(e))
	return 1
}

func (m *mod) spawnMany(ls *lua.LState) int {
	c, count := m.spawnable(ls, "tnx.spawn_many"), numberArgument(ls, "tnx.spawn_many", 2, 2)
	if count < 0 || count != math.Floor(count) {
		lua51.Raise(ls, "the count of tnx.spawn_many must be a whole number from 0, not "+lua51.FormatNumber(count), "round it with math.floor")
	}
	inits := m.inits(ls, "tnx.spawn_many", 3, c)
	m.rt.check(ls, m.rt.app.SpawnMany(c.Entity, int(min(count, math.MaxInt32)), inits))
	if !c.stored.Cosmetic() || !m.rt.app.Redoing() { // Or nothing was spawned, and no arena bounds the calls.
		m.rt.vm.Excuse(int(count) * batchedSpawnWork)
	}
	return 0
}

func (m *mod) spawnable(ls *lua.LState, function string) *class {
	definition, err := m.Entity(nameArgument(ls, function, 1))
	m.rt.check(ls, err)
	stored := m.rt.app.Type(definition)
	if stored == nil {
		lua51.Raise(ls, "entity type "+definition.Name+" is abstract, and cannot be spawned", "spawn a type that extends it")
	}
	if m.rt.requireWriter(ls, "spawn"); !stored.Cosmetic() {
		m.rt.requireSimulation(ls, "spawn the simulation's "+definition.Name)
	}
	return m.rt.classes[stored.Index()]
}

// inits reads argument n, a table of components that are tables of fields.
func (m *mod) inits(ls *lua.LState, function string, n int, c *class) []schema.Init {
	set := ls.Get(n)
	if set == lua.LNil {
		return nil
	}
	if !isTable(set) {
		badArgument(ls, function, n, "a table of components", set)
	}
	var inits []schema.Init
	for name, fields := range entries(ls, set) {
		component, err := c.ComponentFor(m.Mod, m.rt.vm.ToString(ls, name))
		m.rt.check(ls, err)
		if !isTable(fields) {
			lua51.Raise(ls, fmt.Sprintf("%s must be a table of fields, not %s", component.Name, typeName(fields)), "write { Component = { Field = value } }")
		}
		for name, v := range entries(ls, fields) {
			f, err := component.Field(m.rt.vm.ToString(ls, name))
			m.rt.check(ls, err)
			inits = append(inits, m.init(ls, c, f, v))
		}
	}
	// Ranges are drawn in the order that TOML's are, however the table was built.
	slices.SortStableFunc(inits, func(a, b schema.Init) int {
		return cmp.Or(slices.Index(c.Components, a.Field.Component)-slices.Index(c.Components, b.Field.Component), a.Field.Index-b.Field.Index)
	})
	return inits
}

func (m *mod) init(ls *lua.LState, c *class, f *schema.Field, v lua.LValue) schema.Init {
	convert := func(v lua.LValue) schema.Value {
		value := m.rt.fieldValue(ls, c, f, v)
		if _, err := f.Kind.Encode(value.Number); err != nil {
			raiseStore(ls, f, value.Number, err)
		}
		return value
	}
	if !isTable(v) || f.Kind >= storage.KindBool {
		value := convert(v)
		return schema.Init{Field: f, Value: value, Max: value.Number, Mod: m.Mod}
	}
	low, high := math.NaN(), math.NaN()
	for key, bound := range entries(ls, v) {
		switch key {
		case lua.LString("min"):
			low = convert(bound).Number
		case lua.LString("max"):
			high = convert(bound).Number
		default:
			lua51.Raise(ls, fmt.Sprintf("the range for %s has the key %s", f, m.rt.vm.ToString(ls, key)), "write { min = …, max = … }")
		}
	}
	if !(low <= high) || math.IsInf(low, 0) || math.IsInf(high, 0) {
		lua51.Raise(ls, fmt.Sprintf("the range for %s needs a finite min and max, with min no greater than max", f), "write { min = …, max = … }")
	}
	return schema.Init{Field: f, Value: schema.Value{Number: low}, Max: high, Mod: m.Mod}
}
