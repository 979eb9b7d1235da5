package scripting

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/framework/textfile"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// A mod has its own globals, and in them its own tnx, whose functions resolve
// names as that mod sees them.
type mod struct {
	*schema.Mod
	rt            *runtime
	globals       *heap.Table
	state         *heap.Table
	tnx, settings lua51.Value
	// main and subject are nil if there is no main script.
	main    *construct
	subject *ir.Subject
	// types remembers what names have meant, and events has the listeners of the mod's own.
	types  map[string]*namedType
	events map[string][]listener
	// required holds what each file returned, and nil while it is still running.
	required map[string]lua51.Value
	// folders holds the files that do not exist, and for which an init.lua stands.
	folders map[string]bool
	// late holds the files that only a test has required.
	late map[string]bool
	// bit is the library of that name, if the mod can have it.
	bit lua51.Value
	// provided lists what the engine has made for this mod alone.
	provided []pair
	// twin is the mod as client scripts see it, if any has needed it. That has isClient set, and directory, its tnx.mods.
	twin      *mod
	isClient  bool
	directory *heap.Table
}

// A file is a script's source.
type file struct {
	mod    *mod
	path   string
	source []byte
	split  []string
	// generated is set for what a script has given to loadstring.
	generated bool
	// simulated and client say which sides have run it.
	simulated, client bool
}

// chunkName is what a script sees in an error. Unlike a path, it is the same on every machine.
func (m *mod) chunkName(path string) string { return m.Name + "/" + path }

func (rt *runtime) newMod(definition *schema.Mod) *mod {
	style := heap.Unordered
	if isOrdinary(definition) {
		style = heap.Ordinary
	}
	m := &mod{
		Mod: definition, rt: rt, globals: rt.vm.NewGlobals(style),
		required: map[string]lua51.Value{}, folders: map[string]bool{}, late: map[string]bool{},
		state: rt.ordered(rt.stateTable(statePrefix+"mod."+definition.Name, false)), settings: rt.setting(definition.Settings),
		types: map[string]*namedType{}, events: map[string][]listener{},
	}
	rt.vm.Freeze(m.settings)
	m.define("print", lua51.NewBuiltin("print", m.print))
	m.define("require", lua51.NewBuiltin("require", m.require))
	if isOrdinary(definition) {
		m.define("loadstring", lua51.NewBuiltin("loadstring", m.loadString))
		if !m.HasFile("bit.lua") && !m.HasFile("bit/init.lua") {
			m.bit = m.provide("bit", rt.vm.NewBitLibrary().Value())
		}
	}
	return m
}

// define gives the mod a global.
func (m *mod) define(name string, v lua51.Value) {
	m.rt.vm.Define(m.globals, name, m.provide(name, v))
}

func (rt *runtime) setting(v any) lua51.Value {
	table := rt.newTable()
	switch v := v.(type) {
	case float64:
		return lua51.Number(v)
	case string:
		return rt.vm.Literal(v)
	case bool:
		return heap.Bool(v)
	case []any:
		for _, item := range v {
			table.SetItem(table.Len()+1, rt.setting(item))
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			rt.vm.Define(table, key, rt.setting(v[key]))
		}
	}
	return table.Value()
}

// addFile notes a file that the mod, or its twin, is about to run.
func (m *mod) addFile(f *file) {
	name := m.chunkName(f.path)
	if known := m.rt.files[name]; m.isClient && known != nil {
		known.client = true
		return
	}
	f.mod, f.simulated, f.client = m, !m.isClient, m.isClient
	m.rt.files[name] = f
}

// execute runs a file of the mod with some arguments, and returns what the file returns. The purpose
// tells this run from any other of the file.
func (m *mod) execute(path, purpose string, args []lua51.Value, locals ...lua51.Local) (lua51.Value, error) {
	rt, name := m.rt, m.chunkName(path)
	source, err := m.ReadFile(path)
	if err != nil {
		return lua51.Nil, err
	}
	source = textfile.Decode(source)
	m.addFile(&file{path: path, source: source})
	chunk, err := rt.vm.Load(name, source, m.globals, locals...)
	if failure, ok := errors.AsType[*lua51.Error](err); ok {
		if rt.depth > 0 {
			return lua51.Nil, failure
		}
		rt.annotate(failure, &activity{mod: m.Mod, name: path})
		return lua51.Nil, rt.diagnose(failure)
	}
	u := rt.addUnit(m, chunk, purpose)
	a := activity{mod: m.Mod, name: path, test: rt.running.test, cosmetic: m.isClient, client: m.isClient, budget: startBudget}
	err = rt.within(&a, chunk, func() {
		rt.begin()
		u.result = lua51.First(rt.vm.Apply(chunk, args...))
	})
	return u.result, err
}

func (m *mod) print(a lua51.Args) []lua51.Value {
	words := make([]string, len(a.Values))
	for i := range words {
		words[i] = m.rt.vm.ToString(a.Get(i + 1))
		m.rt.vm.Charge(1 + len(words[i]))
	}
	m.rt.vm.Charge(printCost)
	if app, line := m.rt.app, strings.Join(words, "\t"); app.Once("print " + m.Name + " " + line) {
		app.Log().Info().Str("mod", m.Name).Int64("tick", int64(max(app.Tick(), 0))).Msg(line)
	}
	return nil
}

// printCost prices a line of output in instructions, which bounds how many one call can write.
const printCost = 1000

// caller returns the mod that owns the running file.
func (rt *runtime) caller() *mod {
	chunk, _ := rt.vm.Where()
	if f := rt.files[chunk]; f != nil {
		return f.mod
	}
	return rt.mods[rt.running.mod]
}

// reportAt adds a fault of loading, placing it at pos if it has no place of its own.
func (rt *runtime) reportAt(pos diag.Pos, err error) {
	d := diag.From(err)
	if d.File == "" {
		d.Pos = pos
	}
	rt.report(d)
}
