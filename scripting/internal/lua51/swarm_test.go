package lua51_test

import (
	_ "embed"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

//go:embed testdata/mote.lua
var moteSource string

const (
	motes  = 1000
	moteDt = lua.LNumber(1.0 / 128)
)

type members = map[string]lua.LValue

// newMotes builds the same swarm out of whatever compose makes.
func newMotes(compose func(members) lua.LValue) []lua.LValue {
	swarm := make([]lua.LValue, motes)
	for i := range swarm {
		n := lua.LNumber(i)
		swarm[i] = compose(members{
			"Transform": compose(members{"PosX": n, "PosY": n / 50, "PosZ": -n}),
			"Velocity":  compose(members{"VelX": n / 7, "VelY": -n / 9, "VelZ": lua.LNumber(1.5)}),
			"Life":      compose(members{"Left": n + 0.5}),
		})
	}
	return swarm
}

// hostSwarm runs the rule on Objects, with a Call and a budget for each.
func hostSwarm(t testing.TB) (swarm []lua.LValue, tick func()) {
	s := newSandbox()
	script := s.mustRun(t, moteSource).(*lua.LTable)
	s.Freeze(script)
	hook, dt := script.RawGetString("pre_physics"), lua.LValue(moteDt)
	swarm = newMotes(func(m members) lua.LValue { return newRecord(s.VM, m) })
	return swarm, func() {
		for _, mote := range swarm {
			s.SetBudget(1_000_000)
			if _, err := s.Call(hook, mote, dt); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// stockSwarm runs the rule on plain tables in bare gopher-lua, looping in Lua.
func stockSwarm(t testing.TB) (swarm []lua.LValue, tick func()) {
	ls := lua.NewState()
	t.Cleanup(ls.Close)
	const loop = `return function(hook, swarm, dt) for i = 1, #swarm do hook(swarm[i], dt) end end`
	for _, src := range []string{moteSource, loop} {
		if err := ls.DoString(src); err != nil {
			t.Fatal(err)
		}
	}
	hook, sweep, list := ls.GetField(ls.Get(1), "pre_physics"), ls.Get(2), ls.NewTable()
	swarm = newMotes(func(m members) lua.LValue {
		table := ls.CreateTable(0, len(m))
		for name, v := range m {
			table.RawSetString(name, v)
		}
		return table
	})
	for _, mote := range swarm {
		list.Append(mote)
	}
	return swarm, func() {
		if err := ls.CallByParam(lua.P{Fn: sweep, Protect: true}, hook, list, moteDt); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSwarmOnObjectsMatchesPlainTables(t *testing.T) {
	objects, tickObjects := hostSwarm(t)
	tables, tickTables := stockSwarm(t)
	for range 50 {
		tickObjects()
		tickTables()
	}
	for i, object := range objects {
		mote := object.(*record)
		for name, component := range lua51.Entries(tables[i].(*lua.LTable)) {
			part := mote.Get(nil, mote.vm.Key(name.String())).(*record)
			for field, want := range lua51.Entries(component.(*lua.LTable)) {
				if got := part.Get(nil, mote.vm.Key(field.String())); got != want {
					t.Fatalf("mote %d: %v.%v is %v, want %v", i, name, field, got, want)
				}
			}
		}
	}
}

func BenchmarkSwarm(b *testing.B) {
	for _, variant := range []struct {
		name  string
		build func(testing.TB) ([]lua.LValue, func())
	}{{"objects", hostSwarm}, {"stock", stockSwarm}} {
		b.Run(variant.name, func(b *testing.B) {
			_, tick := variant.build(b)
			for b.Loop() {
				tick()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*motes), "ns/entity")
		})
	}
}
