package scripting

import (
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/compile"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// functionCost prices a call of a plugin's function in instructions.
const functionCost = 20

// addFunctions puts plugins' functions in the mod's tnx. Those that need the world cannot be called while loading.
func (m *mod) addFunctions(api *heap.Table, functions []framework.Function, needWorld bool) {
	vm := m.rt.vm
	for _, f := range functions {
		table, path := api, strings.Split(f.Name, ".")
		for _, name := range path[:len(path)-1] {
			if table.Get(heap.String(name)).IsNil() {
				vm.Define(table, name, vm.NewTable().Value())
			}
			table = table.Get(heap.String(name)).Table()
			if table == nil || !table.Free() {
				break
			}
		}
		if last := path[len(path)-1]; table == nil || !table.Free() || !table.Get(heap.String(last)).IsNil() {
			m.rt.report(diag.Errorf(diag.Pos{}, "a plugin adds the function tnx.%s, and that name is taken", f.Name))
		} else {
			fn := lua51.NewBuiltin("tnx."+f.Name, m.adapt(f))
			if needWorld {
				fn = m.function(f.Name, m.adapt(f)).value
			}
			vm.Define(table, last, fn)
			if f.Purity == framework.Steady && !f.TakesQuery && !f.Unpack {
				m.rt.steady[lua51.FunctionOf(fn)] = m.steadyFunction(f)
			}
		}
	}
}

func (m *mod) adapt(f framework.Function) func(lua51.Args) []lua51.Value {
	rt, name := m.rt, "tnx."+f.Name
	var reused []state.Value
	borrows := f.Options != nil && f.Purity != framework.Impure
	direct := f.Direct && f.Purity != framework.Impure
	return func(a lua51.Args) []lua51.Value {
		rt.vm.Charge(functionCost + f.Cost)
		c := m.newCall()
		if f.Purity == framework.Impure {
			c.Args = make([]state.Value, len(a.Values))
		} else {
			reused = slices.Grow(reused[:0], len(a.Values))[:len(a.Values)]
			c.Args = reused
		}
		first := 0
		if f.TakesQuery {
			m.requireWorld(a, name)
			c.Types, c.Query = m.query(a, name)
			first = 1
			if f.Purity == framework.Impure {
				c.Types = slices.Clone(c.Types)
			}
		}
		// The scratch journal is never marked, so it keeps no record of changes.
		im := importer{rt: rt, journal: &rt.scratch, lenient: true}
		for i := first; i < len(c.Args); i++ {
			v := a.Values[i]
			switch listed := i < len(f.Params); {
			case direct && listed && !f.Params[i].Optional && lua51.IsTable(v):
				v = rt.behind(v)
			case !borrows || v.Table() == nil || !listed || !f.Params[i].Optional || !rt.lend(v):
				v = im.value(v)
			}
			c.Args[i] = state.FromHeap(v)
		}
		im.finish()
		result, err := f.Run(c)
		rt.check(err)
		if direct {
			given := rt.handOver(result.Heap())
			if f.Unpack && given.Table() != nil {
				return unpacked(given.Table())
			}
			return a.Give(given)
		}
		if list := result.Table(); f.Unpack && list != nil {
			var results []lua51.Value
			for _, item := range list.All() {
				results = append(results, rt.exportResult(item))
			}
			return results
		}
		if list := result.Heap().Table(); f.Purity != framework.Impure && rt.takeOver(list) {
			rt.vm.Charge(list.Len())
			return a.Give(list.Value())
		}
		return a.Give(rt.exportResult(result))
	}
}

func (m *mod) newCall() framework.Call {
	rt := m.rt
	return framework.Call{
		App: rt.app, Mod: m.Mod, Cosmetic: rt.running.cosmetic, ReadOnly: rt.running.readOnly, Client: rt.running.client,
		Scratch: (*state.Journal)(&rt.scratch), Budget: rt.vm,
	}
}

// steadyFunction returns a function as a wide program calls it, once for a whole sweep.
func (m *mod) steadyFunction(f framework.Function) compile.Steady {
	return func(args []lua51.Value) (lua51.Value, bool) {
		c := m.newCall()
		for _, arg := range args {
			c.Args = append(c.Args, state.FromHeap(arg))
		}
		result, err := f.Run(c)
		return result.Heap(), err == nil
	}
}

func (rt *runtime) exportResult(v state.Value) lua51.Value {
	result, keys := rt.export(v.Heap())
	rt.vm.Charge(keys)
	return result
}
