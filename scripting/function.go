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

// An adapter calls a plugin's function for the scripts of one mod.
type adapter struct {
	framework.Function
	mod *mod
	// borrows is set if the function reads a script's own table of options, and direct if it copies no table.
	borrows, direct bool
	// args, unpacked and results are reused from call to call.
	args, unpacked []state.Value
	results        []lua51.Value
}

func (m *mod) adapt(f framework.Function) func(lua51.Args) []lua51.Value {
	pure := f.Purity != framework.Impure
	return (&adapter{Function: f, mod: m, borrows: pure && f.Options != nil, direct: pure && f.Direct}).call
}

func (f *adapter) call(a lua51.Args) []lua51.Value {
	rt := f.mod.rt
	rt.vm.Charge(functionCost + f.Cost)
	c := f.mod.newCall()
	f.pass(&c, a)
	if f.Unpack {
		f.unpacked, c.Unpacked = f.unpacked[:0], &f.unpacked
	}
	result, err := f.Run(c)
	several := f.unpacked
	f.unpacked = several[:0] // This call may be inside another of the same function.
	rt.check(err)
	list := result.Table()
	switch {
	case f.Unpack && list != nil:
		several = several[:0]
		for _, item := range list.All() {
			several = append(several, item)
		}
	case len(several) > 0:
	case !f.direct && f.Purity != framework.Impure && rt.takeOver(result.Heap().Table()):
		rt.vm.Charge(list.Len())
		return a.Give(result.Heap())
	default:
		return a.Give(f.export(result))
	}
	f.results = f.results[:0]
	for _, v := range several {
		f.results = append(f.results, f.export(v))
	}
	return f.results
}

// pass fills in a call's arguments.
func (f *adapter) pass(c *framework.Call, a lua51.Args) {
	rt, first := f.mod.rt, 0
	if f.Purity == framework.Impure {
		c.Args = make([]state.Value, len(a.Values))
	} else {
		f.args = slices.Grow(f.args[:0], len(a.Values))[:len(a.Values)]
		c.Args = f.args
	}
	if f.TakesQuery {
		name := "tnx." + f.Name
		f.mod.requireWorld(a, name)
		c.Types, c.Query = f.mod.query(a, name)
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
		case f.direct && listed && !f.Params[i].Optional && lua51.IsTable(v):
			v = rt.behind(v)
		case !f.borrows || v.Table() == nil || !listed || !f.Params[i].Optional || !rt.lend(v):
			v = im.value(v)
		}
		c.Args[i] = state.FromHeap(v)
	}
	im.finish()
}

// export makes one of the function's results the script's own.
func (f *adapter) export(v state.Value) lua51.Value {
	if f.direct {
		return f.mod.rt.handOver(v.Heap())
	}
	return f.mod.rt.exportResult(v)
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
