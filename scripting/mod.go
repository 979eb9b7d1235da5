package scripting

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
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
	// types and events remember what names have meant.
	types  map[string]*namedType
	events map[string][]listener
	// required holds what each file returned, and nil while it is still running.
	required map[string]lua51.Value
}

// A file is a script's source.
type file struct {
	mod    *mod
	path   string
	source []byte
	split  []string
}

// chunkName is what a script sees in an error. Unlike a path, it is the same on every machine.
func (m *mod) chunkName(path string) string { return m.Name + "/" + path }

func (rt *runtime) newMod(definition *schema.Mod) *mod {
	m := &mod{
		Mod: definition, rt: rt, globals: rt.vm.NewGlobals(), required: map[string]lua51.Value{},
		state: rt.stateTable("scripting.mod."+definition.Name, false), settings: rt.setting(definition.Settings),
		types: map[string]*namedType{}, events: map[string][]listener{},
	}
	rt.vm.Freeze(m.settings)
	rt.vm.Define(m.globals, "print", lua51.NewBuiltin("print", m.print))
	rt.vm.Define(m.globals, "require", lua51.NewBuiltin("require", m.require))
	return m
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

// execute runs a file of the mod, and returns what the file returns.
func (m *mod) execute(path string, locals ...lua51.Local) (lua51.Value, error) {
	rt, name := m.rt, m.chunkName(path)
	source, err := m.ReadFile(path)
	if err != nil {
		return lua51.Nil, err
	}
	rt.files[name] = &file{mod: m, path: path, source: source}
	chunk, err := rt.vm.Load(name, source, m.globals, locals...)
	if failure, ok := errors.AsType[*lua51.Error](err); ok {
		if rt.depth > 0 {
			return lua51.Nil, failure
		}
		rt.annotate(failure, &activity{mod: m.Mod, name: path})
		return lua51.Nil, rt.diagnose(failure)
	}
	var result lua51.Value
	a := activity{mod: m.Mod, name: path, test: rt.running.test, budget: startBudget}
	err = rt.within(&a, chunk, func() {
		rt.begin()
		result = lua51.First(rt.vm.Apply(chunk))
	})
	return result, err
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

func (m *mod) require(a lua51.Args) []lua51.Value {
	rt := m.rt
	owner, file := m, nameArgument(a, "require", 1)
	if prefix, rest, qualified := strings.Cut(file, ":"); qualified {
		if owner, file = m.dependency(prefix), rest; owner == nil {
			rt.vm.Raise("mod "+prefix+" is not a loaded dependency of "+m.Name, "add it to depends in "+m.Path("mod.toml"))
		}
	}
	// Both Lua's "lib.util" and a path, "lib/util" or "lib/util.lua", are accepted.
	stem, isPath := strings.CutSuffix(file, ".lua")
	if !isPath && !strings.Contains(stem, "/") {
		stem = strings.ReplaceAll(stem, ".", "/")
	}
	file = path.Clean(stem + ".lua")

	result, started := owner.required[file]
	switch {
	case started && result.IsNil():
		rt.vm.Raise(file+" is required while it is still loading", "move what the files share into a third that requires neither")
	case !started && rt.loaded && !rt.running.test:
		rt.vm.Raise(file+" is required for the first time after loading has ended", "call require at the top of the file, outside any function")
	case !started:
		var err error
		owner.required[file] = lua51.Nil
		if result, err = owner.execute(file); err != nil {
			delete(owner.required, file)
			rt.check(err)
		}
		if result.IsNil() {
			result = heap.Bool(true)
		}
		owner.required[file] = result
	}
	return a.Give(result)
}

// dependency returns the mod itself or one that it depends on, directly or not.
func (m *mod) dependency(name string) *mod {
	seen := map[*schema.Mod]bool{}
	for queue := []*schema.Mod{m.Mod}; len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; next.Name == name {
			return m.rt.mods[next]
		} else if !seen[next] {
			seen[next], queue = true, append(queue, next.Depends...)
		}
	}
	return nil
}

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
