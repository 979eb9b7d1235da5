package scripting

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// A mod has its own globals, and in them its own tnx, whose functions resolve
// names as that mod sees them.
type mod struct {
	*schema.Mod
	rt       *runtime
	env      *lua.LTable
	state    *state.Table
	settings lua.LValue
	main     *construct
	// required holds what each file returned, and nil while it is still running.
	required map[string]lua.LValue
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
		Mod: definition, rt: rt, env: rt.vm.NewEnv(), required: map[string]lua.LValue{},
		state: rt.app.State("scripting.mod."+definition.Name, false), settings: rt.setting(definition.Settings),
	}
	rt.vm.Freeze(m.settings)
	m.env.RawSetString("print", rt.vm.Function("print", m.print))
	m.env.RawSetString("require", rt.vm.Function("require", m.require))
	return m
}

func (rt *runtime) setting(v any) lua.LValue {
	table := newTable()
	switch v := v.(type) {
	case float64:
		return rt.vm.Number(v)
	case string:
		return lua.LString(v)
	case bool:
		return lua.LBool(v)
	case []any:
		for _, item := range v {
			table.Append(rt.setting(item))
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			table.RawSetString(key, rt.setting(v[key]))
		}
	}
	return table
}

// execute runs a file of the mod, and returns what the file returns.
func (m *mod) execute(path string, locals ...lua51.Local) (lua.LValue, error) {
	rt, name := m.rt, m.chunkName(path)
	source, err := m.ReadFile(path)
	if err != nil {
		return nil, err
	}
	rt.files[name] = &file{mod: m, path: path, source: source}
	chunk, err := rt.vm.Load(name, source, m.env, locals...)
	if failure, ok := errors.AsType[*lua51.Error](err); ok {
		if rt.depth > 0 {
			return nil, failure
		}
		rt.annotate(failure, activity{mod: m.Mod, name: path})
		return nil, rt.diagnose(failure)
	}
	return rt.call(activity{mod: m.Mod, name: path, test: rt.running.test, budget: startBudget}, chunk)
}

func (m *mod) print(ls *lua.LState) int {
	words := make([]string, ls.GetTop())
	for i := range words {
		words[i] = m.rt.vm.ToString(ls, ls.Get(i+1))
		m.rt.vm.Charge(ls, 1+len(words[i]))
	}
	m.rt.vm.Charge(ls, printCost)
	if app, line := m.rt.app, strings.Join(words, "\t"); app.Once("print " + m.Name + " " + line) {
		app.Log().Info().Str("mod", m.Name).Int64("tick", int64(max(app.Tick(), 0))).Msg(line)
	}
	return 0
}

// printCost prices a line of output in instructions, which bounds how many one call can write.
const printCost = 1000

func (m *mod) require(ls *lua.LState) int {
	rt := m.rt
	name, ok := ls.Get(1).(lua.LString)
	if !ok {
		badArgument(ls, "require", 1, "a string", ls.Get(1))
	}
	owner, file := m, string(name)
	if prefix, rest, qualified := strings.Cut(file, ":"); qualified {
		if owner, file = m.dependency(prefix), rest; owner == nil {
			lua51.Raise(ls, "mod "+prefix+" is not a loaded dependency of "+m.Name, "add it to depends in "+m.Path("mod.toml"))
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
	case started && result == nil:
		lua51.Raise(ls, file+" is required while it is still loading", "move what the files share into a third that requires neither")
	case !started && rt.loaded && !rt.running.test:
		lua51.Raise(ls, file+" is required for the first time after loading has ended", "call require at the top of the file, outside any function")
	case !started:
		var err error
		owner.required[file] = nil
		if result, err = owner.execute(file); err != nil {
			delete(owner.required, file)
			rt.check(ls, err)
		}
		if result == lua.LNil {
			result = lua.LTrue
		}
		owner.required[file] = result
	}
	ls.Push(result)
	return 1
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

// callerCost prices a look at the call stack in instructions.
const callerCost = 30

// caller returns the mod that owns the running file.
func (rt *runtime) caller(ls *lua.LState) *mod {
	rt.vm.Charge(ls, callerCost)
	chunk, _ := lua51.Where(ls)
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
